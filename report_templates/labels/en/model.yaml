section.opinion: Opinion
progress.model: Asking the model
progress.expert: Asking the expert
judging.chosen: "{{ sessions | number }} {{ 'unremarkable' if reason == 'sampled' else reason | replace('_', ' ') }}"
judging.idle: The {{ tier }} {{ model | code }} has nothing new to judge.
judging.done: >-
  The {{ tier }} {{ model | code }} judged {{ judged | number }} of {{ sessions | count('session') }} ({{ reasons | listed }})
  in {{ requests | count('request') }} and {{ tokens | count('token') }}. Statements kept: {{ kept | number }}.
  Dropped as malformed or lacking a true quote: {{ dropped | number }}.
judging.estimate: >-
  Dry run: the {{ tier }} {{ model | code }} would judge {{ sessions | count('session') }} ({{ reasons | listed }})
  in about {{ requests | count('request') }} and {{ tokens | count('token') }}.{% if waiting %}
  The budget would leave {{ waiting | number }} for a later run.{% endif %}
judging.unread: "Left unread: {{ sessions | count('session') }} with {{ steps | count('step') }}."
judging.waiting: "The {{ tier }} {{ model | code }} has not judged {{ sessions | count('session') }}, which the next run will retry: {{ reason }}."
judging.gaps: "The {{ tier }} {{ model | code }} judged {{ sessions | count('session') }} only in part: {{ why }}. The view model_opinions lists them, and --ask-again retries them."
judging.busy: Another run is asking the model about this store, so this one did not.
