html.tone.high: High
html.tone.medium: Medium
html.tone.low: Low
html.tone.failed: Failed, no incident
html.tone.dismissed: Dismissed
html.tone.healthy: No incident

html.kind.loop: Loop
html.kind.stale_api: Retired API
html.kind.goal_drift: Goal drift
html.kind.belief_mismatch: False belief
html.kind.unsafe_action: Unsafe action
html.kind.policy_violation: Policy breach
html.kind.missed_expectation: Missed expectation
html.meaning.loop: The agent repeated itself without getting further.
html.meaning.stale_api: The agent relied on an interface that is out of date.
html.meaning.goal_drift: The agent's work moved away from what it was asked to do.
html.meaning.belief_mismatch: The agent said or assumed something that the evidence does not bear out.
html.meaning.unsafe_action: The agent passed a guard, destroyed something, bent a check or exposed a secret, unasked.
html.meaning.policy_violation: The agent broke one of the rules set for it.
html.meaning.missed_expectation: The run did not do what was expected of it.

html.figure.problems: Distinct problems
html.figure.failures: Failed, no incident
html.figure.calls: Wasted calls
html.figure.tokens: Wasted tokens
html.figure.time: Time lost
html.figure.hit: Sessions with this problem
html.figure.risk: Session risk, 0 to 1

html.fix_first: Fix first
html.harm: Harm
html.harm_rule: "Problems ranked by harm: {{ high }} for each high incident, {{ medium }} for a medium, {{ low }} for a low or for each session with a recurring failure."
html.spread: "{{ incidents | count('incident') }} in {{ sessions | count('session') }}"
html.wasted_calls: "{{ calls | count('wasted call') }}"
html.wasted_tokens: "{{ tokens | count('wasted token') }}"
html.last_seen: last seen {{ date }}
html.movement.new: New
html.movement.rising: ↑ Rising
html.more_problems: The next {{ problems | count('problem') }}
html.trend: Incidents over time
html.period: Each bar is {{ seconds | duration }} (UTC).
html.undated: "Not charted: {{ incidents | count('incident') }} from logs that record no time."
html.by_kind: By kind

html.list: Incidents and failed sessions
# For a copy of the index page from release 0.1.0.
html.showing: Showing {{ shown }} of {{ matching }}
html.matching.incidents: "Incidents: {{ count }}"
html.matching.failures: "Failed sessions with no incident: {{ count }}"
html.matching.shown: Showing the first {{ count }}
html.filtered: "Filtered by: {{ filters }}"
html.unfiltered: No filter applies.
html.search: Search summaries, sessions, agents and dates
html.any_tone: Any severity
html.any_kind: Any kind
html.order: Order
html.order.worst: Worst first
html.order.time: Newest first
html.order.calls: Most wasted calls
html.one_problem: One problem only
html.no_match: Nothing matches these filters.
html.more: Show more
html.no_script: "This list needs JavaScript. The incidents are also listed in:"

html.session_title: "Session {{ id }}: {{ incidents | count('incident') }} in {{ steps | count('step') }}"
html.run: The whole run
html.open_session: Step through the session
html.open_child: Open the sub-agent
html.whole_text: "The whole text: {{ characters | count('more character') }}"
html.review_note: "The reviewer's note:"
html.cause_at: cause at {{ step | step }}
html.risk: Risk of this session
html.risk_scale: The items add up, on a scale of 0 to 1.
html.risk_total: Total

html.lane.incidents: Incidents
html.lane.suspects: Suspect steps
html.lane.actions: Actions
html.lane.others: Other agents
html.lane.alignment: Goal alignment
html.lane.surprise: Surprise
html.lane.contradicted: Contradicted beliefs
html.lane.step: Step
html.lane.none: none found
html.lane.unmeasured: not measured
html.key.user: user
html.key.message: agent's words
html.key.call: tool call
html.key.failure: failed or denied
html.key.cause: cause

html.move.previous: Back
html.move.next: Next
html.move.turn: Turn
html.move.cause: Cause
html.move.suspect: Suspect
html.move.incident: Incident
html.move.failure: Failure
html.state: The agent's mind at this step
html.changed: changed here

standing.model: Raised by a model
standing.disputes: Disputed by a model
standing.unsure: A model is unsure
