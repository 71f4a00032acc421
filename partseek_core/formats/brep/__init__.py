"""Exact models, read with OpenCascade. The reference scanners do not import it."""

# OpenCascade loads the system's Expat. If that is older than Python's own, pyexpat can be imported only before it.
import pyexpat  # noqa: F401
