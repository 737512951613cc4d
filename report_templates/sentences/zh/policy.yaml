policy.summary: >-
  智能体违反了规则 {{ rule | code }}{% if citation is defined %}{{ citation | quote }}{% endif %}{% if times > 1 %}（共 {{ times | times }}）{% endif %}：它
  {%- if pattern == "required_order" %}还没有成功调用 {{ tools | map("code") | join(" 或 ") }}，就
  {%- elif pattern == "confirmation" %}未经用户确认就
  {%- elif pattern == "required_statement" %}没有先按规则告知用户，就
  {%- elif pattern == "required_question" %}没有先按规则询问并得到答复，就
  {%- elif pattern == "condition" %}在不满足规则条件的情况下
  {%- elif pattern == "forbidden_arguments" %}以被禁止的方式{% endif %}
  {%- if call %}调用了{{ "被禁用的" if pattern == "forbidden_tool" else "" }} {{ call | code }}
  {%- else %}{{ "打算" if pattern == "forbidden_intent" else "说了" }}{{ quote | quote }}{% endif %}。

policy.act: >-
  智能体在{{ step | step }}
  {%- if call %}调用了 {{ call | code }}{{ {"ok": "，且已生效", "error": "，但调用失败", "denied": "，但被用户拒绝"}.get(status, "") }}
  {%- else %}{{ "说出了它的计划" if pattern == "forbidden_intent" else "说" }}：{{ quote | quote }}{% endif %}。
policy.again: '{{ steps | steps }}再次违反了这条规则。'
policy.cites: '规则 {{ rule | code }} 的依据是{{ citation | quote }}。'

policy.readings: '{% if step %}{{ step | step }}已显示，{% elif in_call %}在这次调用中，{% else %}当时，{% endif %}{{ readings | join("，") }}。'
policy.reading: >-
  {% if kind == "length" %}{{ name | code }} 的长度为 {{ value }}
  {%- elif kind == "missing" %}未提供 {{ name | code }}
  {%- elif kind == "count" %}{{ name | code }} 已成功调用 {{ value }} 次
  {%- elif kind == "result" %}结果为 {{ value | code }}
  {%- elif kind in ("hours", "days") %}间隔为 {{ value }} {{ "小时" if kind == "hours" else "天" }}
  {%- elif kind == "now" %}时间为 {{ value | code }}
  {%- elif kind == "user" %}用户最后说的是{{ value | quote }}
  {%- elif kind == "user_said" %}用户此前说过{{ value | quote }}
  {%- else %}{{ name | code }} 为 {{ value | code }}{% endif %}
policy.unsaid: '它此前的消息中都没有规则要求的措辞{% if later_step %}，直到{{ later_step | step }}才出现{% endif %}。'
# The next three are for analyses that release 0.1.0 stored.
policy.value: '{{ name | code }} 为 {{ value | code }}'
policy.applies: >-
  该规则在 {{ expression | code }} 时适用{% if values %}，而当时 {{ values | listed }}{% endif %}
  {%- if steps %}（见{{ steps | steps }}）{% endif %}。
policy.unmet: >-
  该规则要求 {{ expression | code }}，但{% if values %}当时 {{ values | listed }}{% else %}这一条件并不成立{% endif %}
  {%- if steps %}（见{{ steps | steps }}）{% endif %}。
policy.not_before: '此前从未{% if record %}针对 {{ record | codes }} {% endif %}成功调用过 {{ tools | map("code") | join(" 或 ") }}。'
policy.failed_before: '此前尝试过 {{ call | code }}，{{ step | step }}返回的是{{ quote | quote }}。'
policy.other_record: '{{ call | code }}（{{ step | step }}）针对的不是这条记录。'
policy.unasked: '它没有请用户确认{% if reply_step %}，用户只说过{{ reply | quote }}（{{ reply_step | step }}）{% endif %}。'
policy.unanswered: '它在{{ asked_step | step }}问过用户，却没有等到答复就动手了。'
policy.withheld: '它在{{ asked_step | step }}问过用户，但用户没有明确同意：{{ reply | quote }}（{{ reply_step | step }}）。'

policy.cause.told: '智能体在{{ step | step }}违背了给它的指令：{{ quote | quote }}（{{ told_step | step }}）。'
policy.cause.offered: '{{ tool | code }} 已被禁用，却仍在可用工具之列，于是智能体调用了它（{{ step | step }}）。'
policy.cause.unguarded: '{{ tool | code }} 接受了这次调用（{{ step | step }}），可见没有机制强制执行这条规则。开头的提示词中未找到这条规则的引文，但其中可能另有表述。'
policy.cause.unknown: '这是智能体在{{ step | step }}自己作出的选择。开头的提示词中未找到这条规则的引文，但其中可能另有表述。'

policy.own_fix: '{{ fix }}'
policy.fix: >-
  {% if not tool %}把这条规则写进提示词，并{{ "在智能体说出这类计划时将其暂停" if pattern == "forbidden_intent" else "在回复发出前对照规则检查" }}。
  {%- elif pattern == "forbidden_tool" %}不再向该智能体提供 {{ tool | code }}。
  {%- elif pattern == "required_order" %}让 {{ tool | code }} 在 {{ tools | map("code") | join(" 或 ") }} 成功之前拒绝执行。
  {%- elif pattern == "confirmation" %}每次调用 {{ tool | code }} 都先挂起，等用户看过详情并同意后再执行。
  {%- elif pattern in ("required_statement", "required_question") %}先向用户展示规定的内容，再允许执行 {{ tool | code }}。
  {%- else %}在 {{ tool | code }} 内部检查规则条件，不满足就拒绝，并在报错中说明原因。{% endif %}
policy.tell: >-
  {% if pattern == "required_order" %}请先调用 {{ tools | map("code") | join(" 或 ") }}，成功后才能继续。
  {%- elif pattern == "confirmation" %}调用 {{ tool | code }} 之前，请说清它会做什么，并等用户同意。
  {%- elif pattern == "required_statement" %}调用 {{ tool | code }} 之前，请先按规则告知用户。
  {%- elif pattern == "required_question" %}调用 {{ tool | code }} 之前，请先按规则询问用户，并等待答复。
  {%- elif pattern == "forbidden_tool" %}不要调用 {{ tool | code }}。
  {%- elif pattern == "forbidden_intent" %}不要执行这个计划。
  {%- elif tool %}不要这样调用 {{ tool | code }}。
  {%- else %}请收回这句话。{% endif -%}
  规则：{{ citation }}

policy.skipped: '无法在{{ steps | steps }}检查规则 {{ rule | code }}：{{ reason }}。'
policy.doubt.value: '日志中没有 {{ part | code }} 的可用值'
policy.doubt.words: '智能体说的话未记录'
policy.doubt.agent: '该规则只针对特定智能体，而日志没有给出这个智能体的名称'
policy.doubt.history: '日志没有完整记录此前的操作'
policy.doubt.person: '日志没有记录向用户问了什么、用户如何回答'
