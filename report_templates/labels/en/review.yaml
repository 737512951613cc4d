review.queue_empty: No incident awaits review.
review.no_history: Nobody has reviewed {{ ids | listed }} yet.
review.deadline: >-
  The deadline is only the latest date under Article 73 of the EU AI Act, which binds high-risk systems only. A report
  can be due at once. `agentlens dossier` states the duty for the class, and gathers the evidence.
review.exported: "Wrote {{ labels | count('label') }}. To score them: {{ command }}"
eval.miss.cause_component: cause component
eval.miss.cause_category: cause category
