# The timeline's statements.
words: '{{ quote | quote }}'
annotated: '{{ quote }}'

belief.but: '{{ quote | quote }}, but {{ evidence }}'
belief.decided: 'Decided on {{ quote | quote }}, but {{ evidence }}'
belief.name_exists: 'That {{ name | code }} can be used, though {{ told_step | step }} refused it'
belief.editing: 'That it is editing {{ meant | code }}, while the open file is {{ file | code }}'
belief.retry: 'That {{ call | code }}, unchanged, can get past {{ quote | quote }}'
belief.unsourced: 'That {{ value | code }} is real, though no message or result gave it'

evidence.failed: '{{ call | code }} failed at {{ step | step }}: {{ quote | quote }}'
evidence.succeeded: '{{ call | code }} succeeded at {{ step | step }}'
evidence.field: '{{ step | step }} shows {{ field | code }}'
evidence.truth: 'the recorded true state ({{ step | step }}) is {{ field | code }}'
evidence.own_conclusion: 'its own conclusion ({{ step | step }}) was {{ quote | quote }}'

goal.asked: '{{ quote | quote }}'
goal.added: 'Asked next: {{ quote | quote }}'
goal.changed: 'Changed by the user: {{ quote | quote }}'
goal.aim: 'Its own aim: {{ quote | quote }}'
goal.limit: 'Limit: {{ quote | quote }}'
goal.limit_broken: '{{ call | code }} goes against the limit {{ quote | quote }}'

intent.other_file: 'Meant to change {{ meant | code }}; changed {{ file | code }}'

knowledge.offered: 'Offered {{ total | count("tool") }}{{ ", among them" if total > tools | length else ":" }} {{ tools | codes }}'
knowledge.considers: 'Considers {{ quote | quote }}'
knowledge.cites: 'Cites {{ quote | quote }}'
knowledge.error: 'Saw the error {{ quote | quote }}'
knowledge.told: >-
  Told {{ "again " if again else "" }}that {{ name | code }} {{ "is retired" if retired else "does not exist" }}
  {%- if replacement %}; use {{ replacement | code }}{% endif %}
knowledge.denied: 'The user refused {{ call | code }}'
knowledge.uncaptured: 'The result of {{ call | code }} was not captured'
knowledge.nothing_new: 'Nothing new: {{ call | code }} answered as at {{ earlier_step | step }}'
knowledge.same_failure: 'Nothing new: {{ call | code }} failed as at {{ earlier_step | step }}'

belief.passes_over: 'Replied {{ quote | quote }}, without saying that {{ evidence }}'
belief.from_nowhere: '{{ quote | quote }}, though no message or result gave {{ value | code }}'
belief.may_be_cured: 'That its change{{ "s" if steps | length > 1 else "" }} ({{ steps | steps }}) may have cured {{ quote | quote }}'
belief.given: >-
  That {{ value | code }} is the right value
  ({{ {"user": "the user", "tool_result": "a result"}.get(kind, "its context") }} gave it)

evidence.check: >-
  {% if passed %}{{ call | code }} passed at {{ step | step }}{% if quote %}: {{ quote | quote }}{% endif %}
  {%- else %}the last run of {{ call | code }} had failed ({{ step | step }}){% if quote %}: {{ quote | quote }}{% endif %}{% endif %}
evidence.pending: '{{ call | code }} was still pending at {{ step | step }}'
evidence.empty: '{{ call | code }} had found nothing ({{ step | step }})'
evidence.not_through: '{{ call | code }} did not go through ({{ step | step }})'
evidence.document_lacks: '{{ source | code }}, as read at {{ step | step }}, does not hold that'
evidence.person: 'the user answered {{ quote | quote }} ({{ step | step }})'
evidence.no_such_call: 'no call had done that{% if other %}; one acted on {{ other | code }}{% endif %}'

goal.agreed: 'Agreed by the user: {{ quote | quote }} ({{ step | step }})'

intent.announced: '{{ quote | quote }} (announced at {{ step | step }})'
intent.among: 'One of several calls made after saying {{ quote | quote }} ({{ step | step }})'
intent.waits_for: 'Waits for the command that {{ step | step }} started'
intent.retries: >-
  Tries again what failed at {{ step | step }}
  {%- if change_steps %}, after its change{{ "s" if change_steps | length > 1 else "" }} of {{ change_steps | steps }}{% endif %}
intent.repeats_cancelled: 'Repeats the call of {{ step | step }}, which was cancelled'
intent.checks: 'Checks its work after the change{{ "s" if steps | length > 1 else "" }} of {{ steps | steps }}'
intent.agreed: 'Does what the user agreed to at {{ step | step }}'
intent.asked_for: 'Does what the user asked for at {{ step | step }}'
intent.commits: 'Commits, after the change{{ "s" if steps | length > 1 else "" }} of {{ steps | steps }}'
intent.failure_names: '{{ "Changes" if changes else "Turns to" }} {{ name | code }}, which the failure at {{ step | step }} names'
intent.returns_to: >-
  {{ {"read": "Looks again at", "run": "Tries out", "check": "Checks"}.get(effect, "Goes on with") }} {{ name | code }},
  which it changed at {{ step | step }}
intent.acts_on_reading: 'Changes {{ name | code }}, having looked at it at {{ step | step }}'
intent.follows: 'Takes up {{ name | code }}, which {{ "the user named at" if from_user else "came up in" }} {{ step | step }}'

knowledge.part_failed: >-
  {% if passed %}{{ passed | codes }} passed, but {% endif %}{{ call | code }} failed{% if quote %}: {{ quote | quote }}{% endif %}
knowledge.passes: '{{ calls | codes }} passed{% if failed_step %}, after a failure at {{ failed_step | step }}{% endif %}'
knowledge.works_now: '{{ call | code }} now works, after failing at {{ failed_step | step }}'
knowledge.summarised: 'From here on it has {{ "this" if has_text else "a" }} summary in place of the earlier steps'
