from importlib.resources import files

import polars as pl
import pytest

from agentlens.observe.phrases import compiled, cue, data, entries, expand, harnesses, polars_cue
from agentlens.text.terms import may_hold, topic_terms
from agentlens.text.values import clip, files_in, mentions

FILES = [path.name.removesuffix(".yaml") for path in files("agentlens.observe.data").iterdir() if path.is_file()]
CUES = [f"{file}.{name}" for file in FILES if file != "words" for name in data(file) if name != "parts"]


@pytest.mark.parametrize("name", sorted(CUES))
def test_each_pattern_matches_its_example_and_the_cue_no_counterexample(name):
    pairs = [entry for entry in entries(name) if isinstance(entry, list)]
    counterexamples = [entry["not"] for entry in entries(name) if isinstance(entry, dict)]
    file = name.partition(".")[0]
    assert [example for pattern, example in pairs if not compiled(expand(pattern, file)).search(example)] == []
    assert [text for text in counterexamples if cue(name).search(text)] == []
    texts = pl.Series([*(example for _, example in pairs), *counterexamples])
    assert texts.str.contains(polars_cue(name)).to_list() == [True] * len(pairs) + [False] * len(counterexamples)


def test_a_harness_adds_only_to_cues_that_exist():
    assert {name for harness in harnesses() for name in harness} - {"tools"} <= set(CUES)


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
