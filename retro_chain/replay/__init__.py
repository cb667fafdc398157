"""Recordings: their format, seeking in them, and the account of the games that they hold."""
