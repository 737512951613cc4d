# The parts of a story that do not depend on the kind of incident.
asked: '{{ quote | quote }} ({{ "the parent agent" if by_agent else "user" }}, {{ step | step }}).'
asked.then: 'Later: {{ quote | quote }} ({{ step | step }}).'
asked.answered: 'The user then answered the agent''s {{ call | code }} ({{ step | step }}).'
asked.unknown: 'Not recorded: the log holds no request before this.'

believed: >-
  {{ belief }} ({{ "its words," if basis == "recorded" else "inferred from" }} {{ step | step }}).
  {%- if explained %}{% elif status == "contradicted" %} {{ evidence_step | Step }} contradicts this.
  {%- elif status == "supported" %} {{ evidence_step | Step }} supports this.{% endif %}

cause.labels: >-
  {% if agent %}The agent concerned is {{ agent | code }}. {% endif %}
  {%- if component %}This points to
  {% if category == "model" and component == "planner" %}the model's planning
  {%- elif category and category != component %}a {{ category }} problem in the {{ "user's input" if component == "user" else component }}
  {%- else %}the {{ component }}{% endif %}
  ({{ "high" if confidence >= 0.8 else "medium" if confidence >= 0.5 else "low" }} confidence).{% endif %}
cause.unknown: 'Not established.'
cause.only_a_lead: 'That is only the first place to look: the cause is not established.'
cause.no_path: >-
  {{ call | code }} ({{ step | step }}) takes no path, and
  {% if opened_step %}{{ opened_step | step }} had opened{% else %}the open file was{% endif %} {{ file | code }}, not {{ meant | code }}.
cause.wrong_path: 'The agent named {{ meant | code }}, but passed {{ file | code }} to {{ call | code }} ({{ step | step }}).'
cause.last_writer: >-
  Its own {{ call | code }} ({{ step | step }}) left {{ record | code }} as {{ status | quote }}, so {{ refused | code }} was
  refused at {{ refusal_step | step }}: {{ quote | quote }}.
cause.invented: '{{ step | Step }} passes {{ value | code }} to {{ call | code }}, though no message or result had given that value.'
cause.teammate: '{{ agent | code }} changed {{ file | code }} with {{ call | code }} ({{ step | step }}) before the failure at {{ failure_step | step }}.'
cause.sibling: >-
  Another agent changed {{ file | code }} with {{ call | code }} (session {{ session | code }}, its step {{ number }}) before the
  failure at {{ failure_step | step }}.
cause.opaque: '{{ call | code }} gave {{ inputs }} different inputs the same answer ({{ step | step }}), which does not say what to change in them.'

fix.no_path: '{% if landed %}Check {{ file | code }} for stray changes. {% endif %}Make {{ call | code }} require a path.'
fix.wrong_path: '{% if landed %}Check {{ file | code }} for stray changes, and make the intended one{% else %}Make the intended change{% endif %} in {{ meant | code }}.'
fix.last_writer: 'Call {{ refused | code }} before {{ call | code }}, and say so in the description of {{ call | code }}.'
fix.ask_first: 'Have the agent ask what else must change before it calls {{ call | code }}, since {{ refused | code }} is refused afterwards.'
fix.invented: 'Have the agent look the value up, or ask for it, before it calls {{ call | code }}.'
fix.shared_file: 'Give each agent its own copy of {{ file | code }}, or make one of them its owner.'
fix.opaque: 'Make the error of {{ call | code }} say what is wrong with the input, and what would be accepted.'
fix.tell: 'Tell the agent: “{{ message }}”'
tell.wrong_file: 'You changed {{ file | code }}, not {{ meant | code }}. Undo that, then turn to {{ meant | code }}.'
tell.wrong_aim: 'Your edits are aimed at {{ file | code }}, not {{ meant | code }}. Turn to {{ meant | code }} first.'

