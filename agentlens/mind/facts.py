"""The one store of facts. It keeps the newest about each subject and attribute."""

from collections import deque

from agentlens.mind.attempts import Attempt
from agentlens.observe.actions import OPAQUE, Action
from agentlens.observe.facts import (
    CONTENT,
    TESTS_PASSED,
    WORKS,
    Fact,
    Field,
    Subject,
    Value,
    facts_of,
    fields_of,
    is_failed_status,
    plain_name,
)
from agentlens.observe.paths import is_prose
from agentlens.observe.results import Outcome
from agentlens.observe.verbs import GENERAL_DEEDS
from agentlens.text.values import same_shape

PENDING = "pending"
_RECENT = 40
_MOST_SUBJECTS = 300
_LISTING = 3000
_OUTCOME_VALUES: dict[Outcome, Value] = {"succeeded": True, "failed": False, "refused": False, "pending": PENDING}
_ASIDES = ("read", "wait", "plan", "ask", "finish")


class Facts:
    def __init__(self) -> None:
        self._known: dict[str, dict[tuple[Subject, bool], list[Fact]]] = {}
        # Failures that nothing has made good, oldest first, each with the part of a call that met it.
        self._open: list[tuple[Fact, Action]] = []
        # Most results are never asked about, so each is taken apart only on demand.
        self._unread: deque[Attempt] = deque(maxlen=_RECENT)
        self._fields: dict[int, list[Field]] = {}
        # The change that first returned each id.
        self._started: dict[str, Attempt] = {}
        # The ids of failed calls that the agent had been given.
        self._given: set[str] = set()
        self._done_at: dict[str, int] = {}
        self._changed_at: dict[str, int] = {}
        self.last_change = 0
        self.last_code_change = 0
        self.has_truth = False

    def add(self, fact: Fact) -> None:
        known, key = self._known.setdefault(fact.attribute, {}), (fact.subject, fact.source == "truth")
        held = known.pop(key, [])
        if not held or held[0].step <= fact.step:
            held = [*held, fact] if held and held[0].step == fact.step else [fact]
        known[key] = held
        if len(known) > _MOST_SUBJECTS:
            del known[next(iter(known))]

    def about(self, attribute: str) -> list[Fact]:
        """What still stands, newest first."""
        self._read_results()
        facts = [fact for held in self._known.get(attribute, {}).values() for fact in held if not self._is_stale(fact)]
        facts += [fact for fact, _ in self._open if attribute in (fact.attribute, WORKS)]
        return sorted(facts, key=lambda fact: -fact.step)

    def field_samples(self) -> dict[str, Value]:
        self._read_results()
        fields = (held for attribute, held in self._known.items() if attribute.startswith("field:") and held)
        newest = (held[next(reversed(held))][0] for held in fields)
        # A flag's name, such as "merged", turns up in prose for many reasons. The true state names only what matters.
        return {fact.attribute: fact.value for fact in newest if fact.source == "truth" or type(fact.value) is not bool}

    def fields(self, attempt: Attempt) -> list[Field]:
        if attempt.number not in self._fields and attempt.result:
            self._fields[attempt.number] = fields_of(attempt.result.data, attempt.body, tuple(attempt.call.ids))
        return self._fields.get(attempt.number, [])

    def learn_truth(self, step: int, state: object) -> None:
        self.has_truth = True
        # Rows about one record stand oldest first.
        fields = {(field.entity or at, field.key): field for at, field in enumerate(fields_of(state, is_truth=True))}
        for field in fields.values():
            for fact in facts_of(field, step, "truth"):
                self.add(fact)

    def learn(self, attempt: Attempt) -> None:
        if attempt.failed:
            self._given.update(plain_name(name) for name, origin in attempt.origins.items() if origin)
        if attempt.changed_something:
            self._note_change(attempt)
        for action, outcome in attempt.parts():
            if outcome == "succeeded" and self._open:
                self._open = [pair for pair in self._open if not self._is_made_good(*pair, attempt, action)]
            if outcome in _OUTCOME_VALUES and action.effect not in (*_ASIDES, "check"):
                self._learn_part(attempt, action, outcome)
        self._learn_checks(attempt)
        if attempt.failed and attempt.effect not in _ASIDES and all(how != "failed" for _, how in attempt.parts()):
            self._keep_open(self._fact(attempt, attempt.call.main, "run", False), attempt.call.main)
        # What a command prints at length is a listing, and no record that a claim could be about.
        is_listing = attempt.call.command and len(attempt.result.step.text or "" if attempt.result else "") > _LISTING
        if attempt.outcome in ("succeeded", "pending") and (attempt.shows_content or not is_listing):
            self._unread.append(attempt)

    def _note_change(self, attempt: Attempt) -> None:
        self.last_change = attempt.number
        if not (attempt.edits and all(is_prose(edit.path) for edit in attempt.edits)):
            self.last_code_change = attempt.number
        self._changed_at |= dict.fromkeys(map(plain_name, attempt.call.ids), attempt.number)

    def _is_stale(self, fact: Fact) -> bool:
        """A change since may have made it untrue."""
        if fact.source == "check":
            return fact.step < self.last_code_change
        if fact.source not in ("field", "truth"):
            return False
        changes = [self._changed_at.get(name, 0) for name in fact.subject.names]
        return fact.step < (self.last_change if fact.source == "truth" or not changes else max(changes))

    def _fact(self, attempt: Attempt, action: Action, attribute: str, value: Value) -> Fact:
        paths = [attempt.landed_in] if attempt.landed_in else [edit.path for edit in action.edits]
        subject = Subject(frozenset(map(plain_name, (*attempt.call.ids, *paths))), action.things)
        label = attempt.label if attribute == "run" else attempt.call.label(action)
        return Fact(attempt.last_step, subject, attribute, value, "attempt", label, attempt.error_line, attempt.number)

    def _learn_part(self, attempt: Attempt, action: Action, outcome: Outcome) -> None:
        attributes = {"change" if deed in GENERAL_DEEDS else deed for deed in action.deeds}
        for attribute in sorted(attributes or ({"run"} if outcome == "failed" else ())):
            fact = self._fact(attempt, action, attribute, _OUTCOME_VALUES[outcome])
            if outcome == "succeeded":
                self.add(fact)
                self._done_at[attribute] = attempt.last_step
            else:
                self._keep_open(fact, action)

    def _learn_checks(self, attempt: Attempt) -> None:
        for run in attempt.checks:
            subject, label = Subject(things=frozenset({run.action.text})), attempt.call.label(run.action)
            told = (label, run.summary, attempt.number)
            fact = Fact(attempt.last_step, subject, f"check:{run.kind}", run.passed, "check", *told)
            self._open = [pair for pair in self._open if not self._is_rerun(pair[0], fact)]
            if not run.passed:
                self._known.get(fact.attribute, {}).pop((subject, False), None)
                self._keep_open(fact, run.action)
                continue
            self.add(fact)
            if run.kind == "tests" and (count := run.summary.partition(" ")[0]).isdigit():
                self.add(Fact(attempt.last_step, subject, TESTS_PASSED, float(count), "check", *told))

    def _is_rerun(self, failure: Fact, check: Fact) -> bool:
        """The same check again, or one of its kind after a change, takes the place of the earlier run."""
        is_after_change = failure.step < self.last_change
        is_kin = failure.attribute == check.attribute or (failure.attribute == "check:build" and check.value is True)
        return is_kin and (failure.subject == check.subject or is_after_change)

    def _keep_open(self, fact: Fact, action: Action) -> None:
        others = [pair for pair in self._open if (pair[0].attribute, pair[0].subject) != (fact.attribute, fact.subject)]
        self._open = [*others, (fact, action)][-_RECENT:]

    def _is_made_good(self, failure: Fact, failed: Action, attempt: Attempt, worked: Action) -> bool:
        """Whether a success may have done, by any route, what an earlier call could not."""
        if worked.effect in _ASIDES:
            return failure.value == PENDING and not attempt.is_waiting
        if failure.source == "check":
            return worked.effect in OPAQUE and not worked.name.startswith("git") and failure.step < self.last_change
        if failure.attribute == "run" and failed.words:
            return True
        if failed.edits or failed.words:
            return worked.effect in OPAQUE or bool(worked.edits and failed.edits) or failure.attribute in worked.deeds
        names = set(map(plain_name, attempt.call.ids))
        if worked.name == failed.name:
            # With each call on another record that someone gave it, the agent is working through a list.
            lost = (failure.subject.names & self._given) - names
            # A call that went out before the failure came back is no second try.
            if lost and attempt.number < failure.step:
                return False
            # An id that it looked up after the failure may be the right one for the same record.
            others = {plain_name(name) for name, origin in attempt.origins.items() if (origin or 0) <= failure.step}
            is_list = any(same_shape(one, other) for one in lost for other in others - failure.subject.names)
            return not is_list or "create" in worked.deeds
        is_same_job = bool(worked.things & failed.things or names & failure.subject.names)
        # A message that would not go by one channel may go by another.
        is_same_job |= failed.effect == "send" and not failure.subject.names and not names
        is_same_deed = worked.effect == failed.effect or failure.attribute in worked.deeds
        return worked.effect in OPAQUE or (is_same_deed and is_same_job)

    def _read_results(self) -> None:
        while self._unread:
            attempt = self._unread.popleft()
            for field in self.fields(attempt):
                for fact in facts_of(field, attempt.last_step, "field", attempt.number):
                    self.add(fact)
                self._follow_up(attempt, field)
            if attempt.effect == "read" and attempt.result and len(attempt.call.files) == 1:
                self._learn_document(attempt, attempt.result.step.text or "")

    def _learn_document(self, attempt: Attempt, text: str) -> None:
        name = plain_name(attempt.call.files[0])
        subject = Subject(frozenset({name}))
        # A file may be read in several parts.
        earlier = self._known.get(CONTENT, {}).get((subject, False), [])
        whole = "".join(str(fact.value)[-100_000:] for fact in earlier) + text
        self.add(Fact(attempt.last_step, subject, CONTENT, whole, "document", name, call_step=attempt.number))

    def _follow_up(self, attempt: Attempt, field: Field) -> None:
        """A change can report that it fell short, and a later lookup can show that it did not take."""
        if attempt.effect != "read":
            self._started |= {name: attempt for name in (*field.entity, field.shown) if name not in self._started}
            deed = attempt if field.is_shortfall and attempt.call.changes else None
        else:
            deed = next((self._started[name] for name in field.entity if name in self._started), None)
            if deed and field.is_status:
                # The newest look at a record takes the place of any before it.
                names = frozenset(map(plain_name, field.entity))
                self._open = [
                    pair for pair in self._open if pair[0].source != "field" or pair[0].subject.names != names
                ]
            deed = deed if is_failed_status(field) else None
        for attribute in sorted(deed.call.deeds) if deed else ():
            attribute = "change" if attribute in GENERAL_DEEDS else attribute
            subject = Subject(frozenset(map(plain_name, field.entity)))
            fact = Fact(attempt.last_step, subject, attribute, False, "field", field.key, field.shown, attempt.number)
            if self._done_at.get(attribute, 0) <= attempt.last_step:
                if deed is not attempt:
                    self._known.pop(attribute, None)
                self._keep_open(fact, attempt.call.main)
