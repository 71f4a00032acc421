"""Feature extractors and the encoders that they use."""