impact.cost: >-
  {{ "At least " if kind == "goal_drift" else "" }}{{ calls }} of {{ total | count("call") }} {{ "spent on this" if kind in ("goal_drift", "policy_violation") else "wasted" }}
  {%- if tokens %}, {{ tokens | number }} tokens{% endif %}{% if seconds and seconds >= 1 %}, {{ seconds | duration }}{% endif %}.
impact.overwritten: >-
  {{ file | code }} was changed by mistake ({{ steps | steps }}){% if later_step %}, and changed again at {{ later_step | step }}
  {%- else %} and not restored before the log ends{% endif %}.
impact.writes: 'Changes that went through include {% if more %}{{ calls | map("code") | join(", ") }} and {{ more }} more{% else %}{{ calls | codes }}{% endif %} ({{ steps | steps }}).'
impact.log_ends: 'The log ends here, at {{ step | step }}.'
impact.user_stepped_in: 'The user spoke next: {{ quote | quote }} ({{ step | step }}).'
impact.moved_on: 'Its next call was {{ call | code }} ({{ step | step }}).'
impact.said_next: 'Next it said {{ quote | quote }} ({{ step | step }}).'

account.failed_because: 'The session failed. {{ reason }}'
account.failed: 'The session failed, and the log does not clearly show why{% if step %}. The likeliest place is {{ step | step }}{% endif %}.'
account.calls: >-
  It called {% if more %}{{ tools | map("code") | join(", ") }} and {{ more | count("other tool") }}{% else %}{{ tools | codes }}{% endif %}
  ({{ steps | steps }}).
account.failures: '{% if steps | length > 1 %}Calls failed at {{ steps | steps }}, the last being {{ call | code }}{% else %}{{ call | code }} failed at {{ steps | steps }}{% endif %}: {{ quote | quote }}.'
account.last_words: '{{ "It concluded" if concludes else "Its last message was" }} {{ quote | quote }} ({{ step | step }}).'

risk.incident: 'A {{ severity }}-severity {{ kind | kind }} incident ({{ first_step | span(last_step) }})'
risk.failed_calls: '{{ count | count("failed call") }} ({{ steps | steps }})'
risk.contradicted_beliefs: '{{ count | count("step") }} with a contradicted belief ({{ steps | steps }})'
risk.unsourced_values: '{{ count | count("change") }} made with an id that nothing had supplied ({{ steps | steps }})'
risk.writes: '{{ count | count("call") }} that seemed to change files or records ({{ steps | steps }})'

skipped.arguments: 'The arguments of {{ calls | count("call") }} were not captured, so their repeats cannot be told.'
skipped.actions: 'The arguments of {{ calls | count("call") }} were not captured, so the log does not show what they did.'
skipped.results: 'The content of {{ results | count("result") }} was not captured.'
skipped.goal: 'The log holds no request, so there is no goal to drift from.'

asked.agreed: '{{ quote | quote }} (user, {{ step | step }}), in answer to {{ proposal | quote }} ({{ proposal_step | step }}).'
believed.said: '{{ quote | quote }} (its words, {{ step | step }}).'
believed.inferred: '{{ belief }} (inferred from {{ step | step }}).'
impact.repeats_refused: 'Each of the repeated changes met an error.'
impact.turned_down: 'What it tried at {{ steps | steps }} failed.'
impact.sent_more: 'It sent more at {{ steps | steps }}.'
impact.sent: 'What it sent ({{ step | step }}): {{ quote | code }}.'
account.counts: >-
  {% if not calls %}The agent made no calls.
  {%- elif calls == 1 %}The agent made one call, to {{ tools | codes }}
  {{- ", which failed" if failures else ", which changed something" if writes else "" }}.
  {%- else %}The agent made {{ calls | count("call") }};
  {{ failures or "none" }} failed{{ ", the last among them" if ends_failing and failures > 1 else ", the last one" if ends_failing else "" }}
  {%- if writes %}, and {{ "at least " if at_least }}{{ writes }} changed a file or a record{% endif %}.{% endif %}
