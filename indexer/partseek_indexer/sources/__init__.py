"""Listing and fetching of the files in a vault."""
