"""Draw a maze and its panels as styled text or as pictures. Nothing here touches a terminal."""
