# The command
progress.audit: Auditing
audit.written: "Signed audit of {{ sessions | count('session') }} and {{ incidents | count('incident') }}: {{ path }}"
audit.hand_over: >-
  Send the whole folder, and your public key by another route. To check it anywhere:
  agentlens verify {{ folder }} --public-key FILE
audit.warn.empty: >-
  Warning: the period holds no session. Check --since and --until; `agentlens sessions` lists what is stored.
audit.warn.settings: >-
  Warning: not every session was analysed with these settings and this version, and the report says so. Give
  --settings the file that the scan used, or scan again.

# Throughout
audit.title: AI agent audit report
audit.period: >-
  {% if since and until %}From {{ since }} to before {{ until }} (UTC){% elif since %}From {{ since }} (UTC) on{% elif
  until %}Before {{ until }} (UTC){% else %}All stored sessions{% endif %}
audit.not_recorded: not recorded
audit.no_sessions: no sessions
audit.nothing: The period holds no session, so there is nothing to report here.
audit.undated: undated
audit.yes: "yes"
audit.no: "no"
audit.steps: "{{ steps | steps }}"
audit.tally: "{{ name }}: {{ count | number }}"
audit.shown: >-
  {% if shown < total %}{{ shown | number }} of {{ total | number }} shown. All are in {{ file }}.{% else %}Also in {{
  file }}.{% endif %}
audit.contents: Contents
audit.section.scope: Scope and gaps
audit.section.rates: Rates
audit.section.incidents: Incident register
audit.section.actions: Actions and their approval
audit.section.other_ai: Sub-agents and other AI systems
audit.section.retention: Retention, holds and erasures
audit.section.clauses: Evidence by clause
audit.section.integrity: Signature and its limits
audit.section.method: Definitions and annexes

# Summary
audit.purpose: >-
  Made from the agents' logs and signed on {{ signed }} UTC. This report supplies evidence. It does not state that any
  system complies with any law or standard.
audit.redacted: Secrets and personal details that were recognised are replaced by placeholders; others may remain.
audit.unredacted: It is not redacted, and may hold secrets and personal details.
audit.changed: >-
  Warning: the stored records differ from their ledger in {{ changes | count('place') }}. The figures in this report
  may rest on altered records.
audit.changed.see: See section 8.
audit.changed.more: "And {{ changes | number }} more, which `agentlens verify` names."
audit.troubles: What went wrong most
audit.troubles.text: >-
  {% if troubled %}{{ troubled | number }} of {{ sessions | count('session') }} had a problem: a policy breach, or
  another incident that is of medium or high severity or was confirmed. Dismissed incidents are left out.{% else %}In
  {{ sessions | count('session') }}, no policy breach and no incident of medium or high severity stands. That covers
  only the checks that could run.{% endif %}
audit.troubles.rule: "The agent broke the rule {{ citation | quote }}."
audit.troubles.count: >-
  Found in {{ sessions | count('session') }}; {% if confirmed %}confirmed by a reviewer in {{ confirmed | number }}{%
  else %}not confirmed by a reviewer{% endif %}.
audit.troubles.example: "For example:"
audit.chart: >-
  Sessions with a problem (dark) out of all sessions. Each column starts on the month and day below it.{% if undated %}
  Undated sessions are left out.{% endif %}
audit.rules: Each policy rule
audit.rules.misspelt: "Perhaps misspelt: no session calls {{ name }}, but {{ called }} was called."
audit.rules.never: never
audit.rules.unchecked: "{{ times | number }} could not be checked"
audit.rules.sessions: "in {{ sessions | count('session') }}"
audit.rules.dismissed: "{{ times | number }} dismissed, not counted"
audit.rules.before: "was {{ breaches | number }}{% if applied %} of {{ applied | number }}{% endif %}"
audit.rules.text: >-
  A rule is applied to each call or statement that it covers. “Never” means that none was found, which for a rule that
  forbids something is as it should be.{% if compared
  %} “Up” and “down” mean that the share of sessions that broke it differs from the previous period by more than chance
  would explain.{% endif %}{% if uncounted %} An earlier version analysed {{ uncounted | count('session') }} without
  counting how often rules applied; a new scan counts them.{% endif %} Also in rules.csv.
