rate: "{{ sessions | count('个会话') }}中有 {{ hits | number }} 个（{{ share }}）"
dimension.prompt_version: 提示词版本
dimension.model: 模型
dimension.agent: 智能体

problem.new: 新问题
problem.rising: 正在增多
problem.over: 已结束
problem.rates: "自 {{ since }}（UTC）起，{{ rate }}出现此问题{% if before %}；此前 {{ before }}{% endif %}。"
problem.link: "此问题与{{ dimension }} {{ name | code }} 相关：其 {{ own }}，其余 {{ others }}。"
problem.past_link: "此问题曾与{{ dimension }} {{ name | code }} 相关。"
problem.sighted: "{{ since }}（UTC）有 1 个会话出现此问题{% if before %}；此前 {{ before }}{% endif %}。"
problem.several: "此处合计了 {{ problems | number }} 个问题，其中未关闭的可用 `agentlens problems` 查看。"
problem.any: 各类事件
problem.example: "示例 {{ id }}，会话 {{ session }}：{{ summary }}"
problem.alert: "有 {{ problems | count('个新出现或正在增多的问题') }}达到 --fail-on {{ minimum }}。"

section.prompt: 提示词
prompt.goes_with: 使用提示词版本 {{ version | code }} 时，{{ rate }}出现此问题；使用上一版本 {{ earlier | code }} 时，{{ before }}。
prompt.not_logged: 日志未完整记录这两个提示词的文本。
prompt.same: 日志中两个提示词的文本相同。
prompt.removed: "删除：{{ line | quote }}"
prompt.added: "新增：{{ line | quote }}"
