"""The cascade of SVG's presentation attributes, style sheets and inline styles."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element

import svgelements

type Properties = Mapping[str, str]

INITIAL_PROPERTIES = {
    "color": "black",
    "fill": "black",
    "fill-opacity": "1",
    "font-size": "16",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "text-anchor": "start",
    "visibility": "visible",
}
_UNINHERITED_NAMES = ("display", "opacity", "transform", "vector-effect")
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"(\*|[\w-]*)([.#][\w-]+)?")
_LENGTH = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([a-z%]*)", re.IGNORECASE)
_PIXELS_PER_UNIT = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "pc": 16, "em": 16}
_MIN_WHITE_LEVEL = 250


def get_tag(element: Element) -> str:
    """Return the name of `element` without its namespace."""
    return element.tag.rpartition("}")[2]


def parse_length(text: str | None, reference: float = 1.0) -> float:
    """Return the first length in `text` in user units, or 0 if there is none. A percentage is of `reference`."""
    if not (match := _LENGTH.match(text or "")):
        return 0.0
    return float(match[1]) * (reference / 100 if match[2] == "%" else _PIXELS_PER_UNIT.get(match[2].lower(), 1))


def resolve_paint(properties: Properties, name: str) -> str:
    """Return the colour of the property `name`, "fill" or "stroke", in hexadecimal. It is "" if nothing is painted."""
    if not parse_length(properties[f"{name}-opacity"]) > 0:
        return ""
    paint = properties[name]
    return _parse_colour(properties["color"] if paint.lower() == "currentcolor" else paint)


def is_white(colour: str) -> bool:
    """Return whether the result `colour` of `resolve_paint` is invisible on white paper."""
    return bool(colour) and min(bytes.fromhex(colour[1:])) >= _MIN_WHITE_LEVEL


def is_dashed(properties: Properties) -> bool:
    """Return whether the stroke's pattern has a gap. A pattern of odd length swaps dashes and gaps when it repeats."""
    lengths = [parse_length(item) for item in properties["stroke-dasharray"].replace(",", " ").split()]
    return any((lengths * 2)[1::2])


@lru_cache(maxsize=256)
def _parse_colour(paint: str) -> str:
    colour = svgelements.Color("grey" if paint.startswith("url(") else paint)  # a gradient or a pattern
    return colour.hexrgb if colour.value is not None and colour.alpha else ""


class StyleSheet:
    """The rules of a document's `style` elements. A selector is one type, class or ID, or a type with either."""

    def __init__(self, root: Element) -> None:
        self._rules: defaultdict[str, list[tuple[tuple[bool, ...], int, Properties]]] = defaultdict(list)
        source = "".join(element.text or "" for element in root.iter() if get_tag(element) == "style")
        for index, rule in enumerate(_COMMENT.sub("", source).split("}")):
            selectors, _, body = rule.partition("{")
            for selector in selectors.split(","):
                if match := _SIMPLE_SELECTOR.fullmatch(selector.strip()):
                    tag, qualifier = match[1].strip("*"), match[2] or ""
                    specificity = (qualifier.startswith("#"), qualifier.startswith("."), bool(tag))
                    self._rules[tag + qualifier].append((specificity, index, _parse_declarations(body)))

    def compute_properties(self, element: Element, parent: Properties) -> Properties:
        """Return the properties of `element`, given those of its `parent`."""
        declared = {name: value for name, value in element.items() if name in parent or name in _UNINHERITED_NAMES}
        if self._rules:
            qualifiers = ["", f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())]
            selectors = [tag + qualifier for tag in ("", get_tag(element)) for qualifier in qualifiers]
            rules = [rule for selector in selectors for rule in self._rules.get(selector, ())]
            for *_, declarations in sorted(rules, key=lambda rule: rule[:2]):
                declared |= declarations
        declared |= _parse_declarations(element.get("style", ""))
        inherited = {name: parent[name] for name in INITIAL_PROPERTIES}
        return inherited | {name: value.strip() for name, value in declared.items() if value != "inherit"}


def _parse_declarations(text: str) -> dict[str, str]:
    declarations = (declaration.partition(":") for declaration in text.split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, colon, value in declarations if colon}
