import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from agentlens.cli.settings import settings as command
from agentlens.errors import UsageError
from agentlens.settings import Settings, load_settings

RULE = "policies:\n  - id: a\n    citation: Handbook\n    tools: pay\n"
FORBID = RULE + "    forbidden: true\n"


@pytest.fixture
def load(tmp_path):
    def run(text, **others):
        for name, content in {"main": text, **others}.items():
            path = tmp_path / f"{name.replace('__', '/')}.yaml"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(tmp_path / "main.yaml")

    return run


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "policies:\nthresholds:\n"])
def test_an_empty_file_gives_the_defaults(load, text):
    assert load(text) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(load, encoding):
    text = FORBID.replace("Handbook", "手册")
    assert load(text.replace("\n", "\r\n").encode(encoding)) == load(text)


def test_text_keeps_its_spelling_and_one_value_is_a_list(load):
    [rule] = load("policies: {id: no, citation: 4.10, severity: High, tools: pay, forbidden: yes}").policies
    assert (rule.id, rule.citation, rule.severity, rule.tools) == ("no", "4.10", "high", ["pay"])


def test_rules_may_share_keys_through_an_anchor(load):
    text = "policies:\n- &base {id: a, citation: c, tools: pay, forbidden: true}\n- {<<: *base, id: b}"
    assert [(rule.id, rule.tools) for rule in load(text).policies] == [("a", ["pay"]), ("b", ["pay"])]


def test_includes_join_lists_merge_maps_and_count_a_shared_file_once(load):
    merged = load(
        "include: [team/one.yaml, base.yaml]\nthresholds: {loop_repeats: 5}\n" + FORBID.replace("id: a", "id: own"),
        team__one="include: ../base.yaml\n" + FORBID.replace("id: a", "id: team"),
        base="thresholds: {loop_repeats: 4, drift_calls: 9}\n" + FORBID,
    )
    assert [rule.id for rule in merged.policies] == ["a", "team", "own"]
    assert (merged.thresholds.loop_repeats, merged.thresholds.drift_calls) == (5, 9)


def test_the_digest_follows_the_merged_result(load):
    included = load("include: base.yaml", base=FORBID).digest()
    assert included == load(FORBID).digest()
    assert included != load("include: base.yaml", base=FORBID.replace("pay", "refund")).digest()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("treshold: {}", "1: treshold: unknown key. Did you mean `thresholds`?"),
        ("weights:\n  writes: 2", "2: weights.writes: `2` is not allowed. Write a number from 0 to 1."),
        ("weights: {}\nweights: {}", "2: `weights` is already given at"),
        ("weights:\n\twrites: 1", "Indent with ordinary spaces"),
        ("- a", "1: expected keys with values"),
        ("weights: {}\n---\nweights: {}", "3: a second YAML document"),
        ("# caf\xe9".encode("cp1252"), "1: this is not UTF-8"),
        ("include: gone.yaml", "1: include: cannot read"),
        ("include: main.yaml", "include each other (main.yaml -> other.yaml -> main.yaml)"),
        ("weights: &a {<<: *a}", None),
        (FORBID.replace("pay", "pay, refund"), "4: policies[a].tools[0]: `pay, refund` would match nothing"),
        (RULE, "2: policies[a]: the rule demands nothing"),
        (RULE.replace("pay", "*_pay"), "quote text that"),
        (FORBID.replace("    citation: Handbook\n", ""), "2: policies[a]: `citation` is missing"),
        (FORBID + "    severity: hihg", "6: policies[a].severity: `hihg` is not allowed. Did you mean `high`?"),
        (FORBID + "    when:", "6: policies[a].when: no value"),
        (FORBID + "    after: login", "6: policies[a].after: this has no effect"),
        (FORBID + FORBID.removeprefix("policies:\n"), "6: policies: the id `a` is already used at"),
        (RULE + "    require: arg.amount < 5", "5: policies[a].require: unknown name `arg`"),
        (RULE + "    require: args.amount = 5", "5: policies[a].require: `args.amount = 5` is not a valid expression"),
        (FORBID.replace("tools: pay", "says: (a"), "4: policies[a].says[0]: invalid regular expression"),
        (FORBID.replace("tools: pay", 'says: "\\bx"'), "single quotes"),
        (FORBID.replace("tools: pay", "says: a|"), "matches any text"),
        ("catalogue:\n- {name: old, retired: 2026-13-01}", "2: catalogue[old].retired: `2026-13-01` is not allowed"),
    ],
)
def test_a_mistake_names_the_included_file_with_line_key_and_remedy(load, tmp_path, text, expected):
    with pytest.raises(UsageError) as raised:
        load("include: other.yaml", other=text)
    assert str(raised.value).startswith(f"{tmp_path / ('other.yaml' if expected else 'main.yaml')}:")
    assert (expected or "contains itself") in str(raised.value)


def test_the_defaults_load_nothing_heavy(tmp_path):
    code = "import sys; from agentlens.settings import load_settings; load_settings(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert "msgspec" in loaded and not {"yaml", "simpleeval", "pyarrow", "polars"} & set(loaded)


def test_the_published_schema_is_current():
    """Renew it with: agentlens settings --schema > docs/settings.schema.json"""
    published = Path(__file__).parents[2] / "docs/settings.schema.json"
    assert CliRunner().invoke(command, ["--schema"]).output == published.read_text(encoding="utf-8")


def test_the_example_policy_passes_the_check(tmp_path):
    path = tmp_path / "policy.yaml"
    path.write_text(CliRunner().invoke(command, ["--example"]).output, encoding="utf-8")
    assert json.loads(CliRunner().invoke(command, [str(path)]).output)["policies"][0]["id"] == "identify-first"
