"""Reads a listing from a file as people have it. Start with reader.py."""

EDITIONS = ("1987", "2014")
