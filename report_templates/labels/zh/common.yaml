# Words that filters put together. {} stands for the value.
# Templates put a space between Chinese and a name or a figure, and none beside full-width punctuation.
cite.step: 第 {} 步
cite.steps: 第 {} 步
code: "`{}`"
quotation: "“{}”"
join.items: 、
join.last: 、
join.gap: ……
join.sentences: ""
count: "{} {}"
count.plural: "{}"
times.1: 1 次
times.2: 2 次
times.3: 3 次
times.4: 4 次
times.5: 5 次
times.6: 6 次
times.7: 7 次
times.8: 8 次
times.9: 9 次
times.10: 10 次
times.many: "{} 次"
unit.second: "{} 秒"
unit.minute: "{} 分钟"
unit.hour: "{} 小时"
unit.day: "{} 天"

# The rest are templates, with the same filters as sentences.
severity.low: 低危
severity.medium: 中危
severity.high: 高危

header.healthy: 未发现事件
header.failed: 会话失败，未发现事件
header.session: 会话 {{ id }}
header.steps: "{{ first_step | span(last_step) }}"
header.parent: "{{ id }} 的子智能体"
outcome.succeeded: 成功
outcome.failed: 失败

section.asked: 请求
section.happened: 经过
section.cleared: 已排除
section.believed: 认知
section.cause: 原因
section.impact: 影响
section.fix: 建议
section.evidence: 证据
section.suspects: 可疑步骤
section.risk: 风险
section.children: 子智能体
section.skipped: 未检查

narrative.others: "另有 {{ sessions | count('个会话') }}遇到了同样的问题。"
narrative.place: "{{ place | code }}"
narrative.suspect: "{{ step | step }}：{{ reason }}"
narrative.suspect_told: "{{ step | step }}：{% if id %}{{ id }} 的起因{% else %}即上述原因{% endif %}。"
narrative.title: "{{ title }}："
narrative.chosen: >-
  {% if troubled %}{{ sessions | count('个会话') }}中有 {{ troubled | number }} 个失败或出现事件。
  {%- else %}{{ sessions | count('个会话') }}均未失败，也未发现事件。以下是风险最高的一个。{% endif %}
narrative.risk: "{{ risk }}（范围 0 到 1）"
narrative.risk_item: "{{ points }} · {{ reason }}"
narrative.child: >-
  {{ id | code }}{% if agent %}（{{ agent }}）{% endif %}{% if step %}，启动于{{ step | step }}{% endif %}：
  {{- incidents | count('起事件') if incidents else '未发现事件' }}，风险 {{ risk }}。
narrative.skipped: "{{ kind | kind }}：{{ reason }}"

step.system: 系统
step.user: 用户
step.context: 上下文
step.thought: 思考
step.say: 发言
step.tool_call: 调用
step.tool_result: 结果
step.compaction: 压缩
step.error: 失败
step.denied: 被拒绝
step.cancelled: 已取消
step.pending: 仍在运行
step.copied: 复制的历史
step.not_captured: （内容未记录）
step.empty: （空）
step.child: 启动子智能体 {{ id }}
step.answers: 对应{{ step | step }}
step.clipped: "……另有 {{ characters | number }} 个字符"

facet.belief: 认知
facet.goal: 目标
facet.intent: 意图
facet.knowledge: 已知
basis.recorded: 原话
basis.inferred: 推断
basis.model: 模型解读
basis.annotated: 标注
belief.supported: 有据可依
belief.contradicted: 与证据矛盾
belief.unverified: 未经证实
mind.by: "{{ status }}，见{{ step | step }}"
mind.see: "{{ basis }}，见{{ step | step }}"
gauge.alignment: 目标契合度
gauge.off_goal: "{{ value }}：偏离目标"
gauge.surprise: 意外程度
gauge.expected: "{{ value }}：预期为 {{ action | code }}（{{ probability | percent }}）"
mark.starts: "{{ severity }} {{ kind }} {{ id }} 由此开始"
mark.cause: "{{ id }} 的起因"

progress.read: 正在读取
progress.analyse: 正在分析
progress.write: 正在生成报告

