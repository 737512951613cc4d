export.examples: >-
  Wrote {{ train | count('example') }} for training and {{ validation | number }} for validation:
  {{ recorded | number }} recorded, {{ reviewed | number }} reviewed and {{ model | number }} model-labelled.
export.no_examples: >-
  No step has a target from these sources. Confirm incidents with `agentlens review`, or label steps with
  `agentlens scan --model`.
export.one_sided: "{{ file }} is empty, as whole sessions are split. Export more sessions, or change --validation."
eval.not_judged: >-
  {{ sessions | number }} of {{ total | count('labelled session') }} had no full judgement from the models, and counted for
  neither side: {{ ids | codes }}{% if sessions > ids | length %} and more{% endif %}.
eval.none_judged: Nothing is left to compare. Remove the cause given above, or leave out the models to score the rules alone.
