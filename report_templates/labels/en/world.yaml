progress.play: Playing
world.totals: >-
  {{ "Held-out" if held_out else "Practice" }} cases: {{ passed | number }} of {{ cases | number }} passed
  {%- if passed_at_first != passed %} ({{ passed_at_first | number }} at the first try){% endif %}, with a mean score of {{ score }}.
world.unanswered: "Error: a model did not answer, so the scorecard is incomplete. It gives the reason."
