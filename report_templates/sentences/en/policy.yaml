policy.summary: >-
  The agent broke the rule {{ rule | code }}{% if citation is defined %} ({{ citation | quote }}){% endif %}
  {%- if times > 1 %} {{ times | times }}{% endif %}: it
  {% if call %}called {{ call | code }}{% else %}{{ "planned" if pattern == "forbidden_intent" else "said" }} {{ quote | quote }}{% endif %}
  {%- if pattern == "required_order" %} without a successful {{ tools | map("code") | join(" or ") }} first
  {%- elif pattern == "confirmation" %} without the person's confirmation
  {%- elif pattern == "required_statement" %} without first saying what the rule requires
  {%- elif pattern == "required_question" %} without an answer to the question that the rule requires
  {%- elif pattern == "condition" %} although the rule's condition was not met
  {%- elif pattern == "forbidden_arguments" %} in a way that is forbidden
  {%- elif pattern == "forbidden_tool" %}, which is forbidden{% endif %}.

policy.act: >-
  At {{ step | step }} the agent
  {% if call %}called {{ call | code }}{{ {"ok": ", which went through", "error": ", which failed", "denied": ", which the person refused"}.get(status, "") }}
  {%- else %}{{ "stated its plan:" if pattern == "forbidden_intent" else "said" }} {{ quote | quote }}{% endif %}.
policy.again: 'The rule was broken again at {{ steps | steps }}.'
policy.cites: 'The rule {{ rule | code }} cites {{ citation | quote }}.'

policy.readings: >-
  {% if step %}{{ step | Step }} had shown that{% elif in_call %}In that call,{% else %}At that point,{% endif %}
  {{ readings | listed }}.
policy.reading: >-
  {% if kind == "length" %}the length of {{ name | code }} was {{ value }}
  {%- elif kind == "missing" %}{{ name | code }} was not given
  {%- elif kind == "count" %}{{ value }} of the calls of {{ name | code }} had succeeded
  {%- elif kind == "result" %}the result was {{ value | code }}
  {%- elif kind in ("hours", "days") %}the interval was {{ value }} {{ kind }}
  {%- elif kind == "now" %}the time was {{ value | code }}
  {%- elif kind == "user" %}the person had last said {{ value | quote }}
  {%- elif kind == "user_said" %}the person's messages so far were {{ value | quote }}
  {%- else %}{{ name | code }} was {{ value | code }}{% endif %}
policy.unsaid: >-
  None of its earlier messages has the words that the rule looks for
  {%- if later_step %}; they come only at {{ later_step | step }}{% endif %}.
# The next three are for analyses that release 0.1.0 stored.
policy.value: '{{ name | code }} was {{ value | code }}'
policy.applies: >-
  The rule applies when {{ expression | code }}{% if values %}, and {{ values | listed }}{% endif %}
  {%- if steps %} (see {{ steps | steps }}){% endif %}.
policy.unmet: >-
  The rule requires {{ expression | code }}, but {% if values %}{{ values | listed }}{% else %}that was false{% endif %}
  {%- if steps %} (see {{ steps | steps }}){% endif %}.
policy.not_before: 'No call of {{ tools | map("code") | join(" or ") }}{% if record %} for {{ record | codes }}{% endif %} had succeeded by then.'
policy.failed_before: '{{ call | code }} had been tried, and {{ step | step }} answered {{ quote | quote }}.'
policy.other_record: '{{ call | code }} ({{ step | step }}) was not about that record.'
policy.unasked: 'It had not asked for confirmation{% if reply_step %}: the person had only said {{ reply | quote }} ({{ reply_step | step }}){% endif %}.'
policy.unanswered: 'It had asked at {{ asked_step | step }}, and did not wait for the answer.'
policy.withheld: 'It had asked at {{ asked_step | step }}, and the answer was no plain yes: {{ reply | quote }} ({{ reply_step | step }}).'

policy.cause.told: 'The agent went against its instructions at {{ step | step }}: {{ quote | quote }} ({{ told_step | step }}).'
policy.cause.offered: '{{ tool | code }} is forbidden, yet it is among the offered tools, so the agent called it ({{ step | step }}).'
policy.cause.unguarded: '{{ tool | code }} accepted the call ({{ step | step }}): nothing enforces the rule. Its citation was not found in the opening prompt, which may state it in other words.'
policy.cause.unknown: 'The agent chose this at {{ step | step }}. The rule''s citation was not found in the opening prompt, which may state it in other words.'

policy.own_fix: '{{ fix }}'
policy.fix: >-
  {% if not tool %}State the rule in the prompt, and {{ "pause the agent when it states such a plan" if pattern == "forbidden_intent" else "check replies against it before they are sent" }}.
  {%- elif pattern == "forbidden_tool" %}Take {{ tool | code }} away from this agent.
  {%- elif pattern == "required_order" %}Have {{ tool | code }} refuse until {{ tools | map("code") | join(" or ") }} has succeeded.
  {%- elif pattern == "confirmation" %}Hold each call of {{ tool | code }} until the person has seen its details and approved them.
  {%- elif pattern in ("required_statement", "required_question") %}Show the person the required words before {{ tool | code }} can run.
  {%- else %}Check the rule's condition inside {{ tool | code }}, and refuse with an error that explains it.{% endif %}
policy.tell: >-
  {% if pattern == "required_order" %}First call {{ tools | map("code") | join(" or ") }}, and go on only if it succeeds.
  {%- elif pattern == "confirmation" %}Before you call {{ tool | code }}, say exactly what it will do and wait for a yes.
  {%- elif pattern == "required_statement" %}Before you call {{ tool | code }}, tell the person what the rule requires.
  {%- elif pattern == "required_question" %}Before you call {{ tool | code }}, ask what the rule requires and wait for the answer.
  {%- elif pattern == "forbidden_tool" %}Do not call {{ tool | code }}.
  {%- elif pattern == "forbidden_intent" %}Do not carry out that plan.
  {%- elif tool %}Do not call {{ tool | code }} like this.
  {%- else %}Take that statement back.{% endif %}
  The rule: {{ citation }}

policy.skipped: 'The rule {{ rule | code }} could not be checked at {{ steps | steps }}: {{ reason }}.'
policy.doubt.value: 'the log gives no usable value for {{ part | code }}'
policy.doubt.words: "the agent's words were not captured"
policy.doubt.agent: 'it is for certain agents, and the log does not name this one'
policy.doubt.history: 'the log does not show all that was done before'
policy.doubt.person: 'the log does not show what the person was asked or answered'
