doubt.blocks_as_speech: 'The log may be misread: tool calls stand as text in {{ count | count("message") }} of the agent, from {{ first_step | step }} on.'
doubt.unanswered_calls: 'The log may be misread: no result was found for {{ count | count("call") }}, from {{ first_step | step }} on.'
doubt.empty_results: 'The log may be misread: all {{ count | count("result") }} are empty, from {{ first_step | step }} on.'
doubt.no_results_recorded: 'The format {{ format | code }} does not record what tools returned.'