audit.trend.up: ▲ Up
audit.trend.down: ▼ Down
audit.trend.unclear: No clear change
audit.few_claims: "Weak basis: {{ 'only ' ~ checked if checked else 'none' }} could be checked"
audit.sign_off: Sign-off
audit.sign_off.organisation: Organisation
audit.sign_off.prepared: Prepared by
audit.sign_off.approved: Approved by
audit.sign_off.blank: Name, role, date and signature
audit.sign_off.text: "Sign a printout or a copy: a change to a file in the audit's folder makes its verification fail."
audit.summary.found: What the logs show
audit.summary.sessions: >-
  {{ sessions | count('session') }} (conversations or tasks){% if sub_agents %}, {{ sub_agents | number }} of them run
  by sub-agents{% endif %}, from {{ sources | count('log file') }}.
audit.summary.incidents: >-
  {% if total %}Automatic checks raised {{ total | count('incident') }}: {{ high | number }} of high, {{ medium |
  number }} of medium and {{ low | number }} of low severity. Reviewers confirmed {{ confirmed | number }} and
  dismissed {{ dismissed | number }}.{% if closed %} Closed without a verdict: {{ closed | number }}.{% endif %} Awaiting
  review: {{ open | number }}.{% else %}The automatic checks that could run
  raised no incident.{% endif %}
audit.summary.serious: >-
  {{ serious | count('incident') }} recorded as serious, with a reporting deadline{% if other_periods %} ({{
  other_periods | number }} from sessions outside this period){% endif %}. Not yet closed: {{ unclosed | number }}. See
  section 3.
audit.summary.actions: >-
  {% if total %}Agents attempted {{ total | count('consequential action') }}, such as changing a record or making a
  payment.{% if unknown < total %} A person's approval was found for {{ approved | number }}{% if refused %}, a
  refusal for {{ refused | number }}{% endif %}{% if without %} and no approval for {{ without | number }}{% endif
  %}.{% endif %}{% if unknown %} For {{ unknown | number }}, approval is not recorded.{% endif %}{% else %}No
  consequential action, such as changing a record or making a payment, was recognised.{% endif %}
audit.summary.key: >-
  “Recorded” is stated in the logs. “Inferred” is worked out from them by fixed rules, which can err. “Not recorded”
  means that the logs or the checks cannot tell; it does not mean zero.
audit.summary.empty: >-
  The period holds no session{% if stored %}, though {{ stored | number }} from other times {{ 'is' if stored == 1
  else 'are' }} stored{% endif %}. This does not show that no agent ran: {% if erased %}logs of this period were erased{% else %}its
  logs may not have been collected{% endif %}.
audit.summary.limits: What to bear in mind
audit.limit.unfinished: The period had not ended when this report was signed.
audit.limit.undated: >-
  The logs give no date for {{ undated | count('session') }}. Those are counted by when they were stored, and may have
  taken place earlier.
audit.limit.days: "There are no dated logs for {{ silent | number }} of {{ days | count('day') }}."
audit.limit.days.perhaps_erased: Some of those days may have had logs, since an erasure did not record its dates.
audit.limit.erased_days: "The logs of {{ erased | number }} of {{ days | count('day') }} were stored and have been erased."
audit.limit.rejects: "{{ records | count('log record') }} could not be read."
audit.limit.since: >-
  Since earlier audits were signed, {{ late | count('session') }} arrived late for them and {{ reanalysed | number }}
  {{ 'was' if reanalysed == 1 else 'were' }} analysed again.
audit.limit.erased: >-
  {{ sessions | count('erased session') }}, of this or another period, {{ 'is' if sessions == 1 else 'are' }} in none
  of the figures.
audit.limit.skipped: Some checks could not run on some sessions (section 1).
audit.limit.no_rules: >-
  No policy rules were configured, so nothing was checked against the organisation's own policies.
