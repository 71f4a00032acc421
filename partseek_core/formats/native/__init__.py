"""Readers of the display meshes and properties that CAD programs save in their native files."""
