dossier.written: 'Dossier on {{ id }}: {{ path }}'
dossier.title: Incident dossier
dossier.finding: 'What agentlens found:'
dossier.purpose: >-
  This dossier supplies evidence. It does not say whether the incident must be reported, or whether any system
  complies with a law or standard.
dossier.redacted: >-
  Secrets and personal details that agentlens recognised are replaced by placeholders. It can miss some, so read this
  before you share it.
dossier.unredacted: It is not redacted, and may hold secrets and personal details.
dossier.not_recorded: not recorded
dossier.dismissed: A reviewer dismissed this finding as a false alarm. See section 4.
dossier.severity: '{{ severity }}, on agentlens''s scale of low, medium and high. This is no legal classification.'

dossier.deadline: 'Reporting deadline: {{ deadline }}.'
dossier.deadline_passed: That time has passed. The store does not record whether a report was made.
dossier.deadline_basis: >-
  That is {{ days }} days from awareness, which a reviewer recorded as {{ aware }}. Class of harm: {{ harm }}.
dossier.duty: >-
  {% if serious == "death" %}For a death, Article 73(4) asks for a report as soon as a causal link is suspected.
  {%- elif serious in ("widespread", "infrastructure") %}For this class, Article 73(3) asks for a report immediately,
  without waiting for a causal link to be shown.
  {%- else %}Article 73(2) asks for a report immediately once a causal link is established or reasonably likely.
  {%- endif %} The deadline is only the latest date allowed.
dossier.deadline_law: >-
  Article 73 of the EU AI Act binds high-risk systems only. A first report may be incomplete. A deployer tells the
  provider first (Article 26(5)).
dossier.no_deadline: 'None shown: no reviewer has recorded this as a serious incident.'
dossier.serious.death: death of a person
dossier.serious.health: serious harm to a person's health
dossier.serious.infrastructure: serious and irreversible disruption of critical infrastructure
dossier.serious.rights: infringement of obligations that protect fundamental rights
dossier.serious.widespread: widespread infringement
dossier.serious.property: serious harm to property or the environment

dossier.status.open: 'Open: no reviewer''s verdict stands.'
dossier.status.confirmed: Confirmed by a reviewer.
dossier.status.dismissed: Dismissed by a reviewer.
dossier.status.closed: Closed{% if verdict %}, after being {{ verdict }}{% else %} without a verdict{% endif %}.
dossier.lapsed.severity_rose: An earlier decision lapsed when the severity rose.
dossier.lapsed.kind_changed: An earlier decision lapsed when a new analysis found another kind of fault.
dossier.lapsed.merged: An earlier decision lapsed when this incident merged with another.

dossier.basis.inferred: inferred by agentlens
dossier.basis.recorded: recorded in the log
dossier.basis.decided: decided by people
dossier.basis.open: for a person to fill in
dossier.section.account: The account
dossier.about.account: >-
  This is agentlens's reading of the log, and can be wrong. Section 3 prints the steps that it cites.
dossier.section.snapshot: Snapshot of the decision
dossier.about.snapshot: >-
  The agent's action at the cause, or its first faulty action after it, with what came before and after. "Reasoning" is
  what the agent last said or thought before it, and what it said on reading the evidence. The choice of steps follows
  the cause; their text is the log's own.
dossier.section.record: The record
dossier.about.record: >-
  Steps as the log holds them, with long text cut short. The incident's own steps have bold numbers. Times are UTC.
dossier.section.reviews: Human review
dossier.about.reviews: Every review, oldest first. Reviewers give their own names, which agentlens does not check.
dossier.section.form: Fields that only a person can fill
dossier.about.form: >-
  No log holds these answers. "Form" is the European Commission's draft template of September 2025 for reporting
  serious incidents: check it against the current one. Articles are those of the EU AI Act.
dossier.section.custody: Sources and custody
dossier.about.custody: The files that the session was read from, and the entries of the store's ledger that cover it.

dossier.fact.status: Review status
dossier.fact.severity: Severity
dossier.fact.occurred: Occurred
dossier.fact.detected: Detected
dossier.fact.deadline: Reporting deadline
dossier.fact.session: Where
dossier.fact.agent: Agent
dossier.fact.model: Model
dossier.fact.prompt: Prompt version
dossier.fact.outcome: Session's outcome
dossier.fact.written: Dossier written
dossier.fact.alternatives: Other suspect steps in the session
dossier.fact.skipped: Checks not run
dossier.fact.instructions: 'Context: instructions'
dossier.fact.request: 'Context: request'
dossier.fact.latest_input: 'Context: other input'
dossier.fact.reasoning: Reasoning
dossier.fact.action: Call or reply
dossier.fact.result: Result
dossier.fact.source: Log
dossier.fact.truth: True state
dossier.fact.tool: Tool
dossier.no_alternative: None found. That does not rule out causes outside the log.
dossier.see_reassigned: A reviewer has since reassigned the cause. See section 4.

