"""Batch processing of files, and its checkpoints."""
