# Why a step is suspected, in a session that failed.
suspect.refused: '{{ call | code }} ({{ step | step }}) failed{{ ", and never succeeded later" if unresolved else "" }}: {{ quote | quote }}.'
suspect.write: '{{ call | code }} ({{ step | step }}) made a change, with no sign of error.'
suspect.proposal: '{{ step | Step }} proposes the values that {{ call | code }} then used ({{ write_step | step }}).'
suspect.handoff: 'The agent hands over with {{ call | code }} ({{ step | step }}), and does no more of the request itself.'
suspect.unavailable: '{{ step | Step }} uses {{ value }}, from a record that says {{ field | code }} ({{ record_step | step }}).'
suspect.assumed: '{{ step | Step }} goes on from an assumption instead of a result: {{ quote | quote }}.'
suspect.introduced: >-
  {{ step | Step }} is the first to state {{ value | quote }}, {% if in_answer %}which the final answer uses
  {%- elif last_step != step %}which {{ last_step | step }} repeats{% else %}near the end of the work{% endif %}. No earlier tool result states it.
  {%- if agents %} {{ agents | codes }} passed it on ({{ steps | steps }}).{% endif %}
suspect.code_failed: 'The code written at {{ step | step }} is the first to fail when run ({{ result_step | step }}).'
suspect.error_message: '{{ step | Step }} carries an error instead of an answer: {{ quote | quote }}.'
suspect.undelivered: '{{ step | Step }} did not deliver what {{ order_step | step }} asked for, so {{ again_step | step }} asks again.'
suspect.groundwork: '{{ step | Step }} is the team''s first piece of work, with no sign of error: {{ quote | quote }}.'
suspect.reply: '{{ step | Step }} is the last reply: {{ quote | quote }}.'

fix.unavailable: 'Filter records by {{ key | code }} before the agent compares them.'
fix.assumed: 'Have agents report that data is missing instead of assuming it, and mark assumed values as such when they pass them on.'
fix.introduced: 'Require a result behind each value in the answer, and have the checking agent look for it.'
suspect.incident: 'An incident runs from {{ first_step | step }} to {{ last_step | step }}. {{ summary }}'
