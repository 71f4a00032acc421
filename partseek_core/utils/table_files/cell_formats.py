"""Formatting cell values as a spreadsheet displays them, for the common ECMA-376 number formats."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache

# Quoted text, an escaped character, padding, a bracketed modifier, a keyword, a date field or any other character.
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|.', re.IGNORECASE)
_DIGIT_PLACEHOLDERS = ("0", "#", "?")
_FRACTION_FORMAT = re.compile(r"(?P<integer_part>[#0] )?[?#]+/(?:(?P<digits>[?#]+)|(?P<denominator>[1-9]\d*))")
# Excel displays these in the regional format of the computer that opens the workbook.
_REGIONAL_DATE_FORMAT = re.compile(r"mm-dd-yy$|m/d/yy h:mm$|\[\$-(F800|F400|x-sys)", re.IGNORECASE)
_CURRENCY_SYMBOLS = "$€£¥"
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)  # enough digits for any float


def format_value(value: object) -> str:
    """Return the text of a value that has no number format. Dates are in ISO 8601, and lists are joined by `;`."""
    if value is None or value != value:  # NaN differs from itself
        return ""
    if isinstance(value, list):
        return ";".join(map(format_value, value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def format_cell(value: object, number_format: str) -> str:
    """Return the text that a spreadsheet displays for `value`: 123 with `number_format` `000-00` is `001-23`.

    Numbers keep a minus sign and omit thousands separators and a leading currency symbol, so that range filters can
    parse them. A format that is conditional, regional or hides the value is ignored.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if re.search(r"\[[<>=]", number_format) or _REGIONAL_DATE_FORMAT.match(number_format):
        return format_value(value)
    if isinstance(value, int | float):
        return _format_number(value, number_format)
    if isinstance(value, date | time | timedelta):
        return _format_date(value, _tokenise_format(number_format)) or format_value(value)
    return format_value(value)


@cache
def find_currency_symbol(number_format: str) -> str:
    """Return the currency symbol in `number_format` that `format_cell` would omit before a number, or ""."""
    literals = "".join(map(_format_literal, _tokenise_format(number_format)))
    return next((character for character in literals if character in _CURRENCY_SYMBOLS), "")


@cache
def _tokenise_format(number_format: str) -> tuple[str, ...]:
    """Return the tokens of the first section of `number_format`, which applies to positive numbers."""
    tokens = _TOKEN.findall(number_format)
    return tuple(tokens[: tokens.index(";")] if ";" in tokens else tokens)


def _format_literal(token: str) -> str:
    if token.startswith("[$"):  # a currency symbol and a locale, as in [$€-407]
        return token[2:-1].partition("-")[0]
    if token.startswith(("[", "_", "*")):
        return ""
    return token[1:] if token.startswith("\\") else token.strip('"')


def _format_number(value: float, number_format: str) -> str:
    if number_format == "General":
        return format_value(value)
    tokens = _tokenise_format(number_format)
    magnitude = abs(Decimal(format_value(value))) * 100 ** tokens.count("%")
    if fraction_format := _FRACTION_FORMAT.fullmatch(number_format.replace("\\", "")):
        text = _format_fraction(Fraction(magnitude), fraction_format)
    elif any(token.lower() == "general" for token in tokens):
        general = format_value(abs(value))
        text = "".join(general if token.lower() == "general" else _format_literal(token) for token in tokens)
    elif any(token in _DIGIT_PLACEHOLDERS for token in tokens):
        text = _format_decimal(magnitude, tokens)
    else:
        return format_value(value)
    text = text.strip().lstrip(_CURRENCY_SYMBOLS + " ") or "0"
    return f"-{text}" if value < 0 else text


def _format_fraction(value: Fraction, fraction_format: re.Match[str]) -> str:
    if fraction_format["denominator"]:
        denominator = int(fraction_format["denominator"])
    else:
        denominator = value.limit_denominator(10 ** len(fraction_format["digits"]) - 1).denominator
    numerator = round(value * denominator)
    if not fraction_format["integer_part"]:
        return f"{numerator}/{denominator}"
    integer_part, numerator = divmod(numerator, denominator)
    return f"{integer_part or ''} {numerator}/{denominator}" if numerator else str(integer_part)


def _format_decimal(value: Decimal, tokens: tuple[str, ...]) -> str:
    """Distribute the digits of the non-negative `value` over the placeholders in `tokens`."""
    point = tokens.index(".") if "." in tokens else len(tokens)
    placeholders = [index for index, token in enumerate(tokens) if token in _DIGIT_PLACEHOLDERS]
    integer_slots = [index for index in placeholders if index < point]
    decimal_slots = [index for index in placeholders if index > point]
    fragments = ["" if token in (",", *_DIGIT_PLACEHOLDERS) else _format_literal(token) for token in tokens]

    value /= 1000 ** tokens[placeholders[-1] :].count(",")  # each trailing comma scales by a thousand
    for index, token in enumerate(tokens):
        if token.lower().startswith(("e+", "e-")):
            exponent = value.adjusted() if value else 0
            value = value.scaleb(-exponent)
            fragments[index] = f"{token[0]}{exponent:+0{len(token) - 1}}"
    rounded = _ROUNDING.quantize(value, Decimal(1).scaleb(-len(decimal_slots)))
    integer_digits, _, decimal_digits = f"{rounded:f}".partition(".")
    integer_digits = integer_digits.lstrip("0")
    decimal_digits = decimal_digits.rstrip("0")

    for index in placeholders:
        if tokens[index] == "0":
            fragments[index] = "0"
    for index, digit in zip(decimal_slots, decimal_digits, strict=False):
        fragments[index] = digit
    for index, digit in zip(reversed(integer_slots), reversed(integer_digits), strict=False):
        fragments[index] = digit
    first_slot = min(placeholders[0], point)
    overflow_digits = integer_digits[: max(0, len(integer_digits) - len(integer_slots))]
    if point < len(tokens) and not any(fragments[index] for index in decimal_slots):
        fragments[point] = ""
    fragments[first_slot] = overflow_digits + fragments[first_slot]
    return "".join(fragments)


def _format_date(value: date | time | timedelta, tokens: tuple[str, ...]) -> str:
    """Return `value` in the format `tokens`, or "" if the format has a field that is not supported."""
    if isinstance(value, timedelta):
        return ""
    codes = [token.lower() for token in tokens]
    hour_directive = "%I" if "am/pm" in codes else "%H"
    directives = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}
    field_indices = [index for index, code in enumerate(codes) if code[0] in "ymdhs" or code == "am/pm"]
    fragments = [_format_literal(token) for token in tokens]
    letters = f" {''.join(codes[index][0] for index in field_indices)} "
    for position, index in enumerate(field_indices, 1):
        code = codes[index]
        # "m" is the minute after an hour or before a second, and otherwise the month.
        is_minute = letters[position - 1] == "h" or letters[position + 1] == "s"
        numeric_directives = {"d": "%d", "h": hour_directive, "s": "%S", "m": "%M" if is_minute else "%m"}
        if code in directives:
            fragments[index] = value.strftime(directives[code])
        elif len(code) <= 2 and code[0] in numeric_directives:
            fragments[index] = f"{int(value.strftime(numeric_directives[code[0]])):0{len(code)}}"
        else:
            return ""
    return "".join(fragments) if field_indices and "0" not in codes else ""
