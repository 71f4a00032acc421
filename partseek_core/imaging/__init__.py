"""Image processing: segmentation of sketches, photos and drawings, and 2D shape descriptors."""
