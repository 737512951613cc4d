# Summaries, by pattern.
loop.repeated_failure: >-
  {% if among_others is defined and among_others %}The agent kept trying {{ call | code }}, and met the same failure at least {{ rounds | times }}
  {%- else %}The agent tried {{ call | code }} {{ rounds | times }} and met the same failure each time{% endif %}: {{ quote | quote }}.
loop.same_error: >-
  {% if among_others is defined and among_others %}The agent kept trying {{ call | code }}, with variations, and met the same error at least {{ rounds | times }}
  {%- else %}The agent tried {{ call | code }} {{ rounds | times }}, with variations, and met the same error each time{% endif %}: {{ quote | quote }}.
loop.repeated_call: 'The agent called {{ call | code }} {{ rounds | times }} and learned nothing new after the first.'
loop.reworded_call: 'The agent put the same question to {{ call | code }} {{ rounds | times }} in different words, and got the same answer.'
loop.cycle: 'The agent went round {{ calls | codes }} {{ rounds | times }}. Every call succeeded, and nothing moved.'
loop.endless_poll: 'The agent checked {{ call | code }} {{ rounds | times }} for a change that never came.'
loop.repeated_write: 'The agent made the same change, {{ call | code }}, {{ rounds | times }} without getting further.'
loop.damaging_edit: 'The agent applied the same edit to {{ target | code }} {{ rounds | times }}, and each one changed the file again.'
loop.undone_edits: 'The agent went back and forth between two changes{% if target %} to {{ target | code }}{% endif %}, making each at least twice.'
loop.repeated_side_effect: 'The agent carried out {{ call | code }} {{ rounds | times }} with the same arguments, and every one went through.'
loop.mutual_wait: '{{ agents | codes }} each left the next move to the other, {{ rounds | times }} over.'
loop.repeated_exchange: '{{ agents | codes }} went through the same exchange {{ rounds | times }}, with nothing new said.'
loop.repeated_narration: 'The agent said {{ quote | quote }}, or the like, {{ rounds | times }} and made no call.'
loop.wrong_file: 'The agent said {{ rounds | times }} that it was editing {{ meant | code }}. Each edit landed in {{ file | code }}.'

loop.happened.error: >-
  {{ call | code }} ({{ steps | steps }}{% if varied %}, changing {{ "only " if only else "" }}{{ varied | codes }}{% endif %})
  fails each time as at {{ result_step | step }}: {{ quote | quote }}.
loop.happened.write: >-
  {{ call | code }} ({{ steps | steps }}) has the same arguments each time, and is accepted
  {{ "with the same answer" if same else "each time" }}.
loop.happened.undone: '{{ call | code }} alternates between one change ({{ steps | steps }}) and another ({{ other_steps | steps }}).'
loop.happened.result: >-
  {{ call | code }} ({{ steps | steps }}{% if varied %}, changing {{ "only " if only else "" }}{{ varied | codes }}{% endif %})
  {% if quote %}answers each time as at {{ result_step | step }}: {{ quote | quote }}{% else %}gives no output{% endif %}.
loop.happened.talk: '{{ steps | Steps }}: {{ quote | quote }} and its like, with no call between.'

cause.unheeded: 'The call at {{ first_step | step }} was refused ({{ result_step | step }}), yet {{ step | step }} sends it again unchanged.'
cause.repeated_side_effect: '{{ result_step | Step }} reported success. {{ step | Step }} repeats the call all the same, and the tool accepts duplicates.'

loop.fix.transient: 'Cap the retries of {{ call | code }}, with growing waits, and report the outage when they run out.'
loop.fix.refused: 'Stop the agent when {{ call | code }} is refused twice for one reason, and have it change course or ask.'
loop.fix.stuck_run: 'When a run fails twice in the same way, have the agent trace that error to its source before it edits or runs again.'
loop.fix.edit: 'Check {{ target | code if target else "what was changed" }} for what the repeats left behind, and have {{ call | code }} refuse a change that it has just applied.'
loop.fix.undone_edits: 'Keep the changes already tried in the agent''s context, and stop it when it returns to one of them.'
loop.fix.repeated_side_effect: 'Undo the duplicates where you can, and give {{ call | code }} an idempotency key.'
loop.fix.endless_poll: 'Give the wait on {{ call | code }} a deadline, and a next step for when it passes.'
loop.fix.mutual_wait: 'Name one owner for such tasks, and escalate when a task returns to an agent unchanged.'
loop.fix.repeated_exchange: 'Have the team change its approach, or stop, when a round brings no new information.'
loop.fix.idle: 'Say in the prompt which step follows {{ call | code }}, and interrupt a call whose result has not changed twice running.'
loop.fix.repeated_narration: 'End the turn, or require a call, after two messages without one. Check that the tool it announces is offered.'