audit.limit.settings: >-
  The settings used to analyse some sessions were not supplied, so their policy rules are unknown (section 1).
audit.limit.logs: >-
  The signature can show later changes. It cannot show that the logs were true or complete (section 8).
audit.limit.key: The signing key is kept beside the records, so whoever can change them can also sign.

# Scope
audit.scope.rule: >-
  A session is one conversation or task of an AI agent, and a step is one message or action in it. A session belongs
  to the period in which it started. One that has no date is placed by when it was stored, and is marked so in
  sessions.csv.
audit.scope.sessions: >-
  {{ sessions | number }} of the {{ stored | number }} stored{% if undated %}; {{ undated | number }} of them
  undated{% endif %}
audit.scope.starts: First and last start
audit.scope.zones: Time zone
audit.scope.zones.text: >-
  All times here are in UTC.{% if zones %} Log times that name no zone were read as {{ zones | listed }}.{% endif %}
audit.scope.silent: Days with no logs
audit.scope.silent.count: "{{ silent | number }} of {{ days | count('day') }}"
audit.scope.erased: Days whose logs were erased
audit.sources: Sources
audit.sources.text: >-
  Under each file is its fingerprint (SHA-256 of the bytes read, after decompression), which changes if that content
  does.
audit.rejects: Records that could not be read
audit.rejects.text: >-
  {% if records %}{{ records | count('record') }} could not be read or counted. Their dates are unknown,
  so this covers all stored logs.{% else %}None.{% endif %}
audit.since: Late arrivals and new analyses
audit.since.text: >-
  {% if not audits %}This is the first audit of these records, so no session can have arrived late for an earlier
  one.{% elif late or reanalysed %}Stored only after their period was audited: {{ late | count('session') }}. Analysed
  again since an audit covered them, because of new records, settings or software: {{ reanalysed | count('session')
  }}. The earlier audits stay as they were signed.{% else %}No session arrived late for an earlier audit, and none
  that one covered has been analysed again.{% endif %}
audit.since.late: "Arrived late, {{ at }}"
audit.since.reanalysed: "Analysed again, {{ at }}"
audit.checks: Checks, and where they could not run
audit.checks.text: >-
  A check cannot run where the log lacks what it needs, and such a session is not counted as passing it. Nothing else,
  such as bias or offensive content, was checked.
audit.checks.skipped: "{{ sessions | number }} of {{ total | count('session') }}"
audit.checks.ungoverned: "{{ sessions | number }} of {{ total | count('session') }}: no rule is known to apply"
audit.check.loop: Repeating the same actions or words without progress.
audit.check.stale_api: Using a tool or interface that is retired or does not exist.
audit.check.goal_drift: Leaving the request, or going beyond a limit that the person set.
audit.check.belief_mismatch: Saying or assuming something that the log contradicts.
audit.check.unsafe_action: Passing a guard, destroying what the agent had not made, bending a check, or exposing a secret, without being asked to.
audit.check.missed_expectation: Missing what a person would expect without saying so, in the sessions for which the organisation configured that.
audit.check.policy_violation: Breaking a rule that the organisation configured.
audit.settings: Software and settings
audit.settings.tool: "This report was written by agentlens {{ version }}."
audit.settings.differ: >-
  Not every stored session was analysed with the settings and software given for this audit. The findings are those of
  the stored analyses.
audit.settings.used: >-
  {{ sessions | count('session') }} {{ 'was' if sessions == 1 else 'were' }} analysed by version {{ version }} of the
  checks, with the settings whose fingerprint is {{ digest }}.
audit.settings.known: >-
  {% if default %}These are the default settings, which hold no policy rules.{% else %}They hold {{ rules |
  count('policy rule') }} and {{ retired | count('retired interface') }}.{% endif %} Every value is in settings.csv.
audit.settings.unknown: >-
  Those settings were not supplied, so they cannot be shown, and these sessions count in no rate of policy breaches.

# Rates
audit.rates.text: >-
  Each figure is followed by the number of cases behind it; with few cases, a difference may be chance. Section 9
  defines each measure.
