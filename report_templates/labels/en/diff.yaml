diff.role.failed: Failed
diff.role.good: Good
diff.role.both: Both
diff.size: "{{ size | count('step') }}"
diff.parted: Where they parted
diff.next: What each did next
diff.more: "{% if moves %}… and {{ moves | number }} more{% else %}(the session ends){% endif %}"
diff.nothing_held: (nothing so far)
diff.other_task: "Warning: these sessions seem to have different tasks, so their actions are compared but not their arguments."
diff.no_task: "Warning: a log does not hold its request, so the two tasks may differ."
diff.order_assumed: "Warning: the logs do not show that only one of these failed. {{ id }} is taken as the failed one, because it was named first."
diff.none: No difference that matters was found. Both sessions changed the same things.
diff.shared: >-
  Before that it made {{ calls | count('call') }}, {% if not shared %}none of them made by the good one{% elif shared == calls
  %}which the good one made too{% else %}{{ shared }} of which the good one made too{% endif %}.
diff.unread: By then the good one had looked up {{ calls | codes }} (its {{ steps | steps }}), which the failed one never did.
diff.parting.arguments: >-
  The failed session called {{ failed | code }} with other arguments than the good one.{% for value in values %}
  {{ value.name | code }} was {{ 'absent' if value.failed is none else value.failed | code }} instead of
  {{ 'absent' if value.good is none else value.good | code }}.{% endfor %}
diff.parting.extra: The failed session called {{ failed | code }}, and the good one made no such call.
diff.parting.omitted: The failed session left out {{ good | code }}, which the good one called.
diff.parting.failure: >-
  {{ good | code }} went through in the good session, but {{ 'the call' if failed == good else failed | code }} did not in the
  failed one{% if error %}: {{ error | quote }}{% endif %}.{%
  for value in values %} {{ value.name | code }} was {{ 'absent' if value.failed is none else value.failed | code }} instead of
  {{ 'absent' if value.good is none else value.good | code }}.{% endfor %}
diff.parting.result: >-
  {{ failed | code }} gave the two sessions different answers.{% for value in values %} {{ value.name | code }} was
  {{ value.failed | code }} in the failed one and {{ value.good | code }} in the good one.{% endfor %}
diff.parting.repeated: The failed session called {{ failed | code }} {{ times | times }} for the same answer, where the good one moved on.
diff.parting.cause: The failed session called {{ failed | code }}, which began incident {{ incident_id }}. {{ reason }}
diff.parting.attempt: The failed session tried {{ failed | code }} without success, and the good one made no such call.
diff.parting.content: Both sessions changed the same things, but {{ failed | code }} wrote something else in the failed one.
diff.parting.unread: Neither session changed anything that the other did not, but the failed one never looked up {{ good | code }}.
diff.parting.order: Both sessions made the same changes, but the failed one called {{ failed | code }} where the good one called {{ good | code }}.
diff.parting.answer: Neither session changed anything that the other did not, but only the good one stated {{ numbers | codes }}.
