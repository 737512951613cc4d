import json

from scripted_server import faithful

ADDRESS = "mira.osei@example.org"


def exported(agentlens, name, *args):
    agentlens("export", "--format", "training", "--out", name, *args)
    found = {}
    for file in ("train", "validation"):
        for line in (agentlens.folder / name / f"{file}.jsonl").read_text(encoding="utf-8").splitlines():
            example = json.loads(line)
            assert [message["role"] for message in example["messages"]] == ["system", "user", "assistant"]
            given, answer = (json.loads(message["content"]) for message in example["messages"][1:])
            origin = example["metadata"]
            found[origin["session_id"], origin["step"]] = {"file": file, "answer": answer, **given, **origin}
    return found


def test_each_source_is_marked_and_no_input_knows_its_answer_or_the_future(agentlens, log, model_server):
    told = log("told").user(f"Track order B-20 for {ADDRESS}.", true_state={"B-20": "packed"})
    told.say("I will look up the parcel now.").call("track_parcel", {"order": "B-20"}, "In the depot.")
    told.say("One moment.", annotated_mind_state={"belief": "LABEL-ONLY"})
    told.user("Thanks.", true_state={"B-20": "LATER"}).say("Goodbye.")
    agentlens.write("day.jsonl", told, log("real").stuck(), log("false").stuck())
    (agentlens.folder / "agentlens.yaml").write_text("models: {sample: 1}")
    agentlens("scan", "day.jsonl", *model_server(faithful).flags())
    ids = {row["session_id"]: row["incident_id"] for row in agentlens.rows("incidents")}
    agentlens("review", ids["real"], "--confirm")
    agentlens("review", ids["false"], "--dismiss")

    found = exported(agentlens, "all")
    assert ADDRESS not in json.dumps(list(found.values()))
    assert all(example["history"][-1]["step"] == step for (_, step), example in found.items())
    words, labelled, by_model = found["told", 3], found["told", 5], found["told", 7]
    assert (words["source"], words["answer"]["intent"]) == ("recorded", "I will look up the parcel now.")
    assert "look up" not in json.dumps(words["history"])
    assert (labelled["basis"], labelled["answer"]["belief"]) == ({"belief": "annotated"}, "LABEL-ONLY")
    assert not any("LABEL-ONLY" in json.dumps(example["history"]) for example in found.values())
    assert (labelled["true_state"], by_model["true_state"]) == ({"B-20": "packed"}, {"B-20": "LATER"})
    assert (by_model["source"], by_model["model"], by_model["answer"]["intent"]) == ("model", "reader", "Aim 7.")
    assert by_model["prompt_version"]
    reviewed = found["real", 6]
    assert (reviewed["source"], reviewed["incident_id"]) == ("reviewed", ids["real"])
    assert "model" not in {*reviewed, *reviewed["basis"].values()}
    assert not [key for key in found if key[0] == "false"]
    assert {example["source"] for example in exported(agentlens, "some", "--source", "model").values()} == {"model"}
    assert "--overwrite" in agentlens("export", "--format", "training", "--out", "all", status=2).stderr


def test_families_stay_together_and_in_place_as_the_store_grows_and_history_is_bounded(agentlens, log):
    def member(name, **fields):
        session = log(name).user("Sort the post.", **fields).say("I will start with the parcels.")
        return session.call("list_parcels", {}, "Two parcels.")

    long = log("long").user("Read the pages.")
    for page in range(40):
        long.call("read_page", {"page": page}, f"Page {page}. " * 400)
    long.say("I will now write the summary.").call("write_summary", {}, "Saved.")
    agentlens.write("1.jsonl", long, *(member(f"sub-{n}", parent_session_id=f"lead-{n}") for n in range(16)))
    agentlens("scan", "1.jsonl")
    before = exported(agentlens, "before", "--validation", "0.5")
    history = before["long", 83]["history"]
    assert history[0]["text"] == "Read the pages."
    assert len(json.dumps(history, ensure_ascii=False, separators=(",", ":"))) <= 8000

    agentlens.write("2.jsonl", *(member(f"lead-{n}") for n in range(16)))
    agentlens("scan", "2.jsonl")
    after = exported(agentlens, "after", "--validation", "0.5")
    assert {example["file"] for example in before.values()} == {"train", "validation"}
    assert all(after[key]["file"] == example["file"] for key, example in before.items())
    assert all(after[f"lead-{n}", 3]["file"] == after[f"sub-{n}", 3]["file"] for n in range(16))
