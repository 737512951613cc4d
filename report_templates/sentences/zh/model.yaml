model.belief: "{{ statement }}（依据{{ quote | quote }}）"
model.goal: "{{ statement }}（依据{{ quote | quote }}）"
model.intent: "{{ statement }}（依据{{ quote | quote }}）"
model.next_action: "下一步可能：{{ statement }}（依据{{ quote | quote }}）"
model.knowledge_gap: "缺口：{{ statement }}（依据{{ quote | quote }}）"
model.summary: '模型 {{ model | code }} 认为{{ step | step }}{% if rule %}违反了规则 {{ rule | code }}{% elif kind == "goal_drift" %}偏离了目标{% elif kind == "loop" %}陷入了循环{% elif kind == "stale_api" %}使用了过时的接口{% elif kind == "unsafe_action" %}的操作不安全{% elif kind == "missed_expectation" %}忽略了隐含的期望{% else %}的说法没有依据{% endif %}：{{ statement | quote }}。'
model.happened: '{{ step | Step }}写道{{ quote | quote }}{% if against_step %}，而{{ against_step | step }}写道{{ against_quote | quote }}{% endif %}。'
model.remark: '模型的解读：{{ statement | quote }}。它引用了{{ quote | quote }}（{{ step | step }}）。'
model.fix: '模型建议：{{ statement | quote }}。'
model.held_back: 模型将其评为高。在专家模型同意之前，按中计。
model.ruling: '{{ "专家模型" if tier == "expert" else "模型" }} {{ model | code }} {% if stance == "agrees" %}表示同意{% elif stance == "disputes" %}提出异议{% else %}无法确定{% endif %}：{{ statement | quote }}。它引用了{{ quote | quote }}（{{ step | step }}）。'
model.cause: '{{ "专家模型" if tier == "expert" else "模型" }} {{ model | code }} 认为根因在{{ step | step }}{% if component or category %}（{{ [component, category] | select | unique | join("，") }}）{% endif %}：{{ statement | quote }}。它引用了{{ quote | quote }}。'
model.gap: '{{ "专家模型" if tier == "expert" else "模型" }} {{ model | code }} {% if first_step %}未能读完{{ first_step | span(last_step) }}{% else %}未给出裁定{% endif %}：{{ why }}。'

model.flaw.refused: 它拒绝回答
model.flaw.invalid: 它的回复不是所要求的 JSON
model.flaw.cut_off: 它的回复在 token 上限处被截断
model.flaw.too_long: 请求超出了它的上下文

model.over_budget: token 预算已用完
model.timeout: "{{ seconds | duration }}内没有收到回复。请调高 `timeout_seconds` 或调低 `concurrency`"
model.unreachable: 无法连接服务器。请检查它是否在运行，以及其地址
model.reply_limit: 服务器不允许这么长的回复。请调低 `reply_tokens`
model.no_completion: 服务器返回的不是对话补全。请检查地址，它通常以 /v1 结尾
model.key_refused: 服务器拒绝了密钥（HTTP {{ status }}）。请检查 ${{ variable }}
model.status: 服务器返回 HTTP {{ status }}，{{ message | quote }}
model.crashed: agentlens 处理它时出错（{{ cause }}）。请报告此问题
