"""Triangle meshes, their canonical pose and their measures."""
