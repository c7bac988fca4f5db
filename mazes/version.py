"""The version, stated once."""

VERSION = "1.0.0"
