"""Executors. No other package imports Ray."""
