"""Decoding of query files and strokes."""
