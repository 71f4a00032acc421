"""Change detection, metadata joins and catalogue building."""
