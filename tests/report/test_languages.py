import re

import pytest
from jinja2 import Environment, meta, nodes

from agentlens.cli.options import LANGUAGES
from agentlens.report import catalogue
from agentlens.report.filters import Filters
from agentlens.report.screen import Screen
from agentlens.report.wording import Wording
from agentlens.types.findings import sentence

JINJA = Environment()
JINJA.filters.update(Filters({}, marked=False).by_name())
HAN = "[\u4e00-\u9fff]"


def own(group, language):
    """Without the fallback, which would hide a missing key."""
    paths = sorted(catalogue.TEMPLATES.glob(f"{group}/{language}/*.yaml"))
    return {key: source for path in paths for key, source in catalogue.read(path).items()}


def needs(source):
    """A template's parameters, those that it cites as steps, and its slots."""
    tree = JINJA.parse(source)
    citing = [found for found in tree.find_all(nodes.Filter) if found.name.lower() in ("step", "steps", "span")]
    cited = {name.name for found in citing for name in found.find_all(nodes.Name)}
    return meta.find_undeclared_variables(tree), cited, source.count("{}")


@pytest.mark.parametrize("group", ["sentences", "labels"])
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_has_every_key_with_the_same_parameters_and_citations(group, language):
    english, translated = own(group, "en"), own(group, language)
    assert english.keys() ^ translated.keys() == set()
    assert [key for key, source in english.items() if needs(source) != needs(translated[key])] == []
    assert all(JINJA.compile(source) for source in translated.values())


def test_chinese_sentences_have_chinese_punctuation_and_no_space_from_a_folded_line():
    for key, source in own("sentences", "zh").items():
        for text in JINJA.parse(source).find_all(nodes.TemplateData):
            assert not re.search(f"[,.;:()]|[，。；：（）] | [，。；：（）]|{HAN} {HAN}", text.data), key


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        (sentence("stale.retried", steps=[3, 5, 9]), "第 3、5、9 步同样被拒绝。"),
        (sentence("stale.retried", steps=list(range(3, 42, 2))), "第 3、5、7……41 步同样被拒绝。"),
        (sentence("stale.told", step=4, quote="已下线。"), "第 4 步返回“已下线”。"),
        (
            sentence("impact.cost", calls=2, total=9, kind="loop", tokens=1200, seconds=190),
            "9 次调用中有 2 次白费，消耗 1,200 个 token，耗时 3 分钟 10 秒。",
        ),
    ],
)
def test_filters_speak_chinese(told, expected):
    assert Wording("zh").text(told) == expected


@pytest.mark.parametrize("width", range(20, 30))
def test_no_line_starts_with_closing_or_ends_with_opening_punctuation(width):
    text = "智能体调用（第 3 步）了 edit，说：“好的”。" * 5
    lines = list(Screen(width).wrap([(text, "")]))
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not [line for line in lines if line[0] in "，。：）”" or line[-1] in "（“"]
