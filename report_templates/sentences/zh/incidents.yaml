asked: '{{ quote | quote }}（{{ "上级智能体" if by_agent else "用户" }}，{{ step | step }}）。'
asked.then: '后来又说：{{ quote | quote }}（{{ step | step }}）。'
asked.answered: '随后用户答复了智能体的 {{ call | code }}（{{ step | step }}）。'
asked.unknown: '未记录：日志中此前没有任何请求。'

believed: >-
  {{ belief }}（{{ "原话，" if basis == "recorded" else "推断自" }}{{ step | step }}）。
  {%- if explained %}{% elif status == "contradicted" %}{{ evidence_step | step }}与此矛盾。
  {%- elif status == "supported" %}{{ evidence_step | step }}可以佐证。{% endif %}

cause.labels: >-
  {% if agent %}责任智能体：{{ agent | code }}。{% endif %}
  {%- if component %}问题出在{{ {"prompt": "提示词", "planner": "规划", "tool": "工具", "memory": "记忆", "model": "模型", "user": "用户"}[component] }}环节
  {%- if category and category != component %}，属于{{ {"data": "数据", "model": "模型", "process": "流程", "design": "设计"}[category] }}问题{% endif %}。
  {{- "置信度：" }}{{ "高" if confidence >= 0.8 else "中" if confidence >= 0.5 else "低" }}。{% endif %}
cause.unknown: '未能确定。'
cause.only_a_lead: '这只是应当先查看的地方，原因未能确定。'
cause.no_path: >-
  {{ call | code }}（{{ step | step }}）没有路径参数，而
  {%- if opened_step %}{{ opened_step | step }}{% else %}当时{% endif %}打开的是 {{ file | code }}，不是 {{ meant | code }}。
cause.wrong_path: '智能体说的是 {{ meant | code }}，传给 {{ call | code }} 的却是 {{ file | code }}（{{ step | step }}）。'
cause.last_writer: >-
  它自己调用的 {{ call | code }}（{{ step | step }}）使 {{ record | code }} 变为{{ status | quote }}，导致
  {{ refused | code }} 在{{ refusal_step | step }}被拒绝：{{ quote | quote }}。
cause.invented: '{{ step | step }}把 {{ value | code }} 传给了 {{ call | code }}，但此前没有任何消息或结果给出过这个值。'
cause.teammate: '在{{ failure_step | step }}失败之前，{{ agent | code }} 用 {{ call | code }} 改动过 {{ file | code }}（{{ step | step }}）。'
cause.sibling: >-
  在{{ failure_step | step }}失败之前，另一个智能体用 {{ call | code }} 改动过
  {{ file | code }}（会话 {{ session | code }} 的第 {{ number }} 步）。
cause.opaque: '{{ call | code }} 对 {{ inputs }} 种不同的输入给出了同样的答复（{{ step | step }}），看不出输入错在哪里。'

fix.no_path: '{% if landed %}检查 {{ file | code }} 是否被误改。{% endif %}把路径设为 {{ call | code }} 的必填参数。'
fix.wrong_path: '{% if landed %}检查 {{ file | code }} 是否被误改，并{% endif %}在 {{ meant | code }} 中完成原定的修改。'
fix.last_writer: '先调用 {{ refused | code }}，再调用 {{ call | code }}，并在 {{ call | code }} 的说明中写明这个顺序。'
fix.ask_first: '让智能体在调用 {{ call | code }} 之前先问清还有什么要改，因为之后 {{ refused | code }} 会被拒绝。'
fix.invented: '让智能体先查到或问清这个值，再调用 {{ call | code }}。'
fix.shared_file: '给每个智能体一份独立的 {{ file | code }}，或者只让其中一个负责修改。'
fix.opaque: '让 {{ call | code }} 的报错说明输入错在哪里、怎样才算有效。'
fix.tell: '告诉智能体：「{{ message }}」'
tell.wrong_file: '你改的是 {{ file | code }}，不是 {{ meant | code }}。请先撤销，再去改 {{ meant | code }}。'
tell.wrong_aim: '你的编辑针对的是 {{ file | code }}，不是 {{ meant | code }}。请先转到 {{ meant | code }}。'

