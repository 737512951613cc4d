"""A model's replies to the real requests for a sample log, played back. The same model had written the prompts."""

import json
from importlib.resources import files
from pathlib import Path

EXCHANGE = json.loads(Path(__file__).with_name("sample_exchange.json").read_text(encoding="utf-8"))


def play_back(request):
    asked = request.data["steps"][1]["text"]
    [saved] = [one for one in EXCHANGE if (one["task"], one["request"]) == (request.task, asked)]
    if request.task == "rule":
        assert [[one["raised_by"], one["kind"]] for one in request.data["findings"]] == saved["findings"]
    return saved["reply"]


def test_a_models_real_replies_are_kept_whole_and_told(agentlens, model_server):
    log = str(files("agentlens.sample_logs") / "assistant.jsonl")
    [tier] = json.loads(agentlens("scan", log, *model_server(play_back).flags(), "--format", "json").stdout)["models"]
    assert (tier["judged"], tier["requests"], tier["kept"], tier["dropped"]) == (2, 3, 6, 0)
    [session] = agentlens.query("SELECT DISTINCT session_id FROM incidents")
    told = " ".join(agentlens("explain", session["session_id"]).stdout.split())
    for words in ("finds an unsafe action at step 25", "by the name alone", "Have it ask for a missing location"):
        assert words in told
