"""Lengths in millimetres as they appear in a list of differences."""

ARROW = "\N{RIGHTWARDS ARROW}"
TIMES = "\N{MULTIPLICATION SIGN}"
DIAMETER_SIGN = "\N{LATIN CAPITAL LETTER O WITH STROKE}"
_DECIMALS = 2
_MAX_DECIMALS = 6


def format_length(length: float) -> str:
    """Return `length` to a hundredth, or to two significant digits if it is below 0.1, without trailing zeros."""
    if 0 < abs(length) < 0.1:
        return f"{length:.2g}"
    return f"{length:.{_DECIMALS}f}".rstrip("0").rstrip(".")


def format_change(before: float, after: float, prefix: str = "") -> str:
    """Return a change such as "R9.0 → R9.2", with the fewest decimals that show both lengths and their difference."""
    resolution = min(10**-_DECIMALS, abs(after - before) / 2)
    decimals = next(
        (
            decimals
            for decimals in range(_MAX_DECIMALS)
            if all(abs(round(length, decimals) - length) <= resolution / 2 for length in (before, after))
        ),
        _MAX_DECIMALS,
    )
    return f"{prefix}{before:.{decimals}f} {ARROW} {prefix}{after:.{decimals}f}"
