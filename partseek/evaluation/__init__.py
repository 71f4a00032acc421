"""Measuring the retrieval and classification accuracy of a store."""
