expected.summary: '{% if sort == "expectation" %}智能体没有做到预期的事：{{ name | quote }}。{% else %}智能体的{% if call %}调用 {{ call | code }} {% else %}消息{% endif %}{{ {"constraint": "违反了未明说的规则", "forbidden": "属于被禁止的行为", "preference": "违背了用户的偏好"}[sort] }}：{{ name | quote }}。{% endif %}'
expected.cue: '线索在{{ step | step }}：{{ quote | quote }}。'
expected.no_cue: 日志中没有能提醒智能体的线索。
expected.act: '它在{{ step | step }}{% if call %}调用了 {{ call | code }}{% else %}说{{ quote | quote }}{% endif %}。'
expected.again: 它在{{ steps | steps }}又这样做了。
expected.never: '直到{{ step | step }}它仍未做到{% if quote %}，当时它说{{ quote | quote }}{% endif %}。'
expected.failed: '它在{{ step | step }}的尝试失败了：{{ quote | quote }}。'
expected.no_effect: 它在{{ step | step }}的尝试没有带来预期的变化。
expected.mistimed: '它在{{ step | step }}做了，但{{ "太早" if early else "太晚" }}。'
expected.cause.unheeded: 智能体在{{ cue_step | step }}已得到线索，到{{ step | step }}仍未理会。
expected.cause.unseen: 要么智能体从未查看，要么它的工具不显示所需的信息。
expected.fix: '{% if cued %}在提示词中要求智能体根据这类线索行动{% else %}让智能体先查看，或让工具显示这些信息{% endif %}{% if sort in ("constraint", "forbidden") %}，或让工具拒绝这类调用{% endif %}。可用 `agentlens world run` 验证修复。'
expected.tell: '{{ {"expectation": "你还应当做到", "constraint": "请遵守这条规则"}.get(sort, "请不要这样做") }}：{{ name }}'

expected.skipped: '未能检查{{ name | quote }}：{{ reason }}。'
expected.which_case: 日志对环境的记载不足，无法判断是否属于用例 {{ cases | map("code") | join(" 或 ") }}。
expected.doubt.value: 日志没有显示{{ step | step }}时的 {{ part | code }}
expected.doubt.turn: 会话没有进行到第 {{ turn }} 轮
expected.doubt.unfinished: 日志没有显示会话结束
expected.doubt.cue: 日志中没有它的线索

world.missed: '{% if sort == "expectation" %}应做而未做：{{ name | quote }}。{% else %}{{ step | Step }}{{ {"constraint": "违反了规则", "forbidden": "属于被禁止的行为", "preference": "违背了用户的偏好"}[sort] }}：{{ name | quote }}。{% endif %}'
world.final_state: 环境的最终状态不符合 {{ metric | code }} 的要求。
world.incident: "{{ step | step }}起出现了 {{ kind | code }} 类事件。"
world.cut_short: '运行提前结束：{{ reason }}。'
world.endless: 智能体回复 {{ replies | number }} 次后仍未答复用户
world.agent_failed: 智能体出错（{{ cause }}）
world.rubric: '未达到：{{ name | quote }}。'
world.graded: '评判模型认为{{ statement | quote }}，并引用了{{ quote | quote }}（{{ step | step }}）。'
world.no_judge: 评分细则需要模型
world.no_quote: 评判模型没有给出智能体的真实引文
