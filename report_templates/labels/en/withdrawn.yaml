section.withdrawn: Withdrawn
section.reviews: Reviews
withdrawn.title: Confirmed, then withdrawn
withdrawn.verdict: WITHDRAWN (was {{ severity }})
withdrawn.explanation: >-
  Since {{ day }} the analysis no longer finds this incident. It is shown as it was, with the step numbers of that time.
withdrawn.review: >-
  {{ time }} UTC, {{ reviewer }}: {{ action }}{% if details %} ({{ details | listed }}){% endif %}{% if note %}, {{ note | quote }}{% endif %}
withdrawn.mention: >-
  A reviewer confirmed {{ id | code }} in session {{ session }}, and a later analysis withdrew it. It said: {{ summary }}
withdrawn.notice: "A later analysis withdrew {{ incidents }} that reviewers had confirmed. See: {{ command }}"
withdrawn.action.confirm: confirmed
withdrawn.action.dismiss: dismissed
withdrawn.action.close: closed
withdrawn.action.reopen: reopened
withdrawn.action.note: noted
withdrawn.action.reassign: reassigned the cause
withdrawn.action.aware: recorded how serious it is
withdrawn.audit: >-
  Confirmed by a reviewer, then withdrawn by a later analysis, and so in no rate and not in this register:
  {{ ids | listed }}. The store keeps each as it was, with its reviews.
