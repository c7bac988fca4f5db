"""A recorded run of a script as plain data, and a cursor that moves through it both ways."""
