"""Readers of the formats that store polygon meshes."""
