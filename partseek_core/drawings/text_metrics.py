"""The approximate size of text whose font is not available."""

from unicodedata import east_asian_width

CHARACTER_WIDTH = 0.75  # the average of a Latin character, as a multiple of the height of a capital letter


def estimate_text_width(text: str, capital_height: float) -> float:
    """Return the width of the line `text`, in the unit of `capital_height`."""
    return CHARACTER_WIDTH * capital_height * sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
