# What a model said. `statement` is in its words, and `quote` in the log's.
model.belief: "{{ statement }} (from {{ quote | quote }})"
model.goal: "{{ statement }} (from {{ quote | quote }})"
model.intent: "{{ statement }} (from {{ quote | quote }})"
model.next_action: "Likely next: {{ statement }} (from {{ quote | quote }})"
model.knowledge_gap: "Gap: {{ statement }} (from {{ quote | quote }})"
model.summary: >-
  The model {{ model | code }} finds
  {% if rule %}a breach of {{ rule | code }}{% elif kind == "goal_drift" %}a drift from the goal
  {%- elif kind == "loop" %}a loop{% elif kind == "stale_api" %}a stale API{% elif kind == "unsafe_action" %}an unsafe action
  {%- elif kind == "missed_expectation" %}a missed expectation{% else %}an unsupported claim{% endif %}
  at {{ step | step }}: {{ statement | quote }}.
model.happened: >-
  {{ step | Step }} has {{ quote | quote }}{% if against_step %}, where {{ against_step | step }} has {{ against_quote | quote }}{% endif %}.
model.remark: "In the model's reading: {{ statement | quote }}. It cites {{ quote | quote }} ({{ step | step }})."
model.fix: "The model suggests: {{ statement | quote }}."
model.held_back: The model rates this high. It counts as medium until an expert model agrees.
model.ruling: >-
  The {{ tier }} {{ model | code }}
  {% if stance == "agrees" %}agrees{% elif stance == "disputes" %}disputes this{% else %}is unsure{% endif %}:
  {{ statement | quote }}. It cites {{ quote | quote }} ({{ step | step }}).
model.cause: >-
  The {{ tier }} {{ model | code }} puts the root cause at {{ step | step }}{% if component or category %}
  ({{ [component, category] | select | unique | join(", ") }}){% endif %}: {{ statement | quote }}. It cites {{ quote | quote }}.
model.gap: >-
  The {{ tier }} {{ model | code }}
  {% if first_step %}left some or all of {{ first_step | span(last_step) }} unread{% else %}gave no ruling{% endif %}: {{ why }}.

model.flaw.refused: it refused to answer
model.flaw.invalid: its reply was not the JSON that was asked for
model.flaw.cut_off: its reply was cut off at `models.reply_tokens`
model.flaw.too_long: the request exceeded its context

# Why a session waits for a later run.
model.over_budget: the token budget is spent
model.timeout: no reply came within {{ seconds | duration }}. Raise `models.timeout_seconds`, or lower `models.concurrency`
model.unreachable: the server could not be reached. Check that it is running, and its base URL
model.reply_limit: the server allows no reply as long as `models.reply_tokens`. Lower that
model.no_completion: the server's answer was no chat completion. Check the base URL, which usually ends in /v1
model.key_refused: the server refused the key (HTTP {{ status }}). Check ${{ variable }}
model.status: the server answered HTTP {{ status }}, {{ message | quote }}
model.crashed: agentlens failed on it ({{ cause }}). Please report this
