"""The web player: its page, and the changes that the page plays."""
