"""The query side, which searches a snapshot. It never reads the vault."""
