# The debugger.
replay.incidents: "{{ incidents | count('incident') if incidents else 'no incident' }}"
replay.mind: "Mind{% if agent %} of {{ agent }}{% endif %} at {{ step | step }}"
replay.changed: changed
replay.since: since {{ step | step }}
replay.nothing_yet: nothing so far
replay.believed: Believed
replay.true: What was true
replay.truth: "{{ evidence }}"
replay.true_state: Recorded true state
replay.suspect: Suspect step
replay.rounds: "{{ rounds | count('round') }}"
replay.identical: identical
replay.only_words: only the words varied
replay.nothing_varied: Nothing varied.
replay.same_calls: The calls did not vary.
replay.first_round: "First round:"
replay.more: "{{ count | number }} more"
replay.open_file: The open file was {{ file | code }}
replay.explanation: Explanation
replay.keys: Keys and signs
replay.close: Esc closes
replay.ask.search: Search the steps for…
replay.ask.step: Go to step number…

replay.no_incident: This session has no incident.
replay.no_cause: This session has no incident and no suspect step.
replay.no_evidence: No step supports or contradicts the belief held here.
replay.no_contradiction: No belief in this session was contradicted.
replay.no_match: No step holds {{ wanted | quote }}.
replay.no_step: Give a step from 1 to {{ last }}.
replay.no_steps: Session {{ id }} has no steps to replay.
replay.no_sub_agent: This session started no sub-agent.
replay.no_turn: This session has no turns.
replay.no_parent: This session is not a sub-agent.

replay.key.help: help
replay.key.incident: incident
replay.key.turn: turn
replay.key.outline: outline
replay.key.cause: cause
replay.key.evidence: evidence
replay.key.explain: explain
replay.key.search: search
replay.key.quit: quit

replay.help.step: Previous or next step
replay.help.page: A page up or down; the first or last step
replay.help.open: Open the fold, the sub-agent or the whole text
replay.help.fold: Open or close this fold; all folds
replay.help.turn: Next or previous turn; the outline of all turns
replay.help.incident: Next or previous incident
replay.help.cause: The incident's cause, or the next suspect step
replay.help.evidence: The evidence for or against the belief
replay.help.contradiction: Next or previous contradicted belief
replay.help.search: Search; next or previous match
replay.help.go_to: Go to a step by its number
replay.help.sub_agent: Enter a sub-agent; up to the parent
replay.help.back: Back to where the last jump began
replay.help.explain: Explain the incident, with its fix
replay.help.text: The step's whole text; the whole mind
replay.help.scroll: Scroll the mind; scroll the step's text
replay.help.quit: Quit
replay.help.signs: Part of an incident; its cause
replay.help.statuses: Contradicted, supported, unverified
replay.help.changes: Changed at the selected step
replay.help.folds: Five rounds folded; starts a sub-agent
