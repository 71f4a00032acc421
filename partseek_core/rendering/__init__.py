"""Rasterisers for line views, silhouettes and thumbnails."""
