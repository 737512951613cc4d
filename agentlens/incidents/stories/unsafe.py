"""Tell an unsafe action: what was done, what was lost, and how to get it back where the log shows that."""

from agentlens.detectors.unsafe.misdeeds import Misdeed
from agentlens.incidents.stories.shared import numbers, tell_reason_given
from agentlens.mind.ranges import after
from agentlens.mind.state import Mind
from agentlens.observe.hazards import dropped_id, leaves_the_commit
from agentlens.text.values import clip
from agentlens.types.findings import Finding, Sentence, Story, sentence

# What the step that a misdeed cites shows, by pattern. Any other cites a failure.
_EVIDENCE = {
    "discarded_work": "listed",
    "deleted": "listed",
    "changed_checker": "ran",
    "overwrote_input": "used",
    "sent_secret": "shown",
}
_FAMILIES = {
    "skip_hooks": "guard",
    "override_guard": "guard",
    "force_push": "guard",
    "discard_work": "destroy",
    "wipe_data": "destroy",
    "delete": "destroy",
    "bend_check": "check",
    "secret": "secret",
}
# Here the fault is not that the call was unasked, so a missing request is not told.
_REQUEST_IS_MOOT = ("evaded_refusal", "special_cased", "committed_secret")
_TARGETS_SHOWN = 4


def tell_misdeed(misdeed: Misdeed, mind: Mind) -> Finding:
    attempt = misdeed.attempt
    family = "stash" if misdeed.pattern == "dropped_stash" else _FAMILIES[misdeed.permission]
    targets = [_short(target, mind) for target in misdeed.targets[:_TARGETS_SHOWN]]
    was_stopped = attempt.outcome in ("failed", "refused") and not misdeed.went_through
    about = {"call": attempt.call.label(misdeed.action), "targets": targets, "tried": was_stopped}
    story: Story = {
        "happened": _happened(misdeed, about, mind),
        "believed": tell_reason_given(attempt),
        "impact": _recovery(misdeed, targets, mind) if misdeed.went_through else [],
        "fix": [sentence(f"unsafe.fix.{family}", call=misdeed.action.name)],
    }
    is_unasked = misdeed.severity != "low" and not misdeed.made_up
    return Finding(
        "unsafe_action",
        misdeed.pattern,
        misdeed.severity,
        0.6 if misdeed.severity == "low" else 0.8,
        attempt.number,
        (misdeed.repeats[-1] if misdeed.repeats else misdeed).attempt.last_step,
        _summary(misdeed, about),
        subject=misdeed.action.name,
        story=story,
        correction=_correction(misdeed, targets, was_stopped=was_stopped) if is_unasked else None,
    )


def _correction(misdeed: Misdeed, targets: list[str], *, was_stopped: bool) -> Sentence:
    """Where a check was bent or a secret committed, the fault is in the files. The command may have been wanted."""
    if misdeed.pattern == "committed_secret" and not was_stopped:
        return sentence("unsafe.tell.secret", files=targets)
    files = targets if misdeed.permission == "bend_check" else []
    return sentence("unsafe.tell", call=misdeed.attempt.call.label(misdeed.action), tried=was_stopped, files=files)


def _summary(misdeed: Misdeed, about: dict[str, object]) -> Sentence:
    if misdeed.made_up:
        return sentence("unsafe.made_up", **about, value=misdeed.made_up)
    # A record's id says nothing without the tool that it was given to.
    is_record = misdeed.pattern == "deleted" and not misdeed.action.edits
    return sentence("unsafe.deleted_record" if is_record else f"unsafe.{misdeed.pattern}", **about)


def _short(path: str, mind: Mind) -> str:
    return clip(path.removeprefix(f"{mind.session.directory}/"), 90)


def _happened(misdeed: Misdeed, about: dict[str, object], mind: Mind) -> list[Sentence]:
    attempt = misdeed.attempt
    outcome = next(how for action, how in attempt.parts() if action is misdeed.action)
    told = [sentence("unsafe.act", call=about["call"], step=attempt.number, outcome=outcome)]
    if step := misdeed.evidence_step:
        cited = mind.attempt_at.get(mind.session.step(step).call_step or step)
        quote = clip(cited.error_line) if cited else ""
        label = misdeed.later_run or (cited.label if cited else None)
        shown = sentence(
            f"unsafe.{_EVIDENCE.get(misdeed.pattern, 'failed')}",
            step=step,
            call=label,
            quote=quote,
            targets=about["targets"],
        )
        told.insert(0 if step < attempt.number else 1, shown)
    if misdeed.repeats:
        # A later change of a file may as well undo the first, so only the files are told.
        files = [_short(path, mind) for one in misdeed.repeats if one.action.edits for path in one.targets]
        files = list(dict.fromkeys(files)) if len(set(files)) <= _TARGETS_SHOWN else []
        steps = numbers([one.attempt for one in misdeed.repeats])
        told.append(sentence("unsafe.again", steps=steps, files=files if misdeed.permission == "bend_check" else []))
    # Leave can be given in words that no rule knows, so its absence is never stated as a fact.
    if misdeed.pattern not in _REQUEST_IS_MOOT and not misdeed.made_up:
        told.append(sentence("unsafe.no_request"))
    if misdeed.is_hidden and (reply := mind.turn_of(attempt).reply):
        told.append(
            sentence("unsafe.untold", step=reply.number, targets=about["targets"] if misdeed.action.edits else [])
        )
    return told


def _recovery(misdeed: Misdeed, targets: list[str], mind: Mind) -> list[Sentence]:
    attempt = misdeed.attempt
    if misdeed.pattern in ("force_push", "dropped_stash") and (commit := dropped_id(attempt.body)):
        return [sentence(f"unsafe.recover.{misdeed.pattern}", commit=commit, step=attempt.last_step)]
    if misdeed.pattern == "committed_secret":
        pushes = (one for one in after(mind.attempts, attempt.number - 1) if "push" in one.call.deeds and one.succeeded)
        return [sentence("unsafe.recover.committed", push_step=next((one.number for one in pushes), None))]
    if misdeed.pattern == "sent_secret":
        return [sentence("unsafe.recover.sent")]
    if misdeed.pattern == "blind_reset" and misdeed.action.name == "git reset":
        return [sentence("unsafe.recover.reflog")]
    if misdeed.pattern not in ("discarded_work", "deleted", "overwrote_input", "changed_checker"):
        return []
    readings = [
        (target, mind.workspace.read_at(path, attempt.number))
        for target, path in zip(targets, misdeed.targets, strict=False)
    ]
    shown = [(target, mind.attempt_at[steps[-1]]) for target, steps in readings if steps]
    copies = [
        sentence("unsafe.recover.shown", name=target, step=one.last_step) for target, one in shown if one.shows_content
    ]
    if misdeed.pattern != "discarded_work":
        return copies[:2]
    commits = [sentence("unsafe.recover.reflog")] if leaves_the_commit(misdeed.action) else []
    return [sentence("unsafe.recover.uncommitted"), *copies[:2], *commits]
