"""Shard building and compaction."""