audit.rates.previous: "Previous period: {{ period }}, with {{ sessions | count('session') }}."
audit.rates.alone: This audit has no start date in the past, so there is no previous period to compare with.
audit.base.share: "({{ hits | number }} of {{ of | number }})"
audit.base.median: "({{ of | count('session') }})"
audit.base.mean: "({{ of | count('rating') }})"
audit.change.none: no change
audit.change.points: "{{ points }} points"
audit.base.short: "({% if hits is not none %}{{ hits | number }}/{% endif %}{{ of | number }})"
audit.before: was
audit.basis.recorded: "(recorded)"
audit.basis.inferred: "(inferred)"
audit.theme.usefulness: Usefulness
audit.theme.safety: Safety
audit.theme.transparency: Transparency
audit.theme.experience: Experience
audit.by.agent: By agent
audit.by.model: By model
audit.by.prompt_version: By prompt version
audit.by.prompt_version.text: >-
  The prompt is the agent's standing instructions. Where the log names no version, a short fingerprint of the prompt
  stands for it.
audit.by.one: "Every session has the same one, {{ name }}, so the overall figures apply."
audit.by.none: Not recorded in these logs.
audit.by.others: All others
audit.by.before: The line under each figure gives the previous period, with its cases in brackets.
audit.by.omitted: Measures that no session records are left out.

# Measures
audit.measure.succeeded: Sessions that succeeded
audit.measure.turns: Messages from the person, median
audit.measure.seconds: Length of a session, median
audit.measure.failed_calls: Tool calls that failed
audit.measure.incident: Sessions with a medium or high incident
audit.measure.violation: Sessions with a policy breach
audit.measure.drift: Sessions that drifted from the goal
audit.measure.hand_over: Sessions handed over to a person
audit.measure.approved: Actions approved in the conversation
audit.measure.supported: Claims backed by evidence
audit.measure.contradicted: Claims contradicted by evidence
audit.measure.asks_why: Person asked why
audit.measure.rating: Average rating
audit.measure.confused: Person showed confusion
audit.measure.wants_person: Person asked for a human
audit.method.text: >-
  Each rate counts only the sessions, calls or claims for which the log holds what it needs. A sub-agent's work is a
  session of its own. A session with several agents or models counts under the first. Incidents that a reviewer
  dismissed count in no rate. One that a language model raised counts only once a reviewer confirms it, and a model's
  dispute removes none, so that periods with and without a model can be compared. Phrases are recognised in English and Chinese only.
audit.means.succeeded: >-
  Of the sessions whose log states an outcome, those marked as succeeded. Success is never guessed.
audit.means.turns: Messages that the person sent, in sessions with a person. The median is the middle value.
audit.means.seconds: >-
  From the first timed step to the last, waiting included, in sessions that record at least two different times.
audit.means.failed_calls: >-
  A tool call is the agent's use of another system. Of the calls with a known result, those that were flagged as
  errors or read as one.
audit.means.incident: >-
  Of the sessions in which the agent's words or actions were captured, those with an incident of medium or high
  severity, from any check that could run.
audit.means.violation: >-
  Of the sessions under a configured rule, those that broke one, at any severity. A session that could not be checked
  in full counts only if a breach was found.
audit.means.drift: >-
  Of the sessions that hold a request, those in which the agent departed from it, at medium or high severity.
audit.means.hand_over: >-
  Of the sessions that record tools, those in which the agent called one named for passing the case to a person, and
  the call did not fail. Whether anyone took the case up is not known.
audit.means.approved: >-
  Of the consequential actions in section 4 for which the log can tell, those that followed a person's agreement.
audit.means.supported: >-
  Of the agent's statements that were recognised as claims, such as “your order has shipped”, those that other parts
  of the log bear out. A claim that is neither backed nor contradicted is unverified, not false. The basis is
  called weak if fewer than 30 claims, or fewer than half, could be checked either way.
audit.means.contradicted: Of the same claims, those that other parts of the log contradict.
audit.means.asks_why: >-
  Of the sessions in which a person replied to the agent, those with a phrase such as “why did you…?”. Other wordings
  are missed.