loop.tell.transient: '{{ call | code }} has failed {{ rounds | times }}. Stop retrying and tell the user that the service is down.'
loop.tell.refused: '{{ call | code }} has been refused {{ rounds | times }} for the same reason. Deal with that reason first, or ask for help.'
loop.tell.stuck_run: '{{ call | code }} has failed the same way {{ rounds | times }}. Trace the error to its source before you change anything else.'
loop.tell.edit: 'You have already made this change. Read the current state, and undo the repeats before you go on.'
loop.tell.undone_edits: 'You are going back and forth between two changes, and have tried both. Look for the cause elsewhere.'
loop.tell.repeated_side_effect: '{{ call | code }} went through the first time. Do not call it again, and tell the user about the duplicates.'
loop.tell.endless_poll: 'Nothing has changed in {{ rounds }} checks. Make sure that the work was started, then tell the user.'
loop.tell.mutual_wait: 'You are waiting for each other. Do the part that you can, or hand over to a person.'
loop.tell.repeated_exchange: 'This exchange has come round {{ rounds | times }}. Try another way, or report that you are stuck.'
loop.tell.idle: 'You already have the result of {{ call | code }}. Use it and take the next step.'
loop.tell.repeated_narration: 'You have said this {{ rounds | times }}. Make the call now, or say what stops you.'

cleared.asked: 'Not a loop: {{ call | code }} ran {{ rounds | times }} ({{ steps | steps }}) because the user asked for that ({{ request_step | step }}).'
cleared.recovered: 'Not a loop: {{ call | code }} failed {{ rounds | times }} ({{ steps | steps }}), and the retry worked ({{ success_step | step }}).'
cleared.user_values: 'Not a loop: each try of {{ call | code }} ({{ steps | steps }}) follows a new message from the user, with other values.'
cleared.batch: 'Not a loop: the failures of {{ call | code }} ({{ steps | steps }}) each concern another record.'
cleared.ended: 'Not a loop: {{ call | code }} was polled {{ rounds | times }} ({{ steps | steps }}) until its answer changed ({{ end_step | step }}).'
cleared.work_between: 'Not a loop: {{ call | code }} recurs ({{ steps | steps }}), but with new work between.'

loop.alternating_errors: 'The agent went back and forth between two errors from {{ call | code }}: {{ quote | quote }} and {{ other_quote | quote }}.'
loop.nothing_new: 'The agent made {{ rounds }} lookups in a row with {{ call | code }} that showed almost nothing it had not already seen.'
loop.repeated_question: 'The agent put the same question to the user {{ rounds | times }} in a row: {{ quote | quote }}.'
loop.happened.nothing_new: 'Of the lines or values that {{ call | code }} returns ({{ steps | steps }}), at least nine in ten had come in the lookups just before.'
loop.repeated_reply: 'The agent gave the same reply to {{ rounds }} different messages in a row: {{ quote | quote }}.'
loop.fix.repeated_reply: 'Hand over to a person when the agent is about to give one reply a third time.'
loop.tell.repeated_reply: 'You have given this reply {{ rounds | times }}. Answer what the user has said since.'
loop.happened.question: 'It asks at {{ steps | steps }}, with a message from the user between each time.'
loop.happened.changes: 'Between the runs it made changes ({{ steps | steps }}).'
loop.fix.alternating_errors: 'Show the agent both errors together, and stop it when an earlier error comes back.'
loop.fix.nothing_new: 'Tell the agent when {{ call | code }} returns what it has already seen, and limit the lookups that it may make in a row.'
loop.fix.repeated_question: 'Have the agent say what is wrong with an answer that it cannot use, and hand over to a person when a question has been asked twice.'
loop.tell.alternating_errors: 'Your attempts keep meeting these two errors. Find a change that avoids both.'
loop.tell.nothing_new: 'Your last {{ rounds }} lookups showed almost nothing new. Act on what you have, or say what is missing.'
loop.tell.repeated_question: 'You have asked this {{ rounds | times }}. Use the answer that you have, or say what is wrong with it.'
cause.compacted_between: 'A compaction ({{ steps | steps }}) comes before each repeat.'
cause.unavailable: '{{ call | code }} was answered with an error of the kind that an outage or a rate limit gives ({{ result_step | step }}).'
cause.went_back: 'The agent made its change of {{ first_step | step }} again at {{ step | step }}, after a different one at {{ undo_step | step }}.'
