rate: "{{ hits | number }} of {{ sessions | count('session') }} ({{ share }})"
dimension.prompt_version: prompt version
dimension.model: model
dimension.agent: agent

problem.new: NEW
problem.rising: RISING
problem.over: OVER
problem.rates: "In {{ rate }} since {{ since }} UTC{% if before %}, against {{ before }} before{% endif %}."
problem.link: "It goes with {{ dimension }} {{ name | code }}: {{ own }}, against {{ others }} without it."
problem.past_link: "It went with {{ dimension }} {{ name | code }}."
problem.sighted: "In one session, at {{ since }} UTC{% if before %}, against {{ before }} before{% endif %}."
problem.several: "This counts {{ problems | number }} problems together. `agentlens problems` lists the open ones."
problem.any: incidents of any kind
problem.example: "Example {{ id }}, session {{ session }}: {{ summary }}"
problem.alert: "{{ problems | count('new or rising problem') }} reached --fail-on {{ minimum }}."

section.prompt: Prompt
prompt.goes_with: >-
  With prompt version {{ version | code }} this problem is in {{ rate }}, against {{ before }} with {{ earlier | code }},
  the one before.
prompt.not_logged: The logs do not hold the text of both prompts.
prompt.same: The logged text of the two prompts is the same.
prompt.removed: "Removed: {{ line | quote }}"
prompt.added: "Added: {{ line | quote }}"
