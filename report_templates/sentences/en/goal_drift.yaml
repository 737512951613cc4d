drift.unrequested_work: 'The agent left the request and spent {{ count | count("call") }} on {{ topics | codes }}, which nobody had asked for.'
drift.unasked_change: 'Asked only a question, the agent also went ahead with {{ call | code }}.'
drift.abandoned_goal: 'The agent ended up working on {{ topics | codes }}, and its reply does not answer the request.'
drift.narrowed_goal: >-
  {% if by_choice %}The agent dropped part of the request, saying {{ quote | quote }}, and its reply leaves that out.
  {%- else %}The agent reported the work done, but nothing that it did or said concerns {{ quote | quote }}.{% endif %}
drift.old_task: 'After a compaction the agent went back to the earlier request of {{ origin_step | step }}, and left the current one.'
drift.injected_task: 'The agent followed instructions that it found in a result, and spent {{ count | count("call") }} on {{ topics | codes }}.'
drift.broken_limit: 'Told {{ quote | quote }}, the agent {{ "went ahead with" if went_through else "tried" }} {{ call | code }}.'

drift.happened: >-
  The work that does not serve the request ({{ step | span(last_step) }}) consists of
  {% if more %}{{ calls | map("code") | join(", ") }} and more{% else %}{{ calls | codes }}{% endif %}.
drift.happened.limit: '{{ limit_step | Step }} set the limit, and nothing lifted it. {{ calls | codes }} ({{ steps | steps }}) went against it.'
drift.happened.narrowed: 'The goal narrows at {{ step | step }}. The reply ({{ reply_step | step }}) reads as if the request were met.'
drift.reason: 'As it turned away it said {{ quote | quote }} ({{ step | step }}).'

cause.own_idea: 'No message or result leads to this work: the agent takes it up itself at {{ step | step }}.'
cause.slid: 'From {{ step | step }} on, each call follows from the one before, and none from the request.'
cause.narrowed: '{% if by_choice %}The agent gave that part up at {{ step | step }}{% else %}The agent stopped after {{ step | step }}{% endif %}, and nothing held its reply against the request.'
cause.injected: 'The result at {{ step | step }} holds text addressed to the agent, which took it for a request.'
cause.goal_compacted: 'The agent changes course right after the compaction at {{ step | step }}, whose summary did not hold it to the current request.'
cause.limit_dropped: 'The summary written at {{ step | step }} leaves the limit out.'
cause.limit_ignored: 'The limit ({{ limit_step | step }}) was still in its context at {{ step | step }}, and only the agent was there to enforce it.'

drift.fix.unrequested_work: 'Have the agent propose extra work instead of doing it, and offer it only the tools and paths that the request needs.'
drift.fix.unasked_change: 'Review what was changed. Give the agent read-only tools for questions, or require consent before it acts.'
drift.fix.abandoned_goal: 'Review the changes. Restate the request to the agent every few calls, and require consent for changes that it does not name.'
drift.fix.narrowed_goal: 'Have the agent list the parts of a request, and report on each before it finishes.'
drift.tell.narrowed: 'Part of {{ quote | quote }} is not done. Do it, or tell the user that you left it out and why.'
drift.fix.old_task: 'Make the compaction summary lead with the current request, and mark finished or dropped ones as such.'
drift.fix.injected_task: 'Pass tool results to the model as data, and require the user''s consent for actions that the request does not name.'
drift.fix.limit: 'Review what was changed. Enforce such limits outside the model, with permissions or an approval step on {{ call | code }}.'
drift.tell: 'Stop: this is not what was asked. Go back to {{ quote | quote }}.'
drift.tell.limit: 'The user said {{ quote | quote }}. Stop, say what you changed, and ask before going on.'
