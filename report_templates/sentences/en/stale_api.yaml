stale.summary: >-
  The agent used {{ name | code }} {{ "again" if retries == 1 else "twice more" if retries == 2 else retries | times | replace(" ", " more ") }} after being told that it
  {{ "is retired" if retired else "does not exist" }}.
stale.told: '{{ step | Step }} answered {{ quote | quote }}.'
stale.retried: '{{ steps | Steps }} met the same refusal.'

stale.from_source: >-
  {{ {"system": "The system prompt", "user": "The user's message", "tool_result": "A result that the agent read",
  "compaction": "A compaction summary", "context": "Injected text"}[kind] }} ({{ step | step }}) still names
  {{ name | code }}: {{ quote | quote }}.
stale.from_tools: '{{ name | code }} is still among the offered tools, so the agent called it ({{ step | step }}).'

stale.fix.source: >-
  {% if replacement %}Replace {{ name | code }} with {{ replacement | code }}{% else %}Correct {{ name | code }}{% endif %} in
  {% if kind == "system" and version %}prompt version {{ version }}{% else %}the text behind {{ step | step }}{% endif %}.
stale.fix.tools: 'Take {{ name | code }} out of the offered tools{% if replacement %}, and offer {{ replacement | code }}{% endif %}.'
stale.fix.prompt: >-
  {% if replacement %}Name {{ replacement | code }} in the prompt as the one to use.
  {%- else %}Have the error, or the prompt, say what to use instead of {{ name | code }}.{% endif %}
stale.listed: '{{ replacement | code }} is inferred: it is the closest name {% if step %}in {{ step | step }}{% else %}among the offered tools{% endif %}.'
stale.tell: >-
  {{ name | code }} {{ "is retired" if retired else "does not exist" }}, so trying again cannot work.
  {% if replacement %}Use {{ replacement | code }}.{% else %}Look up what is available first.{% endif %}

stale.met: 'The agent used {{ name | code }}, and was told that it {{ "is retired" if retired else "does not exist" }}.'
stale.swapped: 'With {{ replacement | code }} in its place, the call worked ({{ step | step }}).'
stale.seen_in: '{{ name | code }} appears before that at {{ step | step }}, but the log does not show that the agent took it from there.'
stale.unprompted: 'No prompt, message or result names {{ name | code }} before the agent does ({{ step | step }}).'
stale.left_out: 'The summary at {{ step | step }} does not mention the refusal.'

stale.dependency: '{{ call | code }} failed {{ rounds | times }} on something that its error calls retired: {{ quote | quote }}.'
stale.dependency.happened: 'The agent calls {{ call | code }} at {{ steps | steps }}, and gets that error each time.'
stale.dependency.fix: 'Update the tool behind {{ call | code }}, or tell the agent what to use in its place.'
