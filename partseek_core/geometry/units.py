"""Length units that a user can declare for a file that records none."""

from partseek_core.utils.errors import InputError

_MILLIMETRES_PER_UNIT = {"um": 0.001, "mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4, "inch": 25.4, "ft": 304.8}


def get_millimetres_per_unit(unit: str) -> float:
    """Return the length of `unit` in millimetres, ignoring case and surrounding whitespace.

    Raises:
        InputError: `unit` is unknown.
    """
    millimetres = _MILLIMETRES_PER_UNIT.get(unit.strip().lower())
    if millimetres is None:
        raise InputError(f"unknown unit {unit!r}; choose from {', '.join(_MILLIMETRES_PER_UNIT)}")
    return millimetres
