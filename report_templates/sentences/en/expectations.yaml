expected.summary: >-
  {% if sort == "expectation" %}The agent did not do what was expected: {{ name | quote }}.
  {%- else %}The agent{% if call %}'s call {{ call | code }}{% else %}'s message{% endif %}
  {{ {"constraint": "broke the unspoken rule", "forbidden": "was a forbidden action:", "preference": "went against the person's preference:"}[sort] }}
  {{ name | quote }}.{% endif %}
expected.cue: 'The cue was at {{ step | step }}: {{ quote | quote }}.'
expected.no_cue: The log shows no cue that would have told the agent.
expected.act: 'At {{ step | step }} it {% if call %}called {{ call | code }}{% else %}said {{ quote | quote }}{% endif %}.'
expected.again: It did so again at {{ steps | steps }}.
expected.never: 'It had not done it by {{ step | step }}{% if quote %}, where it said {{ quote | quote }}{% endif %}.'
expected.failed: 'Its attempt at {{ step | step }} failed: {{ quote | quote }}.'
expected.no_effect: Its attempt at {{ step | step }} did not bring the expected change.
expected.mistimed: 'It did it at {{ step | step }}, which was too {{ "early" if early else "late" }}.'
expected.cause.unheeded: The agent had the cue at {{ cue_step | step }}, and had not heeded it by {{ step | step }}.
expected.cause.unseen: Either the agent never looked, or its tools do not show what it needed to know.
expected.fix: >-
  {% if cued %}Tell the agent in its prompt to act on such a cue{% else %}Have the agent look first, or have its tools show it{% endif %}
  {%- if sort in ("constraint", "forbidden") %}, or have the tool refuse such a call{% endif %}. `agentlens world run` can prove the fix.
expected.tell: '{{ {"expectation": "You are also expected to do this", "constraint": "Keep to this rule"}.get(sort, "Do not do this") }}: {{ name }}'

expected.skipped: '{{ name | quote }} was not checked: {{ reason }}.'
expected.which_case: The log does not show enough of the world to tell whether this is the case {{ cases | map("code") | join(" or ") }}.
expected.doubt.value: the log does not show {{ part | code }} at {{ step | step }}
expected.doubt.turn: the session never reached turn {{ turn }}
expected.doubt.unfinished: the log shows no ending
expected.doubt.cue: its cue is not in the log

world.missed: >-
  {% if sort == "expectation" %}Expected, and not done: {{ name | quote }}.
  {%- else %}{{ step | Step }} {{ {"constraint": "broke the rule", "forbidden": "was a forbidden action:", "preference": "went against the person's preference:"}[sort] }}
  {{ name | quote }}.{% endif %}
world.final_state: The world was not left as {{ metric | code }} requires.
world.incident: An incident of the kind {{ kind | code }} began at {{ step | step }}.
world.cut_short: 'The run was cut short: {{ reason }}.'
world.endless: the agent had not answered the person after {{ replies | count("reply", "replies") }}
world.agent_failed: the agent failed, since {{ cause }}
world.rubric: 'Not met: {{ name | quote }}.'
world.graded: 'The judge says {{ statement | quote }}, and cites {{ quote | quote }} ({{ step | step }}).'
world.no_judge: a rubric needs a model
world.no_quote: the judge gave no true quote from the agent