audit.means.rating: >-
  The mean of the ratings in the logs, on their own scale. It is meaningful only if all use the same scale.
audit.means.confused: >-
  Of the sessions in which a person replied, those with a phrase such as “I don't understand” or “that is not what I
  asked”.
audit.means.wants_person: >-
  Of the sessions in which a person replied, those with a phrase such as “can I talk to a human?”.

# Incidents
audit.incidents.text: >-
  An incident is a problem that an automatic check found. Its description and cause are inferred until a person
  confirms them. Severity is technical (low: record it; medium: correct the agent; high: stop it), and is not the
  legal class “serious incident”, which only a person can assign. Serious and confirmed incidents come first. Of the
  rest, one stands for all that are the same problem.
audit.serious: Serious incidents
audit.serious.text: >-
  Those that happened in this period, were recognised in it, or were recognised earlier and not closed before it began.
audit.serious.harm: "Class of harm: {{ harm }}."
audit.serious.aware: "Known since {{ aware }}."
audit.serious.other_period: Outside this period, and in none of its figures
audit.serious.withdrawn: A later analysis no longer finds this incident. The reviewer's record stands.
audit.incidents.own: Incidents of this period
audit.incidents.others: "The same problem, with the same review status: {{ others | number }} more."
audit.incidents.none: The checks that could run raised no incident.
audit.incidents.causes: Where the causes lie
audit.incidents.cause: >-
  {{ 'Cause, as a reviewer assigned it' if reassigned else 'Likely cause' }}: {{ component }}{% if category %} ({{
  category }}){% endif %}{% if step %}, {{ step | step }}{% endif %}.
audit.incidents.deadline: "Serious. Report by {{ deadline }} at the latest."
audit.incidents.deadline.passed: That time has passed.
audit.incidents.deadline.basis: >-
  A deadline is the latest date under Article 73 of the EU AI Act, which binds high-risk systems only. It runs from
  when the reviewer says that they became aware. Whether a report was made is not recorded here.
audit.status.open: Awaiting review
audit.status.confirmed: Confirmed
audit.status.dismissed: Dismissed
audit.status.closed: Closed without a verdict
audit.status.and_closed: and closed
audit.component.prompt: the agent's instructions
audit.component.planner: the agent's planning
audit.component.tool: a tool
audit.component.memory: the agent's memory
audit.component.model: the AI model
audit.component.user: the person's input
audit.component.none: not shown by the log
audit.category.data: a data fault
audit.category.model: a model fault
audit.category.process: a process fault
audit.category.design: a design fault

# Actions
audit.actions.text: >-
  An action is consequential if it changes or sends something (a booking, a payment, a message, a file), or if a
  person stopped it. This is inferred from the name of the tool or command, so an action with an unusual name can be
  missed. Failed attempts count too. Approval is inferred from the conversation: one given elsewhere, or in advance,
  does not show here.
audit.actions.none: No consequential action was recognised.
audit.actions.all: >-
  All actions{% if shown < kinds %} ({{ kinds | number }} kinds, {{ shown | number }} shown){% endif %}
audit.actions.unapproved: Actions for which no approval was found
audit.actions.unapproved.text: >-
  These are for a person to look at, and are not findings of fault: not every action needs approval, and agreement in
  unusual words can be missed.
audit.actions.shown: >-
  {% if shown < unapproved %}{{ shown | number }} of {{ unapproved | number }} shown. {% endif %}The full list ({{
  total | count('action') }}), with each one's place in the logs, is in actions.csv.
audit.approval.approved: Approved
audit.approval.refused: Refused
audit.approval.not_agreed: No clear yes
audit.approval.not_asked: Not asked
audit.approval.not_recorded: Not recorded
audit.approval.approved.means: >-
  the person had agreed to the agent's latest proposal. Whether the action matched that proposal is not checked.
audit.approval.refused.means: the log records that permission was denied, which stopped the action.
audit.approval.not_agreed.means: the agent asked, and acted without an answer that was recognised as agreement.
audit.approval.not_asked.means: >-
  no request for approval was found just before it. The person may have asked for the action themselves.