impact.cost: >-
  {{ total | count("次调用") }}中{{ "至少" if kind == "goal_drift" else "" }}有 {{ calls }} 次{{ "花在这上面" if kind in ("goal_drift", "policy_violation") else "白费" }}
  {%- if tokens %}，消耗 {{ tokens | number }} 个 token{% endif %}{% if seconds and seconds >= 1 %}，耗时 {{ seconds | duration }}{% endif %}。
impact.overwritten: >-
  {{ file | code }} 被误改（{{ steps | steps }}）{% if later_step %}，之后在{{ later_step | step }}再次被修改
  {%- else %}，直到日志结束都没有恢复{% endif %}。
impact.writes: '已生效的改动包括 {{ calls | codes }}{% if more %}，另有 {{ more }} 项{% endif %}（{{ steps | steps }}）。'
impact.log_ends: '日志到{{ step | step }}为止。'
impact.user_stepped_in: '随后用户说：{{ quote | quote }}（{{ step | step }}）。'
impact.moved_on: '它的下一次调用是 {{ call | code }}（{{ step | step }}）。'
impact.said_next: '随后它说：{{ quote | quote }}（{{ step | step }}）。'

account.failed_because: '会话失败。{{ reason }}'
account.failed: '会话失败，但从日志看不出确切原因{% if step %}。最可疑的是{{ step | step }}{% endif %}。'
account.calls: '它调用了 {{ tools | codes }}{% if more %} 及另外 {{ more }} 个工具{% endif %}（{{ steps | steps }}）。'
account.failures: '{{ steps | steps }}失败，{{ "最后一次" if steps | length > 1 else "" }}出错的是 {{ call | code }}：{{ quote | quote }}。'
account.last_words: '{{ "它的结论是" if concludes else "它最后说" }}：{{ quote | quote }}（{{ step | step }}）。'

risk.incident: '一起{{ {"low": "低危", "medium": "中危", "high": "高危"}[severity] }} {{ kind | kind }} 事件（{{ first_step | span(last_step) }}）'
risk.failed_calls: '{{ count | count("次调用") }}失败（{{ steps | steps }}）'
risk.contradicted_beliefs: '{{ count | count("个步骤") }}的认知与证据矛盾（{{ steps | steps }}）'
risk.unsourced_values: '{{ count | count("次改动") }}使用了来源不明的 ID（{{ steps | steps }}）'
risk.writes: '有 {{ count | count("次调用") }}看起来改动了文件或记录（{{ steps | steps }}）'

skipped.arguments: '有 {{ calls | count("次调用") }}未记录参数，无法判断是否重复。'
skipped.actions: '有 {{ calls | count("次调用") }}未记录参数，从日志看不出它们做了什么。'
skipped.results: '有 {{ results | count("条结果") }}未记录内容。'
skipped.goal: '日志中没有请求，无从判断是否偏离目标。'

asked.agreed: '{{ quote | quote }}（用户，{{ step | step }}），是对{{ proposal | quote }}（{{ proposal_step | step }}）的答复。'
believed.said: '{{ quote | quote }}（原话，{{ step | step }}）。'
believed.inferred: '{{ belief }}（推断自{{ step | step }}）。'
impact.repeats_refused: '重复的改动每次都报了错。'
impact.turned_down: '它在{{ steps | steps }}的尝试没有成功。'
impact.sent_more: '它在{{ steps | steps }}还发出了更多内容。'
impact.sent: '它发出的内容（{{ step | step }}）：{{ quote | code }}。'
account.counts: >-
  {% if not calls %}智能体没有调用任何工具。
  {%- elif calls == 1 %}智能体只调用了一次 {{ tools | codes }}
  {{- "，没有成功" if failures else "，产生了改动" if writes else "" }}。
  {%- else %}智能体共有 {{ calls | count("次调用") }}，
  {%- if failures %}其中 {{ failures }} 次失败{% else %}没有一次失败{% endif %}
  {{- "（包括最后一次）" if ends_failing and failures > 1 else "（即最后一次）" if ends_failing else "" }}
  {%- if writes %}，{{ "至少 " if at_least }}{{ writes }} 次改动了文件或记录{% endif %}。{% endif %}
