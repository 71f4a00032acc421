"""The unit cost and the quantity of a part, from its metadata."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from partseek_core.storage.shape_relations import StandardisationSettings
from partseek_core.utils.table_files import normalise_heading
from partseek_query.standardisation.amounts import AmountParser
from partseek_query.standardisation.schemas import Money

_CURRENCY_CODES = (
    "aed aud brl cad chf cny czk dkk eur gbp hkd huf idr ils inr jpy krw mxn myr nok nzd pln ron sek sgd thb try twd "
    "usd vnd zar"
).replace(" ", "|")
_CURRENCY_ALIASES = {
    "€": "EUR",
    "EURO": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₩": "KRW",
    "US$": "USD",
    "CA$": "CAD",
    "C$": "CAD",
    "A$": "AUD",
    "R$": "BRL",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "RMB": "CNY",
}
# A symbol of several currencies, and those that it may denote.
_SHARED_SYMBOLS = {
    "$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD"},
    "¥": {"JPY", "CNY"},
    "KR": {"SEK", "NOK", "DKK"},
}
_PER_PIECE = re.compile(r"\s*(?:/|per )?\s*(?:each|ea|pcs?|piece|unit|stk|stück)$", re.IGNORECASE)
_HEADING_CURRENCY = re.compile(rf"_({_CURRENCY_CODES})(?:_|$)")

# The headings of each field, in order of preference.
_COST_SUFFIX = rf"(?:(?:_in)?_(?:{_CURRENCY_CODES})|_each|_ea|(?:_per)?_(?:piece|part|pc)|_per_unit)*"
_COST_HEADINGS = [
    rf"(?:unit|piece|standard|std)_?cost{_COST_SUFFIX}",
    rf"(?:(?:part|item|purchase)_)?(?:cost|kosten|stückkosten|coût|costo){_COST_SUFFIX}",
    rf"(?:(?:unit|piece|standard|purchase)_?)?(?:price|(?:stück|einzel)?preis|prix(?:_unitaire)?){_COST_SUFFIX}",
]
_QUANTITY = "(?:quantity|qty|usage|demand|volume|consumption)"
_QUANTITY_HEADINGS = [
    rf"(?:(?:annual|yearly)_?{_QUANTITY}|{_QUANTITY}(?:_per)?_(?:year|yr|annual)|eau|jahres(?:menge|bedarf))(?:_pcs)?",
    r"(?:quantity|qty|usage|demand|menge|stückzahl|quantité)(?:_pcs)?",
]
_CURRENCY_HEADINGS = ["(?:cost_|price_)?(?:currency|währung|devise)(?:_code)?"]
_PRICE_UNIT_HEADINGS = ["price_unit|price_per|preiseinheit"]


class Price(NamedTuple):
    """The unit cost and the quantity of a part, each with the reason if it is absent."""

    unit_cost: Money | None
    cost_note: str | None
    quantity: float | None
    quantity_note: str | None


class Pricing:
    """Reads the cost and quantity among `fields`: those that `settings` name, or else the usual ones.

    `list_values` returns the distinct values of a field.
    """

    def __init__(
        self, fields: Sequence[str], list_values: Callable[[str], list[str]], settings: StandardisationSettings
    ) -> None:
        self.cost_field = _find_field(fields, _COST_HEADINGS, settings.cost_column)
        self.quantity_field = _find_field(fields, _QUANTITY_HEADINGS, settings.quantity_column)
        self._currency_field = _find_field(fields, _CURRENCY_HEADINGS)
        self._price_unit_field = _find_field(fields, _PRICE_UNIT_HEADINGS)
        self._costs = AmountParser(_list_values(list_values, self.cost_field), is_count=False)
        self._quantities = AmountParser(_list_values(list_values, self.quantity_field), is_count=True)
        self._price_units = AmountParser(_list_values(list_values, self._price_unit_field), is_count=True)
        self._currency = _normalise_currency(settings.currency or "")
        self._rates = {_normalise_currency(currency): rate for currency, rate in settings.rates.items()}
        heading_currency = _HEADING_CURRENCY.search(self.cost_field or "")
        self._heading_currency = heading_currency[1].upper() if heading_currency else ""
        self._known_currencies = {*map(_normalise_currency, self._costs.units), *self._rates, self._currency}

    def describe_formula(self) -> str:
        """Return how savings are computed, or why there are none."""
        if not (self.cost_field and self.quantity_field):
            missing = [
                name for name, field in (("cost", self.cost_field), ("quantity", self.quantity_field)) if not field
            ]
            return f"No saving is stated, because the metadata has no {' or '.join(missing)} column."
        formula = (
            f"Saving = ({self.cost_field} of the part \N{MINUS SIGN} {self.cost_field} of the preferred part) "
            f"\N{MULTIPLICATION SIGN} {self.quantity_field} of the part. It covers the period of the quantity, and "
            "excludes the cost of the change."
        )
        if self._price_unit_field:
            formula += f" Each cost is divided by its {self._price_unit_field}."
        rates = ", ".join(f"1 {currency} = {rate:g} {self._currency}" for currency, rate in self._rates.items())
        return f"{formula} {rates}." if rates else formula

    def read_price(self, metadata: Mapping[str, str]) -> Price:
        """Return the price of the part with the fields `metadata`."""
        text = metadata.get(self.quantity_field or "")
        quantity = self._quantities.parse_amount(text or "")
        if quantity and not _PER_PIECE.sub("", quantity.unit):
            return Price(*self._read_cost(metadata), quantity.value, None)
        return Price(*self._read_cost(metadata), None, _describe_absence("quantity", text))

    def _read_cost(self, metadata: Mapping[str, str]) -> tuple[Money | None, str | None]:
        text = metadata.get(self.cost_field or "")
        cost = self._costs.parse_amount(text or "")
        if cost and cost.value == 0:  # ERP systems export 0 for a part that has not been costed
            return None, "no cost"
        currency = self._resolve_currency(cost.unit, metadata) if cost else None
        if cost is None or currency is None:
            return None, _describe_absence("cost", text)
        price_unit_text = metadata.get(self._price_unit_field or "", "1")
        price_unit = self._price_units.parse_amount(price_unit_text if _PER_PIECE.sub("", price_unit_text) else "1")
        if price_unit is None or price_unit.value == 0:
            return None, _describe_absence("price unit", price_unit_text)
        amount = cost.value / price_unit.value * self._rates.get(currency, 1)
        return Money(amount=amount, currency=(self._currency if currency in self._rates else currency) or None), None

    def _resolve_currency(self, unit: str, metadata: Mapping[str, str]) -> str | None:
        """Return the currency of a cost with the text `unit`: "" if none is named, and None if `unit` is not one."""
        declared = _normalise_currency(metadata.get(self._currency_field or "", "")) or self._heading_currency
        currency = _normalise_currency(unit)
        if currency and currency not in _SHARED_SYMBOLS and not self._is_currency(currency):
            return None
        currency = currency or declared or self._currency
        if declared in (codes := _SHARED_SYMBOLS.get(currency, set())):
            return declared
        known_codes = codes & self._known_currencies
        # Beside "CAD", a bare dollar sign usually means another dollar.
        is_resolved = len(known_codes) == 1 and (currency != "$" or known_codes & {"USD", self._currency})
        return known_codes.pop() if is_resolved else currency

    def _is_currency(self, text: str) -> bool:
        """Other text beside a number, such as "tbd" or "/kg", qualifies the cost."""
        is_symbol = len(text) == 1 and unicodedata.category(text) == "Sc"
        return is_symbol or text in {*_CURRENCY_CODES.upper().split("|"), *self._rates, self._currency}


def _find_field(fields: Sequence[str], patterns: Iterable[str], heading: str | None = None) -> str | None:
    patterns = [re.escape(normalise_heading(heading))] if heading else patterns
    return next((name for pattern in patterns for name in sorted(fields) if re.fullmatch(pattern, name)), None)


def _list_values(list_values: Callable[[str], list[str]], field: str | None) -> list[str]:
    return list_values(field) if field else []


def _normalise_currency(text: str) -> str:
    currency = _PER_PIECE.sub("", text).strip().upper()
    if code := re.fullmatch(r"[$€£¥]?([A-Z]{3})[$€£¥]?", currency):
        currency = code[1]
    return _CURRENCY_ALIASES.get(currency, currency)


def _describe_absence(name: str, text: str | None) -> str:
    return f"an ambiguous or unreadable {name}, {text!r}" if text and re.search(r"\d", text) else f"no {name}"
