"""Grouping of the duplicate parts in a snapshot."""
