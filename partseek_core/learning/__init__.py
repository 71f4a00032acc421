"""Machine learning: k-means, SVMs, LLE and nearest-neighbour search."""
