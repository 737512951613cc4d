verify.passed: "Intact: nothing has changed."
verify.failed: "FAILED: {{ changes | count('change') }} found."
verify.store: The ledger has {{ entries | count('entry', 'entries') }} and covers {{ sessions | count('session') }}.{% if again %} It records {{ again | count('re-analysis', 're-analyses') }}; the view `ledger` lists them.{% endif %}
verify.audit: The audit was signed on {{ when }}. The signature covers {{ files | count('file') }} and {{ entries | count('ledger entry', 'ledger entries') }}.
verify.against: Compared with the checkpoint of {{ when }} ({{ name }}).
verify.erasure: Entry {{ position }} records that {{ by }} erased {{ sessions | count('session') }} on {{ day }}.
verify.unsigned: No checkpoint covers the newest {{ entries | count('entry', 'entries') }}, so anyone who can write to the store could have rewritten them. `agentlens audit` signs one.
verify.no_outside_checkpoint: The store was compared only with checkpoints that it holds itself. Give --checkpoint one that was kept elsewhere.
verify.key_given: Signed by the key that you gave ({{ key }}).
verify.key_unchecked: Signed by the key {{ key }}. Nothing here shows whose it is; give --public-key a copy that you obtained separately.
verify.logs: "Log files that still hold what was read: {{ intact | number }} of {{ files | number }}."
verify.log_gone: "Not checked, since it is gone or cannot be opened: {{ path }}"
verify.log_rewritten: "Not checked, since a later scan found it rewritten: {{ path }}"

verify.entry_changed: Ledger entry {{ position }} was changed.
verify.entries_missing: Ledger entries {{ first }} to {{ last }} are missing.
verify.unopened: The content of {{ entries | count('ledger entry', 'ledger entries') }} is gone, and no erasure accounts for it. The first is entry {{ first }}.
verify.tail_cut: "The end of the ledger was cut off: it has {{ entries | number }} entries, and had {{ signed | number }} when it was signed on {{ when }}."
verify.rewritten: "The ledger was rewritten: its first {{ signed | number }} entries are not those that were signed on {{ when }}."
verify.other_store: The checkpoint of {{ when }} belongs to another store.
verify.checkpoint_changed: The checkpoint that the store keeps for entry {{ entries }} was changed.
verify.erasure_forced: That erasure was forced while the store differed from its ledger in {{ changes | count('place') }}.
verify.erasure_serious: That erasure took {{ incidents | count('open serious incident') }}.
verify.alias_added: The id {{ incident }} was pointed at another incident by something other than a scan.
verify.tombstones_changed: The record of what was erased was changed, so a scan could store it again.
verify.erasure_unsigned: The erasure in entry {{ position }} has no signature.
verify.nothing_signed: The key that you gave has signed nothing here, since there is no checkpoint.
verify.bad_signature: "{{ name }} was changed or is not a checkpoint: its signature is invalid."
verify.wrong_key: >-
  The checkpoint of {{ when }} was signed by another key ({{ key }}) than the one that you gave. If you trust that key
  too, such as the one that your own `audit` or `erase` made for lack of --key, repeat --public-key for it.
verify.damaged: The store is damaged, or its tables were changed ({{ cause }}).
verify.session_gone: Session {{ session }} was deleted.
verify.session_added: Session {{ session }} was added by something other than a scan.
verify.steps_edited: In session {{ session }}, the text or time of {{ steps | steps }} was edited. It was read from {{ path }}.
verify.events_changed: Records of {{ session }} were edited, added or removed. They were read from {{ path }}.
verify.events_removed: Records of {{ session }} were deleted. They were read from {{ path }}.
verify.events_added: Records of {{ session }} were added by something other than a scan.
verify.incident_removed: Incident {{ incident }} was removed from session {{ session }}.
verify.analysis_changed: The analysis of session {{ session }} was changed, in {{ parts | codes }}.
verify.source_changed: What the store says of the log {{ path }} was changed.
verify.source_removed: The log {{ path }} was removed from the list of sources.
verify.source_added: The log {{ path }} was added to the list of sources by something other than a scan.
verify.rejects_changed: "Rejected records of {{ path }}: the store lists {{ found | number }}, and the ledger {{ sealed | number }}."
verify.what.truth: The true state from {{ name }} for session {{ session }}
verify.what.opinion: The {{ name }}'s opinion of session {{ session }}
verify.what.review: Review {{ name }} in session {{ session }}
verify.what.hold: Hold decision {{ name }} on session {{ session }}
verify.row_changed: "{{ what }} was edited."
verify.row_removed: "{{ what }} was deleted."
verify.row_added: "{{ what }} is not in the ledger."
verify.log_changed: The first {{ size | number }} bytes of {{ path }} are no longer those that were read. If it was only rotated, scan again first.
verify.file_changed: "{{ name }} was altered."
verify.file_removed: "{{ name }} is missing."
verify.file_added: "{{ name }} was added after the audit was signed."

erase.would_erase: This would erase {{ sessions | count('session') }}, with all records, incidents and reviews.
erase.erased: Erased {{ sessions | count('session') }}, with all records, incidents and reviews.
erase.nothing: There is nothing to erase.
erase.one_identifier: >-
  Only sessions that hold this identifier are found. Repeat --person for the same person's user id, emails and phones.
erase.ask: This cannot be undone. Erase?
erase.held: "A legal hold keeps {{ sessions | count('session') }}:"
erase.serious_kept: >-
  These open serious incidents keep their sessions. Close each with `agentlens review ID --close`, or name its session
  or person and add --include-serious:
erase.serious_erased: "The erasure includes these open serious incidents, and their deadlines:"
erase.serious: "- {{ incident }} in session {{ session }}, to be reported by {{ day }}"
erase.other_identifiers: >-
  These identifiers appear beside the person's, and match sessions that this erasure keeps. Check whose each is, then
  give it with --person:
erase.other: "- {{ value }} ({{ field }}): {{ sessions | count('more session') }}"
erase.ask_other: Is that the same person? Erase those sessions too?
erase.unreached: "Copies that an erasure cannot reach:"
erase.item: "- {{ item }}"
erase.audit: audits signed on {{ day }}
erase.alerts: the alerts that were sent for {{ incidents | count('incident') }}
erase.others: any reports, dossiers, exports and backups made earlier

hold.place: Placed a hold on {{ sessions | count('session') }}.
hold.release: Lifted the hold on {{ sessions | count('session') }}.
hold.place_person: The hold also covers this person's sessions that are scanned later.
hold.release_person: It no longer covers this person's later sessions.
hold.none: No hold is in force.
