import polars as pl
import pytest

from agentlens.text.cues import cue, data, each_cue, polars_cue
from agentlens.text.terms import may_hold, topic_terms
from agentlens.text.values import clip, files_in, mentions

CUE_FILES = ("results", "speech", "requests", "notices", "calls", "policy", "audit")
CUES = [f"{file}.{name}" for file in CUE_FILES for name in data(file) if name != "parts"]


@pytest.mark.parametrize("name", CUES)
def test_a_cue_matches_its_examples_and_not_its_counterexamples(name):
    file, key = name.split(".")
    entry = data(file)[key]
    texts = entry["examples"] + entry.get("counterexamples", [])
    expected = [text in entry["examples"] for text in texts]
    assert [any(pattern.search(text) for pattern in each_cue(name)) for text in texts] == expected
    if sum("(?P<" in pattern.pattern for pattern in each_cue(name)) < 2:
        assert [bool(cue(name).search(text)) for text in texts] == expected
        assert pl.Series(texts).str.contains(polars_cue(name)).to_list() == expected


def test_terms_join_spellings_of_a_name_and_split_chinese():
    assert topic_terms("parseHeader") == topic_terms("parse_header")
    assert topic_terms("refunding invoices") == topic_terms("refunded invoice")
    assert "天气" in topic_terms("厦门的天气怎么样")


def test_values():
    assert files_in("edit src/app.py, not os.path or engine.execute(x)") == ["src/app.py"]
    assert mentions("订单A-17已发货", "A-17")
    assert not mentions("order A-170", "A-17")
    assert len(clip("word " * 100, 40)) <= 40


def test_the_quick_test_for_terms_misses_none():
    text = "Shipping parse_HTTPHeader v2_beta; the Queries stopped. Größe Заказы 请查询订单的物流状态"
    assert [term for term in topic_terms(text) if not may_hold(text, {term})] == []
    assert not may_hold(text, topic_terms("refunding invoices"))
