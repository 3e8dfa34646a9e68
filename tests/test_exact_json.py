"""The quick way to read many JSON texts gives what the careful way gives, or declines."""

from decimal import Decimal

import pytest

from zooaudit.spelling.exact_json import loads_each


def test_numbers_and_text_stay_exact():
    texts = ['{"a": [0.1, 12345678901234567890123]}', r'"say \"no\""', "null"]
    assert loads_each(texts) == [{"a": [Decimal("0.1"), 12345678901234567890123]}, 'say "no"', None]


@pytest.mark.parametrize(
    "text",
    [
        '{"a": 1, "a": 2}',
        r'[{"b": {"a": 1, "\u0061": 1}}]',
        r'{"a": 1, "a": "\u0022\u0022"}',  # which makes up for the quotation marks of the lost key
        "NaN",
        r'"\ud800"',
        "",
        "1 2",
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_it_declines_what_it_would_get_wrong(text):
    assert loads_each(["1", text]) is None
