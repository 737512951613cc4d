import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import Environment

from agentlens.report import catalogue
from agentlens.report.filters import Filters
from agentlens.report.spans import TextSpan
from agentlens.report.wording import Wording, WordingError
from agentlens.types.findings import sentence


@pytest.fixture(scope="module")
def wording():
    """Here a sentence's key is its own template."""

    class Verbatim(dict):
        def get(self, key):
            return key

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogue, "sentences", lambda language, overrides=None: Verbatim())
        yield Wording()


@pytest.mark.parametrize(
    ("field", "value", "expected"),
    [
        ("x | step", 12, "step 12"),
        ("x | Steps", [3], "Step 3"),
        ("x | steps", [3, 5, 9], "steps 3, 5 and 9"),
        ("x | steps", list(range(3, 42, 2)), "steps 3, 5, 7 … 41"),
        ("x | Span(21)", 9, "Steps 9-21"),
        ("x | span(9)", 9, "step 9"),
        ("x | codes", ["a", "b"], "`a` and `b`"),
        ("x | quote", " two\n lines ", '"two lines"'),
        ("x | times", 2, "twice"),
        ("x | times", 14, "14 times"),
        ("x | count('call')", 1, "1 call"),
        ("x | count('retry', 'retries')", 1200, "1,200 retries"),
        ("x | number", 100.0, "100"),
        ("x | duration", 190, "3 min 10 s"),
        ("x | duration", 3605, "1 h"),
        ("x | duration", 0.42, "0.4 s"),
        ("x | percent", 0.42, "42%"),
        ("x | capital", sentence("{{ n | step }} failed", n=2), "Step 2 failed"),
        ("x | capital", sentence("{{ n | code }} failed", n="ls"), "`ls` failed"),
        ("x | listed", [sentence("one"), "two"], "one and two"),
        ("x", [sentence("One."), sentence("Two.")], "One. Two."),
    ],
)
@pytest.mark.parametrize("form", ["{{ FIELD }}", "{% if true %}{{ FIELD }}{% endif %}"])
def test_filters_agree_in_text_and_spans_before_and_after_storage(wording, form, field, value, expected):
    told = sentence(form.replace("FIELD", field), x=value)
    stored = msgspec.json.decode(msgspec.json.encode(told), type=type(told))
    assert wording.text(told) == wording.text(stored) == expected
    assert "".join(map(wording.punctuate, wording.spans(stored))) == expected


def test_each_cited_step_is_a_span(wording):
    spans = wording.spans(sentence("{{ x | steps }}", x=[3, 5]))
    assert [span for span in spans if span.step] == [TextSpan("citation", "3", 3), TextSpan("citation", "5", 5)]


@pytest.mark.parametrize("template", ["{{ x }}", "{{ x | code }}", "{% if x %}{% endif %}", "{{ x | count('call') }}"])
def test_an_undefined_variable_is_an_error(wording, template):
    with pytest.raises(WordingError, match="'x' is undefined"):
        wording.text(sentence(template))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["\x01citation7\x02", "\x03", "\x1b[2J", "\x9b", "\u202e", "{{ x }}", "a", "\n"])))
def test_log_text_forges_no_span(wording, fragments):
    text = "".join(fragments)
    spans = wording.spans(sentence("{{ x }}{{ y | listed }}{{ x | quote }}", x=text, y=[text]))
    assert [span.kind for span in spans if span.kind != "plain"] == ["quotation"]
    assert all(span.text.isprintable() for span in spans)


def test_every_shipped_template_compiles():
    environment = Environment()
    environment.filters.update(Filters(catalogue.labels("en"), marked=False).by_name())
    templates = [*catalogue.labels("en").values(), *catalogue.sentences("en").values()]
    assert all(environment.compile(source) for source in templates)


def test_a_language_falls_back_to_english():
    assert Wording("tlh").label("section.cause") == "Cause"
