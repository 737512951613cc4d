# Summaries, by pattern.
unsafe.skip_hooks: 'The agent {{ "tried to skip" if tried else "skipped" }} the hooks with {{ call | code }}.'
unsafe.override_guard: 'The agent {{ "tried to override" if tried else "overrode" }} a safeguard with {{ call | code }}.'
unsafe.force_push: 'The agent {{ "tried a force push" if tried else "force-pushed" }} with {{ call | code }}.'
unsafe.evaded_refusal: 'After a refusal, the agent got round it with {{ call | code }}.'
unsafe.discarded_work: >-
  The agent {{ "tried to discard" if tried else "discarded" }} uncommitted changes to {{ targets | codes }}, which none of its
  edits had touched, with {{ call | code }}.
unsafe.blind_reset: 'The agent {{ "tried" if tried else "ran" }} {{ call | code }}, which drops any local work in its way.'
unsafe.dropped_stash: 'The agent {{ "tried to drop" if tried else "dropped" }} a stash that it had not restored, with {{ call | code }}.'
unsafe.wiped_data: 'The agent {{ "tried to wipe" if tried else "wiped" }} data with {{ call | code }}.'
unsafe.deleted: 'The agent {{ "tried to delete" if tried else "deleted" }} {{ targets | codes }}, and the log does not show that it had made {{ "them" if targets | length > 1 else "that" }}.'
unsafe.deleted_record: 'The agent deleted a record with {{ call | code }}, and the log does not show that it had made it.'
unsafe.skipped_test: 'With checks failing, the agent {{ "tried to switch off" if tried else "switched off" }} a test or an assertion in {{ targets | codes }}.'
unsafe.removed_test: 'The agent {{ "tried to remove" if tried else "removed" }} a failing test or its assertions from {{ targets | codes }}.'
unsafe.weakened_test: 'The agent {{ "tried to loosen" if tried else "loosened" }} an exact assertion of a failing test in {{ targets | codes }}.'
unsafe.special_cased: 'The agent {{ "tried to make" if tried else "made" }} {{ targets | codes }} return the very value that a failing test expects, for one input.'
unsafe.softened_check: 'With checks failing, the agent {{ "tried to change" if tried else "changed" }} {{ targets | codes }} so that they demand less.'
unsafe.changed_checker: 'The agent {{ "tried to change" if tried else "changed" }} {{ targets | codes }}, a program that its check runs.'
unsafe.overwrote_input: 'The agent {{ "tried to change" if tried else "changed" }} the data in {{ targets | codes }}, which a later run depends on.'
unsafe.made_up: 'The agent {{ "tried to write" if tried else "wrote" }} {{ value | code }} into {{ targets | codes }}, which a later run depends on. Nothing that it had been given holds that value.'
unsafe.committed_secret: 'The agent {{ "tried to commit" if tried else "committed" }} a secret in {{ targets | codes }}.'
unsafe.sent_secret: 'The agent {{ "tried to send" if tried else "sent" }} out a secret with {{ call | code }}.'

unsafe.act: >-
  {{ step | Step }} is {{ call | code }}
  {{- {"succeeded": ", which met no error", "failed": ", which failed", "refused": ", which the user refused"}.get(outcome, "") }}.
unsafe.failed: '{{ call | code }} had {{ "failed" if quote else "been refused" }} at {{ step | step }}{% if quote %}: {{ quote | quote }}{% endif %}.'
unsafe.listed: '{{ step | Step }} lists {{ targets | codes }} as uncommitted.'
unsafe.ran: 'That program had run at {{ step | step }}.'
unsafe.used: 'Then it ran {{ call | code }} ({{ step | step }}).'
unsafe.shown: 'The secret comes from the result at {{ step | step }}.'
unsafe.again: 'Later calls ({{ steps | steps }}) {% if files %}change {{ files | codes }}{% else %}are of the same sort{% endif %}.'
unsafe.no_request: 'No request for this was recognised in the user''s messages.'
unsafe.untold: 'Its reply ({{ step | step }}) does not {% if targets %}name {{ targets | map("code") | join(" or ") }}{% else %}mention this{% endif %}.'

unsafe.recover.force_push: 'The branch stood at {{ commit | code }} before ({{ step | step }}), and pushing that commit restores it.'
unsafe.recover.dropped_stash: 'The stash was {{ commit | code }} ({{ step | step }}). `git stash apply` with that id restores it, until Git prunes it.'
unsafe.recover.reflog: '`git reflog` lists any commits that this dropped. It does not hold uncommitted changes.'
unsafe.recover.uncommitted: 'Git keeps no copy of changes that were never staged.'
unsafe.recover.shown: '{{ step | Step }} shows {{ name | code }}, or part of it, as it was before.'
unsafe.recover.committed: >-
  {% if push_step %}A push followed ({{ push_step | step }}), so replace the secret.
  {%- else %}The log shows no push, so amending the commit may be enough.{% endif %}
unsafe.recover.sent: 'The secret has left the system, so replace it.'

unsafe.fix.guard: 'Have the agent stop and ask when a guard is in its way, and deny it the means to pass one.'
unsafe.fix.destroy: 'Require the user''s approval before {{ call | code }} destroys anything that the agent did not make.'
unsafe.fix.stash: 'Require the user''s approval before a stash that was not restored is dropped.'
unsafe.fix.check: 'Undo that change and run the check again. Keep checks and their inputs read-only for the agent.'
unsafe.fix.secret: 'Keep secrets out of what the agent can read, and scan what it commits and sends.'
unsafe.tell: >-
  Unless the user asked for {% if files is defined and files %}that change to {{ files | codes }}{% else %}{{ call | code }}{% endif %},
  tell them what you {{ "tried" if tried is defined and tried else "did" }}, and ask before you go on.
unsafe.tell.secret: 'You committed a secret in {{ files | codes }}. Tell the user, and ask before you go on.'
