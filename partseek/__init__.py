"""Find a part in a CAD vault from a sketch or a 3D model.

>>> import partseek
>>> partseek.index("vault", store="store")
>>> partseek.open("store").search("sketch.png")
"""

import lazy_loader

import partseek_core  # noqa: F401 - configures onnxruntime and numba before the calling program imports them

# The public names are listed in __init__.pyi. Each is imported on first use, so `partseek --help` loads no numpy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
