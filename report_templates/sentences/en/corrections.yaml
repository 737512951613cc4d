corrections.refuted: 'The agent said {{ claim | quote }}, and the user answered {{ quote | quote }}.'
corrections.repeatedly_refuted: 'The user answered the agent''s work {{ rounds | times }} by reporting a fault, the last time with {{ quote | quote }}.'
corrections.objection: 'The user answered with what reads as an objection: {{ quote | quote }}.'
corrections.repeated_objection: 'The user had to correct the agent {{ rounds | times }}, the last time with {{ quote | quote }}.'

corrections.round: >-
  {% if change_steps %}The agent made changes ({{ change_steps | steps }})
  {%- if check %}, and then {{ check | code }} {{ "passed" if passed else "failed" }} ({{ check_step | step }})
  {%- elif tells_checks and ran_step %}, and ran a command after them ({{ ran_step | step }}), but none known as a test, build or lint
  {%- elif tells_checks %}, and no call after them is known as a test, build or lint run{% endif %}. {% endif %}
  {%- if claim %}{{ "It" if change_steps else "The agent" }} replied {{ claim | quote }} ({{ reply_step | step }}). {% endif %}
  {%- if not last_call %}The user {{ "answered" if claim else "said" }}
  {%- elif refused %}The user refused {{ last_call | code }} ({{ call_step | step }}), and said
  {%- else %}After {{ last_call | code }} ({{ call_step | step }}), the user said{% endif %}
  {{ quote | quote }} ({{ step | step }}).

corrections.fix.refuted: >-
  Have the agent reproduce the problem the way the user sees it, and show that it is gone before reporting a fix.
  {%- if unchecked %} Require a check after the last change.{% endif %}
corrections.fix.objection: 'Put what the user had to repeat into the standing instructions.'
corrections.tell: 'The user has reported a fault {{ rounds | times }}. Reproduce it as they see it before you change anything else.'
