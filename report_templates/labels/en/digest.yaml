# A session turn by turn.
digest.title: Turn by turn
digest.title.changed: Changed
digest.title.checks: Checks
digest.title.said: Said
digest.title.claim: Claimed
digest.title.reaction: Person
digest.title.incident: Incident
digest.turn: Turn {{ number }}
digest.totals: >-
  {{ turns | count('turn') }}{% if changing %}: {{ changing | number }} with changes, of which {{ verified | number }} had a
  check pass after the last change{% endif %}.
digest.badly_taken: The person objected or reported a problem after {{ 'turns' if turns[1:] else 'turn' }} {{ turns | listed }}.
digest.changed: >-
  {{ names | map('code') | join(', ') }}{% if more %} and {{ more | number }} more{% endif %}.
  {{ 'A check' if verified else 'No check' }} passed afterwards.
digest.checks: >-
  {{ checks | join('; ') }}{% if more %}; {{ more | number }} more before
  {%- if failing %}, of which {{ failing | number }} failed{% endif %}{% endif %}.
digest.check: >-
  {{ name | code }} {{ 'passed' if passed else 'failed' }} ({{ step | step }})
  {%- if failures %} after failing {{ failures | times }}{% endif %}
digest.claim: "{{ claim }} ({{ status }}{% if step %} by {{ step | step }}{% endif %})"
digest.reply: "{{ quote | quote }} ({{ step | step }})"
digest.no_reply: No closing reply.
digest.refutes: Reported a problem ({{ step | step }}).
digest.objects: Objected ({{ step | step }}).
digest.incident: "{{ kind | kind }}, {{ severity }}: {{ id }}"
digest.brief: "{{ changes | number }} changed, {{ 'check passed' if verified else 'no check passed' }}"
digest.shortened: Turns with no sign of trouble get one line. --format markdown tells each in full.
digest.routine: >-
  … {{ count | count('routine step') }}{% if tools %}: {{ tools | join(', ') }}{% endif %}
  {%- if changed %}; changed {{ changed | map('code') | join(', ') }}{% if more %} and {{ more | number }} more{% endif %}{% endif %}
digest.folded: Routine steps are folded. --steps 1- prints them all.
