import pytest

from agentlens.errors import UsageError
from agentlens.report import markup
from agentlens.report.wording import Wording
from agentlens.types.findings import sentence


def folder(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def test_one_key_is_enough_and_leaves_other_languages_alone(tmp_path):
    folder(tmp_path, {"labels/en/a.yaml": "\ufeffsection.fix: Remedy\r\ncite.step: '#{}'\r\ncustom.team: Ops\r\n"})
    english, chinese = Wording("en", tmp_path), Wording("zh", tmp_path)
    assert [english.label(key) for key in ("section.fix", "section.cause")] == ["Remedy", "Cause"]
    assert english.text(sentence("impact.log_ends", step=4)) == "The log ends here, at #4."
    assert [chinese.label(key) for key in ("section.fix", "custom.team")] == ["建议", "Ops"]
    assert Wording().label("section.fix") == "Fix"


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("labels/en/a.yaml", "section.fixx: x", "a.yaml: section.fixx: .* Did you mean section.fix"),
        ("labels/en/a.yaml", "cite.step: '{n}'", r"a.yaml: cite.step: write \{\}"),
        ("labels/en/a.yaml", "section.fix: [a]", "a.yaml: section.fix: .* in quotes"),
        ("labels/en/a.yaml", "a: b\nc: d: e", "a.yaml:2: not YAML"),
        ("labels/en/a.yaml", "words", "a.yaml holds no keys"),
        ("labels/en.yaml", "section.fix: x", "en.yaml is in the wrong place"),
        ("sentences/en/a.yaml", "asked: '{{ step | stp }}'", "a.yaml: asked: No filter named 'stp'. Correct it"),
        ("sentences/en/a.yaml", "impact.log_ends: '{{ stp }}'", "a.yaml: impact.log_ends: 'stp' .* given: step"),
        ("sentences/en/a.yaml", "impact.log_ends: '{{ step | codes }}'", "a.yaml: impact.log_ends: .*Correct it"),
        ("pages/explain.md.j2", "\n{% if %}", "explain.md.j2:2: .*Correct it"),
        ("pages/explain.md.j2", "\n\n{{ nothing }}", "explain.md.j2:3: 'nothing' is undefined. Correct it"),
        ("notes.txt", "", "holds no template"),
    ],
)
def test_a_broken_override_is_named_with_a_remedy(tmp_path, name, text, told):
    with pytest.raises(UsageError, match=told):
        wording = Wording("en", folder(tmp_path, {name: text}))
        wording.text(sentence("impact.log_ends", step=4))
        markup.environment("md", wording).get_template("explain.md.j2").render()


def test_copied_templates_can_be_edited_and_reach_the_report(agentlens, log, tmp_path):
    agentlens("templates", "mine")
    edits = {"pages/report.css": "body { color: teal }", "sentences/zh/zz.yaml": "impact.log_ends: 到此为止。"}
    folder(tmp_path / "mine", edits)
    assert "not empty" in agentlens("templates", "mine", status=2).stderr
    agentlens.write("log.jsonl", log().stuck())
    assert "智能体尝试了 8 次" in agentlens("scan", "log.jsonl", "--report=out", "--templates=mine", "--lang=zh").stdout
    written = "".join(path.read_text("utf-8") for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert "color: teal" in written
    assert "到此为止。" in written