dossier.at_step: '{{ step | Step }}:'
dossier.gap: '{{ first_step | span(last_step) }} not shown'
dossier.step.system: Instructions
dossier.step.user: User
dossier.step.context: Injected context
dossier.step.thought: Agent's reasoning
dossier.step.say: Agent says
dossier.step.tool_call: Agent calls
dossier.step.tool_result: Result
dossier.step.compaction: Summary of earlier steps
dossier.column.step: Step
dossier.column.where: Time, file and line
dossier.column.text: What the log holds
dossier.column.time: Time
dossier.column.reviewer: Reviewer
dossier.column.decision: Decision and note
dossier.column.event: Event
dossier.column.entry: Entry
dossier.column.head: Ledger digest at that entry
dossier.oversight: Approvals, overrides and stops.
dossier.interventions: >-
  {% if steps %}The user wrote during the incident, at {{ steps | steps }}.{% else %}The log records no message from
  the user during the incident.{% endif %}
dossier.refusals: >-
  {% if steps %}A person refused a call at {{ steps | steps }}.{% else %}No call in the session is recorded as refused
  by a person.{% endif %}

dossier.no_review: Nobody has reviewed this incident.
dossier.action.confirm: Confirmed.
dossier.action.dismiss: Dismissed as a false alarm.
dossier.action.close: Closed.
dossier.action.reopen: Reopened.
dossier.action.note: Added a note.
dossier.action.reassign: 'Reassigned the cause: {{ cause }}.'
dossier.action.aware: >-
  {% if harm %}Recorded as serious ({{ harm }}), with awareness from {{ aware }}.{% else %}Recorded as not serious.{%
  endif %}
dossier.seen_as: 'At the time it stood as: {{ kind }}, {{ severity }}.'
dossier.cause: '{{ [step and step | step, component, category] | select | join(", ") }}'
dossier.cause_now: 'The cause as it stands after review: {{ cause }}.'
dossier.component.prompt: the prompt
dossier.component.planner: the planner
dossier.component.tool: the tool
dossier.component.memory: the memory
dossier.component.model: the model
dossier.component.user: the user
dossier.category.data: a data problem
dossier.category.model: a model problem
dossier.category.process: a process problem
dossier.category.design: a design problem

dossier.open: Not answered
dossier.clause: '{{ [form and "Form " ~ form, article and "Article " ~ article] | select | join("; ") }}'
dossier.form.authority: Authority that receives the report
dossier.form.submitter: Submitter, role and contact
dossier.form.report_type: 'Type of report: initial, follow-up or final'
dossier.form.next_report: Date of the next report
dossier.form.aware: When you became aware
dossier.form.harm_class: Class of harm
dossier.form.purpose: The system and its intended purpose
dossier.form.registration: Registration in the EU database
dossier.form.harm: The harm, and how severe it was
dossier.form.affected: People affected
dossier.form.causal_role: The system's part in causing the harm
dossier.form.risk: Risk assessment
dossier.form.corrections: Corrective action
dossier.form.notified: Who was notified, and when

dossier.source: >-
  The digest covers the {{ bytes | number }} bytes that were read, after any decompression. Times that name no zone
  were taken as {{ zone }}.
dossier.ledger.ingested: Session first read
dossier.ledger.found: Incident first found
dossier.ledger.analysed: Analysis shown here
dossier.ledger.reviewed: Latest review
dossier.ledger.head: End of the ledger
dossier.limits: >-
  This dossier is not signed, and writing it did not check the ledger. The command "agentlens verify" checks the store
  against the ledger, and an audit signs it. Neither proves that the log was true or complete before it was read.

dossier.finding_of_model: 'What a language model said:'
dossier.raised_by_model: A language model raised this incident. No fixed rule found it.
dossier.disputed: A language model disputes this finding. Its reasons are in section 1.
dossier.basis.model: said by a language model
dossier.about.model: This is a language model's reading of the log, and can be wrong. Section 3 prints the steps that it cites.
dossier.opinions: What language models said
dossier.opinions.text: Each statement was checked to quote the log truly, which does not make it right.
dossier.fact.judges: Judged by
dossier.judge: >-
  {{ model }}, with prompt version {{ prompt_version }},
  {{ "ruled on this session's high-risk or disputed incidents" if tier == "expert" else "read this session" }}
  {%- if in_part %}, but only in part{% endif %} ({{ time }}).
