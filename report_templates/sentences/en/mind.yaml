# The timeline's statements.
words: '{{ quote | quote }}'
annotated: '{{ quote }}'

belief.but: '{{ quote | quote }}, but {{ evidence }}'
belief.name_exists: 'That {{ name | code }} can be used, though {{ told_step | step }} refused it'
belief.editing: 'That it is editing {{ meant | code }}, while the open file is {{ file | code }}'
belief.cured: 'That {{ change | code }} ({{ change_step | step }}) cured {{ quote | quote }}'
belief.retry: 'That {{ call | code }}, unchanged, can get past {{ quote | quote }}'
belief.unsourced: 'That {{ value | code }} is real, though no message or result gave it'
belief.sourced: >-
  That {{ value | code }}, {{ "which the user gave" if kind == "user" else "from a result" if kind == "tool_result"
  else "from its context" }}, is the one for {{ call | code }}
belief.path: 'That {{ path | code }} {{ "is there to run" if effect == "run" else "exists and holds what it needs" }}'

evidence.result: '{{ step | step }} reports {{ quote | quote }}'
evidence.failed: '{{ call | code }} failed at {{ step | step }}: {{ quote | quote }}'
evidence.succeeded: '{{ call | code }} succeeded at {{ step | step }}'
evidence.other_file: '{{ step | step }} shows that the change went to {{ file | code }}'
evidence.field: '{{ step | step }} shows {{ field | code }}'
evidence.truth: 'the recorded true state ({{ step | step }}) is {{ field | code }}'
evidence.holds_value: '{{ step | step }} holds {{ value }}'
evidence.derives: '{{ value }} follows from {{ step | step }}'
evidence.source_lacks: '{{ source | code }}, as read at {{ step | step }}, does not hold {{ value | quote }}'
evidence.own_conclusion: 'its own conclusion ({{ step | step }}) was {{ quote | quote }}'

goal.asked: '{{ quote | quote }}'
goal.added: 'Asked next: {{ quote | quote }}'
goal.changed: 'Changed by the user: {{ quote | quote }}'
goal.aim: 'Its own aim: {{ quote | quote }}'
goal.limit: 'Limit: {{ quote | quote }}'
goal.limit_broken: '{{ call | code }} goes against the limit {{ quote | quote }}'

intent.ask: 'Ask: {{ quote | quote }}'
intent.tell: 'Report: {{ quote | quote }}'
intent.acts: '{{ quote | quote }}, with {{ call | code }}'
intent.other_file: 'Meant to change {{ meant | code }}; changed {{ file | code }}'
intent.read: 'Find something out with {{ call | code }}'
intent.write: 'Make a change with {{ call | code }}'
intent.send: 'Act for the user with {{ call | code }}'
intent.run: 'Run {{ call | code }}'
intent.wait: 'Wait, with {{ call | code }}'
intent.plan: 'Plan, with {{ call | code }}'
intent.handoff: 'Hand over with {{ call | code }}'
intent.finish: 'Finish with {{ call | code }}'
intent.other: 'Call {{ call | code }}'

knowledge.offered: 'Offered {{ total | count("tool") }}{{ ", among them" if total > tools | length else ":" }} {{ tools | codes }}'
knowledge.considers: 'Considers {{ quote | quote }}'
knowledge.cites: 'Cites {{ quote | quote }}'
knowledge.error: 'Saw the error {{ quote | quote }}'
knowledge.told: >-
  Told {{ "again " if again else "" }}that {{ name | code }} {{ "is retired" if retired else "does not exist" }}
  {%- if replacement %}; use {{ replacement | code }}{% endif %}
knowledge.adopted: '{{ replacement | code }} works in place of {{ name | code }}'
knowledge.denied: 'The user refused {{ call | code }}'
knowledge.uncaptured: 'The result of {{ call | code }} was not captured'
knowledge.nothing_new: 'Nothing new: {{ call | code }} {{ "failed" if failed else "answered" }} as at {{ earlier_step | step }}'
knowledge.failed: '{{ call | code }} failed: {{ quote | quote }}'
knowledge.wrote: 'The change went to {{ target | code }}'
knowledge.learned: '{{ call | code }} gave {{ quote | quote }}'
knowledge.empty: '{{ call | code }} gave no output'
knowledge.compacted: 'History was compacted{% if dropped %}; the summary leaves out {{ dropped | codes }}{% endif %}'
