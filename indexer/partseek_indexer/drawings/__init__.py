"""Linking drawings to the models that they show."""