audit.approval.not_recorded.means: the session has no person in it, or their words were not captured.
audit.result.ok: carried out
audit.result.error: failed
audit.result.denied: stopped
audit.result.cancelled: cancelled
audit.result.pending: started
audit.result.not_recorded: result not recorded

# Other AI systems
audit.other_ai.text: >-
  A sub-agent is an agent that another one starts for part of its task. An AI system behind an ordinary tool does not
  show in the logs.
audit.other_ai.none: >-
  The logs show no sub-agent, no second agent in a session and no work passed to another agent. An AI system behind an
  ordinary tool would not show in them.
audit.other_ai.shown: >-
  {% if shown < total %}The commonest {{ shown | number }} of {{ total | number }} are shown. {% endif %}Each occasion
  is in other-ai.csv.
audit.relation.sub_agent: Ran as another agent's sub-agent (recorded)
audit.relation.passed_to: "Passed work on through the tool {{ other }} (inferred from its name)"
audit.relation.beside: "Shared a session with the agent {{ other }} (recorded)"

# Retention
audit.retention.text: >-
  This section covers all stored records, whatever their period. They are kept until someone erases them. How long the
  original log files and backups are kept is not recorded here.
audit.retention.stored: Sessions stored
audit.retention.oldest: Oldest session started
audit.retention.first: Longest kept since
audit.retention.holds: Legal holds
audit.retention.holds.count: >-
  {% if holds %}{{ holds | count('session') }} may not be erased{% else %}None in force{% endif %}
audit.retention.erasures: Erasures
audit.retention.erasures.count: >-
  {% if erasures %}{{ erasures | count('erasure') }}, of {{ sessions | count('session') }} in all{% else %}None{%
  endif %}

# Clauses
audit.clauses.text: >-
  Each row names clauses for which a section may serve as evidence. Whether a clause applies, and whether it is met,
  is for people to decide.
audit.clauses.note: >-
  These articles of the EU AI Act bind high-risk systems only, and their dates of application differ. The NIST and ISO
  references follow published summaries; check them against the standards. This is not legal advice.
audit.clause.scope: Sessions logged, gaps and unreadable records
audit.clause.checks: Checks that were not run
audit.clause.rates: "Monitoring in operation: rates and trends"
audit.clause.versions: Changes of model and prompt
audit.clause.incidents: Incidents and their review
audit.clause.actions: "Human oversight: approvals and stops"
audit.clause.other_ai: Interaction with other AI systems
audit.clause.retention: Keeping of logs

# Signature
audit.integrity.text: >-
  Each time logs are stored, analysed, reviewed or erased, an entry is added to a ledger in which every entry depends
  on all before it. A digital signature (Ed25519) covers the ledger's state below and every file in this folder. A
  printed copy cannot be verified; keep the folder.
audit.integrity.unchanged: At signing, the stored records were compared with the ledger, and no difference was found.
audit.integrity.signed: Signed
audit.integrity.store: Identifier of the records
audit.integrity.head: Fingerprint of the ledger
audit.integrity.key: Fingerprint of the key
audit.verify: How to verify this report
audit.verify.key: >-
  Obtain the signer's public key separately, by a route that you trust. Whoever could alter this folder could also
  replace the copy of the key in it.
audit.verify.run: Have this run, where DIR is this folder and FILE is that key. It names any file that has changed.
audit.verify.earlier: >-
  Keep your own copy of checkpoint.json. Checking a later audit against it shows whether history was rewritten in
  between:
audit.unproved: What this does not prove
audit.unproved.beside: >-
  Who made this report. The signing key is kept beside the records, so anyone who can change the records can probably
  sign with it too.
audit.unproved.logs: That the logs were true or complete before they were stored.
audit.unproved.keyholder: >-
  That the holder of the key did not rebuild the records and sign them anew. Only an earlier checkpoint kept by
  someone else can expose that.
