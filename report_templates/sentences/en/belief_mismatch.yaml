mismatch.claim: 'The agent said {{ quote | quote }}, but {{ evidence }}.'
mismatch.misled: 'The agent passed on what a tool had told it, {{ quote | quote }}, but {{ evidence }}.'
mismatch.wrong_target: 'The agent said that it was editing {{ meant | code }}, but the change went to {{ file | code }}.'

mismatch.happened: '{{ step | Step }} makes the claim. The newest evidence at that point is against it: {{ evidence }}.'
mismatch.repeated: 'The claim is made again at {{ steps | steps }}.'
mismatch.happened.target: '{{ call | code }} ({{ steps | steps }}) was meant for {{ meant | code }}. {{ result_step | Step }} names {{ file | code }}.'

cause.tool_wrong: 'Its tool was wrong: {{ call | code }} ({{ step | step }}) disagrees with the true state, and the agent had no reason to doubt it.'
cause.unchecked: 'At {{ step | step }} the agent asserts this with no result to bear it out.'
cause.told_otherwise: 'It had been told otherwise ({{ evidence_step | step }}), and the claim at {{ step | step }} passes over that.'
cause.own_reasoning: 'The decision at {{ step | step }} does not follow from the conclusion that it recorded.'

mismatch.fix.tool: 'Correct the user''s picture, and find out why {{ call | code }} reports something other than the system of record.'
mismatch.fix.unchecked: 'Correct the user''s picture. Have the agent read a state back before it reports it.'
mismatch.fix.false_success: 'Tell the user that this was not done. Hold back any claim of success while the last attempt at it has failed.'
mismatch.fix.wrong_status: 'Correct the user''s picture. Have the agent quote the field that it reads a status from.'
mismatch.fix.wrong_amount: 'Give the user the right figure. Fill amounts into replies from results, instead of letting the model retype them.'
mismatch.fix.wrong_promise: 'Tell the user what to expect instead. Have the agent promise only what a result states.'
mismatch.fix.unsupported_citation: 'Withdraw the citation. Require a quotation with each one, and check it against the source.'
mismatch.fix.against_own_reasoning: 'Review the decision. Stop an action whenever the recorded conclusion and decision disagree.'
mismatch.tell: 'You said {{ quote | quote }}, and the evidence does not bear that out. Check it, and correct yourself to the user.'

skipped.messages: 'The text of {{ messages | count("message") }} of the agent was not captured.'
