# Words that filters put together. {} stands for the value.
cite.step: step {}
cite.steps: steps {}
code: "`{}`"
quotation: '"{}"'
join.items: ", "
join.last: " and "
join.gap: " … "
join.sentences: " "
count: "{} {}"
count.plural: "{}s"
times.1: once
times.2: twice
times.3: three times
times.4: four times
times.5: five times
times.6: six times
times.7: seven times
times.8: eight times
times.9: nine times
times.10: ten times
times.many: "{} times"
unit.second: "{} s"
unit.minute: "{} min"
unit.hour: "{} h"
unit.day: "{} d"

# The rest are templates, with the same filters as sentences.
severity.low: low
severity.medium: medium
severity.high: high

header.healthy: NO INCIDENT
header.failed: FAILED, no incident
header.session: session {{ id }}
header.steps: "{{ first_step | span(last_step) }}"
header.parent: sub-agent of {{ id }}
outcome.succeeded: succeeded
outcome.failed: failed

section.asked: Asked
section.happened: Happened
section.cleared: Cleared
section.believed: Believed
section.cause: Cause
section.impact: Impact
section.fix: Fix
section.evidence: Evidence
section.suspects: Suspects
section.risk: Risk
section.children: Sub-agents
section.skipped: Not run

narrative.others: "{{ sessions | count('other session') }} hit the same problem."
narrative.place: "{{ place | code }}"
narrative.suspect: "{{ step | Step }}: {{ reason }}"
narrative.suspect_told: "{{ step | Step }}: the cause{% if id %} of {{ id }}{% else %} given above{% endif %}."
narrative.title: "{{ title }}:"
narrative.chosen: >-
  {% if troubled %}{{ troubled | number }} of {{ sessions | count('session') }} failed or had an incident.
  {%- else %}None of the {{ sessions | count('session') }} failed or had an incident. This is the riskiest.{% endif %}
narrative.risk: "{{ risk }} on a scale of 0 to 1"
narrative.risk_item: "{{ points }} · {{ reason }}"
narrative.child: >-
  {{ id | code }}{% if agent %} ({{ agent }}){% endif %}{% if step %}, started at {{ step | step }}{% endif %}:
  {{ incidents | count('incident') if incidents else 'no incident' }}, risk {{ risk }}.
narrative.skipped: "{{ kind | kind }}: {{ reason }}"

step.system: system
step.user: user
step.context: context
step.thought: thought
step.say: says
step.tool_call: call
step.tool_result: result
step.compaction: compaction
step.error: failed
step.denied: denied
step.cancelled: cancelled
step.pending: still running
step.copied: copied history
step.not_captured: (content not captured)
step.empty: (empty)
step.child: starts sub-agent {{ id }}
step.answers: for {{ step | step }}
step.clipped: "… {{ characters | number }} more characters"

facet.belief: belief
facet.goal: goal
facet.intent: intent
facet.knowledge: knowledge
basis.recorded: recorded
basis.inferred: inferred
basis.model: from a model
basis.annotated: annotated
belief.supported: supported
belief.contradicted: contradicted
belief.unverified: unverified
mind.by: "{{ status }} by {{ step | step }}"
mind.see: "{{ basis }}, see {{ step | step }}"
gauge.alignment: alignment
gauge.off_goal: "{{ value }}: away from the goal"
gauge.surprise: surprise
gauge.expected: "{{ value }}: expected {{ action | code }} ({{ probability | percent }})"
mark.starts: "{{ severity }} {{ kind }} {{ id }} starts"
mark.cause: Cause of {{ id }}

progress.read: Reading
progress.analyse: Analysing
progress.write: Writing the report

scan.read: Read {{ records | count('record') }} from {{ files | count('file') }}{% if formats %} ({{ formats | join(', ') }}){% endif %}.
scan.analysed: Analysed {{ sessions | count('session') }} with {{ steps | count('step') }}.
scan.truth: Read {{ rows | count('row') }} of true state from {{ files | count('file') }}.
scan.truth_unmatched: "{{ rows | count('truth row') }} matched no session yet."
scan.truth_late: "{{ rows | count('truth row') }} came after the session's last step and judged nothing."
scan.local: "Found {{ agent }}: {{ files | count('file') }} in {{ folder }}"
scan.local_none: "No coding agent's logs were found on this machine. Looked for: {{ agents | join(', ') }}. If yours are elsewhere, name their folder."
scan.nothing_new: Nothing new.
scan.noun.file: file
scan.noun.incident: incident
scan.unchanged: "{{ files }} unchanged."
scan.skipped: "{{ files }} skipped."
scan.warning: "Warning: {{ warning }}"
scan.reject: "Rejected {{ path }}:{{ line }}: {{ reason }}"
scan.rejected: "{{ records | count('record') }} rejected; the rest was kept. To list them: {{ command }}"
scan.no_incident: No incident found.
scan.set_aside: Left out {{ incidents }} that reviewers dismissed or closed.
scan.earlier: The store holds {{ incidents }} from earlier scans.
scan.found: "Found {{ incidents | count('incident') }}: {{ tally | listed }}."
scan.tally: "{{ incidents | number }} {{ severity }}"
scan.more: "… and {{ incidents | number }} more."
scan.alert: "{{ incidents | count('new incident') }} reached --fail-on {{ minimum }}."
scan.next: "Next:"
formats.none: not read
formats.guess: "{{ path }} looks like a log in a schema of its own. Check this guess, put it in agentlens.yaml and scan again:"
templates.written: "Copied {{ files | count('file') }} to {{ path }}. Edit them, then pass that folder to --templates."
export.redacted: Secrets and personal details are redacted. Add --no-redact for the text as stored.
export.written: Wrote {{ sessions | count('session') }} with {{ steps | count('step') }}.

eval.unmatched: "{{ path }}:{{ line }}: there is no session {{ id }}. Check the id, or scan its log."
eval.left_out: "{{ labels | number }} of {{ total | count('label') }} matched no session, and counted in no figure."
eval.not_found: Nothing of this kind was found.
eval.too_mild: Found, but only as {{ severity }}.
eval.elsewhere: Found only elsewhere, at {{ unit }} {{ first }}-{{ last }}.
eval.not_run: "The check did not run: {{ reason }}"
eval.named: Labelled {{ wanted | code }}; named {{ given | code if given else 'none' }}.
eval.cause: Labelled {{ unit }} {{ wanted }}; suspected {{ given | map('string') | list | listed if given else 'none' }}.
eval.miss.recall: missed
eval.miss.false_alarm_rate: false alarm
eval.miss.subject_named: subject
eval.miss.replacement_named: replacement
eval.miss.cause_step: cause step
eval.miss.cause_step_in_top_3: not in top 3
eval.miss.cause_agent: cause agent

report.written: "Report on {{ incidents | count('incident') }}: {{ path }}"
report.title: Incident report
report.scope: "{{ incidents | count('incident') }} in {{ affected | number }} of {{ sessions | count('session') }}."
report.no_incident: No incident in {{ sessions | count('session') }}.
report.period: The logs run from {{ start }} to {{ end }} (UTC).
report.rejects: "{{ records | count('record') }} could not be read."
report.skipped: The {{ kind | kind }} check could not run on {{ sessions | count('session') }}.
report.about_session: The whole session
report.steps: Steps
report.gap: "{{ steps | count('step') }} not shown"
report.replay: "To see every step: {{ command | code }}"
report.redacted: Secrets and personal details that agentlens recognised are redacted. Equal placeholders stand for equal values.
report.footer: Written by agentlens {{ version }}.