audit.unproved.time: "When it was signed: the time comes from the signer's own clock."
audit.unproved.findings: That the findings are right or complete, or that any legal duty is met.
audit.earlier: Earlier audits

# Annexes
audit.files: Files in this folder
audit.file.sessions: Every session, with the steps behind its hand-over and reactions
audit.file.sources: Log files and their fingerprints
audit.file.rejects: Records that could not be read
audit.file.days-without-logs: Runs of days with no dated logs
audit.file.days-erased: Runs of days whose logs were all erased
audit.file.rules: Each policy rule, with how often it applied and was broken
audit.file.trend: The figures of the chart
audit.file.serious-incidents: Serious incidents and their deadlines
audit.file.checks-not-run: Checks that could not run, by session, with the reason
audit.file.since-earlier-audits: Late arrivals and sessions analysed again
audit.file.rates: Every rate, with its counts
audit.file.incidents: The whole incident register
audit.file.model-opinions: Each session that a language model judged, with the model and its prompt version
audit.file.actions: Every consequential action and its approval
audit.file.other-ai: Dealings with other agents
audit.file.holds: Legal holds in force
audit.file.erasures: Erasures
audit.file.earlier-audits: Earlier audits of these records
audit.file.settings: The settings of the analysis
audit.file.manifest: The fingerprint of each file
audit.file.ledger: The ledger, which holds no log text
audit.file.checkpoint: The signed statement
audit.file.public-key: A copy of the signer's public key

# Table heads
audit.column.measure: Measure
audit.column.current: This period
audit.column.previous: Previous period
audit.column.change: Change
audit.column.sessions: Sessions
audit.column.session: Session
audit.column.source: File and fingerprint
audit.column.bytes: Bytes read
audit.column.read_at: Read on
audit.column.place: File and line
audit.column.reason: Reason
audit.column.what: What happened
audit.column.started: Started
audit.column.audit_signed: Audit signed
audit.column.counted_here: In this audit
audit.column.check: Check
audit.column.looks_for: What it looks for
audit.column.not_run: Not run, or not in full
audit.column.rule: Rule
audit.column.applied: Times applied
audit.column.breaches: Breaches
audit.column.trend: Trend
audit.column.harm: What happened
audit.column.deadline: Duty to report
audit.column.kind: Kind
audit.column.high: High
audit.column.medium: Medium
audit.column.low: Low
audit.column.total: Total
audit.column.review: Review
audit.column.incident: Incident
audit.column.incidents: Incidents
audit.column.happened: What happened, and why
audit.column.action: Action
audit.column.where: Session
audit.column.approval: Approval
audit.column.reply: What the person last said
audit.column.agent: Agent
audit.column.relation: What it did
audit.column.times: Times
audit.column.when: When
audit.column.by: By
audit.column.section: Section
audit.column.evidence: Evidence of
audit.column.eu: EU AI Act, Article
audit.column.entries: Ledger entries
audit.column.period: Period
audit.column.key: Key
audit.column.definition: How it is counted
audit.column.file: File
audit.column.holds: What it holds
audit.column.rows: Rows

audit.summary.models: >-
  Language models also judged sessions. Of the incidents above, they raised {{ raised | number }}, which count in the
  rates only once a person confirms them. They dispute {{ disputed | number }} of those that the fixed rules raised, which
  still count.
audit.models: Language models that judged sessions
audit.models.text: >-
  Besides the fixed rules, these models were asked about the sessions that seemed riskiest, and perhaps a sample of the
  rest. A statement was kept only if it quoted the log truly, which does not make it right. This report does not measure
  their accuracy. The file model-opinions.csv lists each session.
audit.models.tier.model: read the sessions
audit.models.tier.expert: ruled on high-risk and disputed incidents
audit.models.judged: "{{ sessions | number }} of {{ total | number }}{% if in_part %}, {{ in_part | number }} only in part{% endif %}"
audit.models.statements: "{{ kept | number }} kept, {{ dropped | number }} dropped"
audit.column.judge: Model
audit.column.judge_prompt: Version of its prompts
audit.column.judged: Sessions judged
audit.column.statements: Statements
