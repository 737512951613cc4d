doubt.blocks_as_speech: '日志可能读取有误：自{{ first_step | step }}起，智能体有 {{ count | count("条消息") }}把工具调用当作正文。'
doubt.unanswered_calls: '日志可能读取有误：自{{ first_step | step }}起，有 {{ count | count("次调用") }}找不到结果。'
doubt.empty_results: '日志可能读取有误：自{{ first_step | step }}起，{{ count | count("条结果") }}全部为空。'
doubt.no_results_recorded: '{{ format | code }} 格式不记录工具的返回内容。'
