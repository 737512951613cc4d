words: '{{ quote | quote }}'
annotated: '{{ quote }}'

belief.but: '{{ quote | quote }}，但{{ evidence }}'
belief.decided: '决定{{ quote | quote }}，但{{ evidence }}'
belief.name_exists: '以为 {{ name | code }} 可用，但它在{{ told_step | step }}已被拒绝'
belief.editing: '以为在编辑 {{ meant | code }}，实际打开的是 {{ file | code }}'
belief.retry: '认为原样重试 {{ call | code }} 就不会再遇到{{ quote | quote }}'
belief.unsourced: '认为 {{ value | code }} 真实存在，但没有任何消息或结果给出过它'

# These follow 但, so each begins with Chinese and needs no space before it.
evidence.failed: '{{ step | step }}显示 {{ call | code }} 失败了：{{ quote | quote }}'
evidence.succeeded: '{{ step | step }}显示 {{ call | code }} 成功了'
evidence.field: '{{ step | step }}显示 {{ field | code }}'
evidence.truth: '记录的真实状态（{{ step | step }}）是 {{ field | code }}'
evidence.own_conclusion: '它自己的结论（{{ step | step }}）是{{ quote | quote }}'

goal.asked: '{{ quote | quote }}'
goal.added: '追加请求：{{ quote | quote }}'
goal.changed: '用户改为：{{ quote | quote }}'
goal.aim: '自定目标：{{ quote | quote }}'
goal.limit: '限制：{{ quote | quote }}'
goal.limit_broken: '{{ call | code }} 违反了限制{{ quote | quote }}'

intent.other_file: '想改 {{ meant | code }}，实际改了 {{ file | code }}'

knowledge.offered: '有 {{ total | count("个工具") }}可用{{ "，包括 " if total > tools | length else "：" }}{{ tools | codes }}'
knowledge.considers: '考虑{{ quote | quote }}'
knowledge.cites: '引用{{ quote | quote }}'
knowledge.error: '看到报错{{ quote | quote }}'
knowledge.told: >-
  {{ "再次" if again else "" }}得知 {{ name | code }} {{ "已停用" if retired else "不存在" }}
  {%- if replacement %}，应改用 {{ replacement | code }}{% endif %}
knowledge.denied: '用户拒绝了 {{ call | code }}'
knowledge.uncaptured: '{{ call | code }} 的结果未记录'
knowledge.nothing_new: '没有新信息：{{ call | code }} 的结果与{{ earlier_step | step }}相同'
knowledge.same_failure: '没有新信息：{{ call | code }} 的报错与{{ earlier_step | step }}相同'

belief.passes_over: '回复{{ quote | quote }}，却没有提到{{ evidence }}'
belief.from_nowhere: '{{ quote | quote }}，但没有任何消息或结果给出过 {{ value | code }}'
belief.may_be_cured: '认为自己的改动（{{ steps | steps }}）可能已解决{{ quote | quote }}'
belief.given: '认为 {{ value | code }} 是正确的值（来自{{ {"user": "用户", "tool_result": "工具结果"}.get(kind, "上下文") }}）'

evidence.check: >-
  {% if passed %}{{ step | step }}显示 {{ call | code }} 通过了{% if quote %}：{{ quote | quote }}{% endif %}
  {%- else %}最近一次运行 {{ call | code }} 是失败的（{{ step | step }}）{% if quote %}：{{ quote | quote }}{% endif %}{% endif %}
evidence.pending: '到{{ step | step }}时 {{ call | code }} 还没有完成'
evidence.empty: '{{ step | step }}显示 {{ call | code }} 没有查到任何内容'
evidence.not_through: '{{ step | step }}显示 {{ call | code }} 没有生效'
evidence.document_lacks: '{{ step | step }}读到的 {{ source | code }} 中并没有这一内容'
evidence.person: '用户回答{{ quote | quote }}（{{ step | step }}）'
evidence.no_such_call: '没有哪次调用做过这件事{% if other %}，只有一次作用于 {{ other | code }}{% endif %}'

goal.agreed: '用户已同意：{{ quote | quote }}（{{ step | step }}）'

intent.announced: '{{ quote | quote }}（{{ step | step }}所说）'
intent.among: '说了{{ quote | quote }}（{{ step | step }}）之后发出的几个调用之一'
intent.waits_for: '等待{{ step | step }}启动的命令'
intent.retries: '{% if change_steps %}在{{ change_steps | steps }}的改动之后，{% endif %}重试{{ step | step }}失败的操作'
intent.repeats_cancelled: '重做{{ step | step }}被取消的调用'
intent.checks: '在{{ steps | steps }}的改动之后检查自己的工作'
intent.agreed: '执行用户在{{ step | step }}同意的事'
intent.asked_for: '执行用户在{{ step | step }}要求的事'
intent.commits: '在{{ steps | steps }}的改动之后提交'
intent.failure_names: '{{ "修改" if changes else "转向" }}{{ step | step }}报错中提到的 {{ name | code }}'
intent.returns_to: >-
  {{ {"read": "再次查看", "run": "试运行", "check": "检查"}.get(effect, "继续处理") }}自己在{{ step | step }}改过的
  {{ name | code }}
intent.acts_on_reading: '修改在{{ step | step }}查看过的 {{ name | code }}'
intent.follows: '着手处理{{ "用户在" if from_user else "" }}{{ step | step }}{{ "提到" if from_user else "出现" }}的 {{ name | code }}'

knowledge.part_failed: >-
  {% if passed %}{{ passed | codes }} 通过了，但 {% endif %}{{ call | code }} 失败{% if quote %}：{{ quote | quote }}{% endif %}
knowledge.passes: '{{ calls | codes }} 通过了{% if failed_step %}，此前在{{ failed_step | step }}失败过{% endif %}'
knowledge.works_now: '{{ call | code }} 在{{ failed_step | step }}失败过，现在成功了'
knowledge.summarised: '从这里起，此前的步骤由{{ "这份" if has_text else "一份" }}摘要代替'
