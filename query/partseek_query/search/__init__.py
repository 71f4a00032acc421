"""The operations on a snapshot: search, browsing, classification, duplicate checks and assets."""
