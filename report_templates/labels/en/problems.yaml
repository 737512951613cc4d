html.kind.friction: Recurring failure
problems.friction: "{{ call | code }} failed the same way in several sessions: {{ error | quote }}."
problems.spread: "{{ failures | count('failure') }} in {{ sessions | count('session') }}"
problems.reassigned: 'A reviewer gave the cause: {{ [step and step | step, component, category] | select | join(", ") }}.'
problems.dismissed: "Not counted or listed: {{ incidents | count('incident') }} that reviewers dismissed."
problems.all_dismissed: No incident stands in {{ sessions | count('session') }}.

problems.lesson.replace: "If {{ name | code }} fails with {{ error | quote }}, use {{ new | code }} instead of {{ old | code }}."
problems.lesson.drop: "If {{ name | code }} fails with {{ error | quote }}, leave out {{ old | code }}."
problems.lesson.launch: "If {{ name | code }} fails with {{ error | quote }}, start it with {{ new | code }}."
problems.lesson.prepare: "If {{ name | code }} fails with {{ error | quote }}, run {{ new | code }} and try again."
problems.lesson.read: "Open a file with {{ new | code }} before using {{ name | code }} on it, to avoid {{ error | quote }}."
problems.worked: "This worked in {{ sessions | count('session') }}."
problems.folders: "Learnt in {{ folders | codes }}{% if more %}, and in {{ more | count('other folder') }}{% endif %}:"
problems.no_folder: "Learnt in sessions that record no folder:"

problems.shown: >-
  {% if not problems %}No problem found.{% elif shown < problems %}The first {{ shown }} of {{ problems | count('problem') }}.
  --limit shows more.{% else %}{{ problems | count('problem') }}.{% endif %}
problems.has_rules: "{{ lessons | count('lesson') }} for AGENTS.md or CLAUDE.md: {{ command }}"
problems.read_rules: These lines quote the logs. Read them before you paste them.
problems.no_rules: No lesson yet. One needs two sessions that met the same error and got past it in the same way.
