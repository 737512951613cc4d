import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentlens.settings.expressions import UNCAPTURED, Evaluator, Language, Unknown
from agentlens.settings.schema import Mistake

LANGUAGE = Language(("order",), {})
ORDER = {"total": "250", "items": [{"price": 100}, {"price": 150}], "note": None, "to": "Team@Example.org"}
TRUE = [
    "order.total > 99 and order.total == 250 and order.total in [250]",
    "sum(item.price for item in order.items) == order['total']",
    "order.items[-1].price / 3 - 50 == 0",
    r"matches(order.to, '\bexample\.org$') and 'team' in lower(order.to)",
    "order.note == null and not has(order.note) and not has(order.gone.deeper)",
    "order.gone or true",
    "not (order.gone and false)",
    "'2026-01-09' < '2026-02-01'",
    "'2026-03-01T09:00:00+08:00' < '2026-03-01T02:00:00Z' and 'apple' < 'pear'",
    "hours_between('2026-03-01T09:00:00+08:00', '2026-03-01 02:30') == 1.5",
    "days_between('2026-03-01', '2026-02-27') == -2 and hours_between(1772323200, 1772326800000) == 1",
    "hours_between(time('2026-03-08T01:00', 'America/New_York'), time('2026-03-08T04:00', 'America/New_York')) == 2",
    "date('2026-03-01T20:00:00Z', '+08:00') == '2026-03-02' and date('2026-03-01', '-05:00') == '2026-03-01'",
    "not has(time('next week')) and not has(time(20260301)) and not has(time(order.note))",
]


def evaluate(source, order=ORDER):
    LANGUAGE.check(source)
    return Evaluator({}).evaluate(source, {"order": order})


@pytest.mark.parametrize("source", TRUE)
def test_true_expressions(source):
    assert evaluate(source) is True


@pytest.mark.parametrize(
    "source",
    ["order.gone != 1", "not order.gone", "order.note < 5", "order.to > 5", "1 / 0", "order.to * 9", "order.__class__"],
)
def test_a_missing_or_unfit_value_gives_no_answer(source):
    with pytest.raises(Unknown):
        evaluate(source)


def test_has_cannot_tell_what_was_not_captured():
    with pytest.raises(Unknown):
        evaluate("has(order.total)", UNCAPTURED)


def test_cost_is_bounded():
    with pytest.raises(Unknown):
        evaluate("[[[a for a in order] for b in order] for c in order]", list(range(1000)))
    assert evaluate("matches(order, '^(a+)+$')", "a" * 100_000 + "!") is False


@pytest.mark.parametrize(
    "source",
    [
        "9 ** 9",
        "open('x')",
        "order.to.lower()",
        "lambda: 1",
        "len()",
        "len",
        "matches('a', order.to)",
        "1; 2",
        "f'{1}'",
    ],
)
def test_what_the_language_lacks_is_refused_before_it_runs(source):
    with pytest.raises(Mistake):
        LANGUAGE.check(source)


KEYS = st.sampled_from([*ORDER, "price"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.dictionaries(KEYS, VALUES))
def test_any_json_gives_an_answer_or_unknown(order):
    for source in TRUE:
        try:
            assert evaluate(source, order) in (True, False) or "gone" in source
        except Unknown as missing:
            assert "order" in str(missing) or "item" in str(missing)


def test_an_unknown_time_zone_is_refused_when_the_expression_loads():
    with pytest.raises(Mistake, match="`New York` is not a time zone"):
        LANGUAGE.check("time(order.at, 'New York')")
