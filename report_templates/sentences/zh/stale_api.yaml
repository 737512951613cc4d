stale.summary: '智能体得知 {{ name | code }} {{ "已停用" if retired else "不存在" }}后，又用了 {{ retries | times }}。'
stale.told: '{{ step | step }}返回{{ quote | quote }}。'
stale.retried: '{{ steps | steps }}同样被拒绝。'

stale.from_source: >-
  {{ {"system": "系统提示词", "user": "用户消息", "tool_result": "智能体读到的一条结果",
  "compaction": "压缩摘要", "context": "注入的上下文"}[kind] }}（{{ step | step }}）里仍写着
  {{ name | code }}：{{ quote | quote }}。
stale.from_tools: '{{ name | code }} 仍在可用工具之列，于是智能体调用了它（{{ step | step }}）。'

stale.fix.source: >-
  {% if kind == "system" and version %}在 {{ version }} 版提示词中{% else %}在{{ step | step }}内容的出处{% endif %}，
  {%- if replacement %}把 {{ name | code }} 换成 {{ replacement | code }}{% else %}更正 {{ name | code }}{% endif %}。
stale.fix.tools: '把 {{ name | code }} 从可用工具中移除{% if replacement %}，改为提供 {{ replacement | code }}{% endif %}。'
stale.fix.prompt: >-
  {% if replacement %}在提示词中写明应使用 {{ replacement | code }}。
  {%- else %}在报错或提示词中说明该用什么替代 {{ name | code }}。{% endif %}
stale.listed: '{{ replacement | code }} 是推断所得：它是{% if step %}{{ step | step }}{% else %}可用工具{% endif %}中最接近的名称。'
stale.tell: >-
  {{ name | code }} {{ "已停用" if retired else "不存在" }}，再试也没有用。
  {%- if replacement %}请改用 {{ replacement | code }}。{% else %}请先查清有哪些可用。{% endif %}

stale.met: '智能体使用了 {{ name | code }}，并被告知它{{ "已停用" if retired else "不存在" }}。'
stale.swapped: '换成 {{ replacement | code }} 之后，调用成功了（{{ step | step }}）。'
stale.seen_in: '{{ name | code }} 此前在{{ step | step }}出现过，但从日志看不出智能体是否取自那里。'
stale.unprompted: '在智能体用到 {{ name | code }}（{{ step | step }}）之前，提示词、消息和结果都没提过它。'
stale.left_out: '{{ step | step }}的摘要没有提到这次拒绝。'

stale.dependency: '{{ call | code }} 失败了 {{ rounds | times }}，报错说它用到的东西已经停用：{{ quote | quote }}。'
stale.dependency.happened: '智能体在{{ steps | steps }}调用 {{ call | code }}，每次都得到这个报错。'
stale.dependency.fix: '升级 {{ call | code }} 背后的工具，或者告诉智能体应当改用什么。'
