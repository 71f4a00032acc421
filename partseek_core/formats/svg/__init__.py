"""The SVG reader."""