scan.read: 已从 {{ files | count('个文件') }}{% if formats %}（{{ formats | listed }}）{% endif %}读取 {{ records | count('条记录') }}。
scan.analysed: 已分析 {{ sessions | count('个会话') }}，共 {{ steps | count('步') }}。
scan.truth: 已从 {{ files | count('个文件') }}读取 {{ rows | count('行') }}真实状态。
scan.truth_unmatched: "有 {{ rows | count('行') }}真实状态尚未匹配到会话。"
scan.truth_late: "有 {{ rows | count('行') }}真实状态晚于会话的最后一步，未用于判断。"
scan.local: "找到 {{ agent }}：{{ folder }} 中有 {{ files | count('个文件') }}"
scan.local_none: "本机上没有找到编程智能体的日志。已查找：{{ agents | listed }}。如果日志在别处，请指定其文件夹。"
scan.nothing_new: 没有新内容。
scan.noun.file: 个文件
scan.noun.incident: 起事件
scan.unchanged: "{{ files }}没有变化。"
scan.skipped: "跳过了 {{ files }}。"
scan.warning: "警告：{{ warning }}"
scan.reject: "已拒收 {{ path }}:{{ line }}：{{ reason }}"
scan.rejected: "拒收了 {{ records | count('条记录') }}，其余均已保留。查看明细：{{ command }}"
scan.no_incident: 未发现事件。
scan.set_aside: 未列出复核人已驳回或关闭的 {{ incidents }}。
scan.earlier: 库中有此前扫描发现的 {{ incidents }}。
scan.found: "发现 {{ incidents | count('起事件') }}：{{ tally | listed }}。"
scan.tally: "{{ severity }} {{ incidents | number }} 起"
scan.more: "……另有 {{ incidents | number }} 起。"
scan.alert: "有 {{ incidents | count('起新事件') }}达到 --fail-on {{ minimum }}。"
scan.next: 下一步：
formats.none: 未读取
formats.guess: "{{ path }} 看起来是自定义结构的日志。请核对下面推测的映射，写入 agentlens.yaml 后重新扫描："
templates.written: "已将 {{ files | count('个文件') }}复制到 {{ path }}。修改后，把该目录传给 --templates。"
export.redacted: 密钥和个人信息已脱敏。如需原文，请加上 --no-redact。
export.written: 已导出 {{ sessions | count('个会话') }}，共 {{ steps | count('步') }}。

eval.unmatched: "{{ path }}:{{ line }}：找不到会话 {{ id }}。请核对 ID，或先扫描它的日志。"
eval.left_out: "{{ total | count('条标注') }}中有 {{ labels | number }} 条未匹配到会话，未计入任何指标。"
eval.not_found: 未发现此类问题。
eval.too_mild: 已发现，但级别仅为 {{ severity }}。
eval.elsewhere: 仅在别处发现：{{ unit }} {{ first }}-{{ last }}。
eval.not_run: "该项检查未运行：{{ reason }}"
eval.named: 标注为 {{ wanted | code }}；给出的是 {{ given | code if given else '（无）' }}。
eval.cause: 标注为 {{ unit }} {{ wanted }}；怀疑的是 {{ given | map('string') | list | listed if given else '（无）' }}。
eval.miss.recall: 漏报
eval.miss.false_alarm_rate: 误报
eval.miss.subject_named: 对象
eval.miss.replacement_named: 替代项
eval.miss.cause_step: 起因步骤
eval.miss.cause_step_in_top_3: 未进前三
eval.miss.cause_agent: 责任智能体

report.written: "已生成 {{ incidents | count('起事件') }}的报告：{{ path }}"
report.title: 事件报告
report.scope: "{{ sessions | count('个会话') }}中有 {{ affected | number }} 个出现问题，共 {{ incidents | count('起事件') }}。"
report.no_incident: "{{ sessions | count('个会话') }}均未发现事件。"
report.period: 日志时间为 {{ start }} 至 {{ end }}（UTC）。
report.rejects: "有 {{ records | count('条记录') }}无法读取。"
report.skipped: 有 {{ sessions | count('个会话') }}无法进行 {{ kind | kind }} 检查。
report.about_session: 会话概况
report.steps: 步骤
report.gap: "省略 {{ steps | count('步') }}"
report.replay: "查看全部步骤：{{ command | code }}"
report.redacted: agentlens 识别出的密钥和个人信息已脱敏。相同的占位符代表相同的值。
report.footer: 由 agentlens {{ version }} 生成。
