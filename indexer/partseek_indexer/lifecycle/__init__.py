"""Leases, garbage collection and rollback."""
