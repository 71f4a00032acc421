"""Geometric comparison of parts: signatures, registration and congruence."""
