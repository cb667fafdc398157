"""Reads a listing from a file as people have it. Start with reader.py."""

MAGAZINE = "1987"
BLOG = "2014"
EDITIONS = (MAGAZINE, BLOG)
