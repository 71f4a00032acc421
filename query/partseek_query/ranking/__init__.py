"""Ranking methods, one per module."""
