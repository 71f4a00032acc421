"""Errors, the parser sandbox, and helpers for paths, tables and vectors."""
