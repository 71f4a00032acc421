"""The text form of a hole pattern. It has no dependencies, since clients of a service validate it too."""

import json
import math
from collections.abc import Iterable
from itertools import product

MAX_PATTERN_HOLES = 500
MAX_PATTERN_LENGTH = 100 * MAX_PATTERN_HOLES  # characters
_MAX_MILLIMETRES = 1e6
_SYNTAX = "X,Y,DIAMETER, circle:COUNT,CIRCLE_DIAMETER,DIAMETER[,DEGREES] or rectangle:WIDTH,HEIGHT,DIAMETER"

type PatternHole = tuple[float, float, float]  # x, y and diameter, in millimetres


def format_hole_pattern(pattern: object) -> object:
    """Return a list of [x, y, diameter] as text. Any other value is left to be validated as text."""
    if isinstance(pattern, str) or not isinstance(pattern, Iterable):
        return pattern
    try:
        return ";".join(",".join(repr(float(value)) for value in hole) for hole in pattern)
    except TypeError, ValueError:
        raise ValueError("give a list of [x, y, diameter], in millimetres") from None


def parse_hole_pattern(text: str) -> list[PatternHole]:
    """Return the holes in `text`: items separated by semicolons, or a JSON list of [x, y, diameter].

    Raises:
        ValueError: An item is invalid, or there are more than `MAX_PATTERN_HOLES` holes.
    """
    if text.lstrip().startswith("["):
        try:
            text = str(format_hole_pattern(json.loads(text)))
        except json.JSONDecodeError, RecursionError:
            raise ValueError("give a JSON list of [x, y, diameter], in millimetres") from None
    holes: list[PatternHole] = []
    for item in filter(str.strip, text.split(";")):
        holes += _parse_item(item.strip())
        if len(holes) > MAX_PATTERN_HOLES:
            raise ValueError(f"a pattern has at most {MAX_PATTERN_HOLES} holes; give a distinctive part of it")
    if not holes:
        raise ValueError(f"the pattern has no hole; write {_SYNTAX}")
    return holes


def _parse_item(item: str) -> list[PatternHole]:
    shape, _, arguments = item.rpartition(":")
    try:
        numbers = [float(number) for number in arguments.split(",")]
    except ValueError:
        numbers = []
    if not all(abs(number) <= _MAX_MILLIMETRES for number in numbers):
        raise ValueError(f"{item!r} has a number beyond the limit of {_MAX_MILLIMETRES:,.0f}")
    match shape.strip().lower(), numbers:
        case "", [x, y, diameter] if diameter > 0:
            return [(x, y, diameter)]
        case "rectangle", [width, height, diameter] if min(numbers) > 0:
            return [(x * width, y * height, diameter) for x, y in product((-0.5, 0.5), repeat=2)]
        case "circle", [count, circle_diameter, diameter, *degrees] if (
            len(degrees) <= 1 and count.is_integer() and min(count, circle_diameter, diameter) > 0
        ):
            indices = range(min(int(count), MAX_PATTERN_HOLES + 1))
            angles = [math.radians(sum(degrees) + 360 * index / count) for index in indices]
            radius = circle_diameter / 2
            return [(radius * math.cos(angle), radius * math.sin(angle), diameter) for angle in angles]
    raise ValueError(f"{item!r} is not a hole; write {_SYNTAX}, in millimetres and with positive sizes")
