"""Part numbers from file names, and costs and quantities as they are exported."""

import pyarrow as pa
import pytest

from partseek_core.storage.shape_relations import StandardisationSettings
from partseek_query.standardisation.amounts import AmountParser
from partseek_query.standardisation.file_names import normalise_number, parse_file_name
from partseek_query.standardisation.pricing import Pricing


def read_prices(**columns):
    """Return the price of each row of the metadata `columns`."""
    table = pa.table(columns)
    pricing = Pricing(list(columns), lambda field: table[field].drop_null().to_pylist(), StandardisationSettings())
    return [pricing.read_price(row) for row in table.to_pylist()]


@pytest.mark.parametrize(
    ("path", "number", "revision"),
    [
        ("a/Bracket.STEP", "Bracket", None),
        ("bracket_revB.stl", "bracket", "B"),
        ("bracket (Rev. 12).stl", "bracket", "12"),
        ("Bracket v14.step", "Bracket", "14"),
        ("bracket - Copy (2).sldprt", "bracket", None),
        ("foot.prt.3", "foot", None),
        ("foot_prt.stp", "foot", None),
        ("100-2345_C motor mount.step", "100-2345", "C"),
        ("PRT004711 rev 2 cover.ipt", "PRT004711", "2"),
        ("100234-01.step", "100234-01", None),
        ("100234-L.step", "100234-L", None),
        ("100234_left.step", "100234_left", None),
        ("gear_reverse.stl", "gear_reverse", None),
        ("2020 profile 100.stl", "2020 profile 100", None),
        ("20240115_cover.stl", "20240115_cover", None),
        ("ISO10642 screw M4x10.stl", "ISO10642 screw M4x10", None),
        ("Screw M1,6x12 8,8.stl", "Screw M1,6x12 8,8", None),
    ],
)
def test_file_name_gives_number_and_revision(path, number, revision):
    assert parse_file_name(path) == (number, revision)


def test_numbers_ignore_separators_except_between_digits():
    keys = [normalise_number(number) for number in ("Screw M1,6 x12", "screw_m1.6x12", "Screw M16x12")]

    assert keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize(
    ("costs", "expected"),
    [
        (["1.234,50 €", "€ 1.250", "EUR 12,-"], ["1,234.50 EUR", "1,250.00 EUR", "12.00 EUR"]),
        (["$1,234.50", "1,250 $", "USD .5/ea"], ["1,234.50 USD", "1,250.00 USD", "0.50 USD"]),
        (["1\xa0234,5 kr.", "CHF 1'234.50", "₹1,23,456.00"], ["1,234.50 KR", "1,234.50 CHF", "123,456.00 INR"]),
        (["0.125", "1.125"], ["0.125", "1.125"]),
        (["1,250 €", "$1,250", "2,5 €", "$2.5"], ["1.25 EUR", "1,250.00 $", "2.50 EUR", "2.50 $"]),
        (["1,250", "980"], ["None", "980.00"]),
        (["n/a", "0,00", "-5", "(5)", "5 €/100", "3 €/kg", "4-6", "1.2.3", "5 tbd", "9" * 400], ["None"] * 10),
    ],
)
def test_costs_are_read_as_exported_or_not_at_all(costs, expected):
    assert [str(price.unit_cost) for price in read_prices(cost=costs)] == expected


@pytest.mark.parametrize(
    ("quantities", "expected"),
    [
        (["1,200", "12,000 pcs"], [1200, 12_000]),
        (["1.000", "500"], [1000, 500]),
        (["1.000", "0.500"], [1, 0.5]),
        (["1.000", "12.000"], [None, None]),
        (["0", "5 kg", "many"], [0, None, None]),
    ],
)
def test_quantities_are_read_as_exported_or_not_at_all(quantities, expected):
    assert [price.quantity for price in read_prices(qty=quantities)] == expected


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"cost_eur": ["2"]}, "2.00 EUR"),
        ({"cost": ["$2"], "currency": ["cad"]}, "2.00 CAD"),
        ({"price": ["25"], "price_unit": ["100"]}, "0.25"),
        ({"price": ["3"], "standard_cost": ["2"]}, "2.00"),
        ({"cost_centre": ["4100"], "total_cost": ["900"]}, "None"),
    ],
)
def test_headings_determine_the_cost(columns, expected):
    assert str(read_prices(**columns)[0].unit_cost) == expected


def test_full_width_amount_is_parsed():
    text = "\N{FULLWIDTH YEN SIGN}\N{FULLWIDTH DIGIT ONE}\N{FULLWIDTH FULL STOP}\N{FULLWIDTH DIGIT FIVE}"

    assert AmountParser([text], is_count=False).parse_amount(text) == (1.5, "¥")
