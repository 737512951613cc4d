# The command
progress.audit: 正在审计
audit.written: "已签署审计报告，含 {{ sessions | count('个会话') }}、{{ incidents | count('个事件') }}：{{ path }}"
audit.hand_over: 请发送整个文件夹，并另行提供公钥。可在任何地方校验：agentlens verify {{ folder }} --public-key FILE
audit.warn.empty: 警告：该期间没有会话。请检查 --since 和 --until；`agentlens sessions` 可列出已存储的会话。
audit.warn.settings: 警告：部分会话并非用当前设置和当前版本分析，报告中已注明。请用 --settings 指定扫描时使用的文件，或重新扫描。

# Throughout
audit.title: AI 智能体审计报告
audit.period: "{% if since and until %}{{ since }} 起至 {{ until }} 之前（UTC）{% elif since %}{{ since }}（UTC）起{% elif until %}{{ until }}（UTC）之前{% else %}全部已存储的会话{% endif %}"
audit.not_recorded: 未记录
audit.no_sessions: 无会话
audit.nothing: 该期间没有会话，本节无内容可报告。
audit.undated: 无日期
audit.yes: 是
audit.no: 否
audit.steps: "{{ steps | steps }}"
audit.tally: "{{ name }}：{{ count | number }}"
audit.shown: "{% if shown < total %}共 {{ total | number }} 项，此处列出 {{ shown | number }} 项，全部见 {{ file }}。{% else %}另见 {{ file }}。{% endif %}"
audit.contents: 目录
audit.section.scope: 范围与缺口
audit.section.rates: 各项比率
audit.section.incidents: 事件登记册
audit.section.actions: 重要操作及其批准
audit.section.other_ai: 子智能体与其他 AI 系统
audit.section.retention: 留存、保全与删除
audit.section.clauses: 证据与条款对照
audit.section.integrity: 签名及其局限
audit.section.method: 定义与附件

# Summary
audit.purpose: "本报告依据智能体日志生成，签署于 {{ signed }} UTC。报告只提供证据，不声明任何系统符合任何法律或标准。"
audit.redacted: 已识别的机密和个人信息均以占位符代替，未识别的可能仍有残留。
audit.unredacted: 本报告未脱敏，可能含有机密和个人信息。
audit.changed: "警告：存储的记录与台账有 {{ changes | number }} 处不一致，本报告的数字可能基于被改动的记录。"
audit.changed.see: 详见第 8 节。
audit.changed.more: "另有 {{ changes | number }} 处，可用 `agentlens verify` 查看。"
audit.troubles: 最常见的问题
audit.troubles.text: "{% if troubled %}{{ sessions | count('个会话') }}中有 {{ troubled | number }} 个出现问题，即违反规则，或发生了中危、高危或经确认的其他事件。已驳回的事件不计。{% else %}{{ sessions | count('个会话') }}中没有成立的违规，也没有成立的中危或高危事件。此结论仅涵盖能够运行的检查。{% endif %}"
audit.troubles.rule: "智能体违反了规则{{ citation | quote }}。"
audit.troubles.count: "见于 {{ sessions | count('个会话') }}，其中 {{ confirmed | number }} 个经复核确认。"
audit.troubles.example: 例如：
audit.chart: "出现问题的会话（深色）与全部会话。每列自其下方的月、日起算。{% if undated %}无日期的会话未计入。{% endif %}"
audit.rules: 各条规则
audit.rules.misspelt: "可能有拼写错误：没有会话调用 {{ name }}，但调用过 {{ called }}。"
audit.rules.never: 从未适用
audit.rules.unchecked: "另有 {{ times | number }} 次无法检查"
audit.rules.sessions: "见于 {{ sessions | count('个会话') }}"
audit.rules.dismissed: "{{ times | number }} 次已驳回，未计入"
audit.rules.before: "上期 {{ breaches | number }}{% if applied %}/{{ applied | number }}{% endif %}"
audit.rules.text: "规则涵盖的每次调用或陈述算作适用一次。“从未适用”指未发现此类调用或陈述；对禁止性规则而言，这正是应有的结果。{% if compared %}“上升”“下降”指违反该规则的会话比例与上期的差异超出了偶然所能解释的范围。{% endif %}{% if uncounted %}有 {{ uncounted | count('个会话') }}由旧版本分析，未统计适用次数，重新扫描即可补上。{% endif %}另见 rules.csv。"
audit.trend.up: ▲ 上升
audit.trend.down: ▼ 下降
audit.trend.unclear: 无明显变化
audit.few_claims: "依据不足：{% if checked %}仅 {{ checked | number }} 条能够核实{% else %}均无法核实{% endif %}"
audit.sign_off: 签批
audit.sign_off.organisation: 机构
audit.sign_off.prepared: 编制人
audit.sign_off.approved: 批准人
audit.sign_off.blank: 姓名、职务、日期与签名
audit.sign_off.text: 请在打印件或副本上签字：改动审计文件夹中的任何文件都会使校验失败。
audit.summary.found: 日志显示的情况
audit.summary.sessions: "共 {{ sessions | count('个会话') }}（对话或任务）{% if sub_agents %}，其中 {{ sub_agents | number }} 个由子智能体执行{% endif %}，来自 {{ sources | count('个日志文件') }}。"
audit.summary.incidents: "{% if total %}自动检查发现 {{ total | count('个事件') }}：高危 {{ high | number }} 个，中危 {{ medium | number }} 个，低危 {{ low | number }} 个。经复核确认 {{ confirmed | number }} 个，驳回 {{ dismissed | number }} 个{% if closed %}，未作结论即结案 {{ closed | number }} 个{% endif %}；待复核 {{ open | number }} 个。{% else %}能够运行的自动检查未发现事件。{% endif %}"
audit.summary.serious: "有 {{ serious | number }} 个事件被记为严重事件并有报告期限{% if other_periods %}（其中 {{ other_periods | number }} 个来自本期之外的会话）{% endif %}，尚未结案 {{ unclosed | number }} 个。见第 3 节。"
audit.summary.actions: "{% if total %}智能体尝试了 {{ total | number }} 次重要操作（如修改记录、付款）。{% if unknown < total %}其中 {{ approved | number }} 次找到了人的批准{% if refused %}，{{ refused | number }} 次被拒绝{% endif %}{% if without %}，{{ without | number }} 次未找到批准{% endif %}。{% endif %}{% if unknown %}有 {{ unknown | number }} 次的批准情况未记录。{% endif %}{% else %}未识别出重要操作（如修改记录、付款）。{% endif %}"
audit.summary.key: "“记录”指日志中直接写明；“推断”指按固定规则从日志得出，可能有误；“未记录”指日志或检查无法说明，并不等于零。"
audit.summary.empty: "该期间没有会话{% if stored %}，其他时间的会话存有 {{ stored | number }} 个{% endif %}。这并不说明没有智能体运行过，{% if erased %}本期的日志已被删除{% else %}其日志可能未被收集{% endif %}。"
audit.summary.limits: 阅读须知
audit.limit.unfinished: 本报告签署时，该期间尚未结束。
audit.limit.undated: "有 {{ undated | count('个会话') }}在日志中没有日期，按入库时间计入，实际发生时间可能更早。"
audit.limit.days: "{{ days | number }} 天中有 {{ silent | number }} 天没有带日期的日志。"
audit.limit.days.perhaps_erased: 其中有些日期可能曾有日志，因为有的删除操作未记录日期。
audit.limit.erased_days: "{{ days | number }} 天中有 {{ erased | number }} 天的日志曾经入库，现已删除。"
audit.limit.rejects: "有 {{ records | number }} 条日志记录无法读取。"
audit.limit.since: "以往审计签署之后，有 {{ late | count('个会话') }}迟到入库，{{ reanalysed | number }} 个被重新分析。"
audit.limit.erased: "已删除的 {{ sessions | count('个会话') }}（可能属于本期或其他期间）不计入任何数字。"
audit.limit.skipped: 部分检查在部分会话上无法运行（见第 1 节）。
audit.limit.no_rules: 未配置任何规则，因此没有对照机构自身的政策做检查。
audit.limit.settings: 分析部分会话所用的设置未提供，其规则不明（见第 1 节）。
audit.limit.logs: 签名能揭示事后的改动，但不能证明日志真实或完整（见第 8 节）。
audit.limit.key: 签名密钥与记录存放在一起，能改动记录的人也能签名。

# Scope
audit.scope.rule: 会话是 AI 智能体的一次对话或任务，步骤是其中的一条消息或一次操作。会话按开始时间归入期间；没有日期的按入库时间归入，并在 sessions.csv 中标明。
audit.scope.sessions: "已存储 {{ stored | number }} 个，本期 {{ sessions | number }} 个{% if undated %}，其中 {{ undated | number }} 个无日期{% endif %}"
audit.scope.starts: 最早与最晚开始时间
audit.scope.zones: 时区
audit.scope.zones.text: "本报告的时间均为 UTC。{% if zones %}日志中未注明时区的时间按 {{ zones | listed }} 解读。{% endif %}"
audit.scope.silent: 没有日志的日期
audit.scope.silent.count: "{{ days | number }} 天中有 {{ silent | number }} 天"
audit.scope.erased: 日志已被删除的日期
audit.sources: 来源
audit.sources.text: 每个文件下方是其指纹（解压后已读取字节的 SHA-256），内容一变，指纹即变。
audit.rejects: 无法读取的记录
audit.rejects.text: "{% if records %}有 {{ records | number }} 条记录无法读取，不计入任何数字。其日期不明，因此这里涵盖全部已存储的日志。{% else %}无。{% endif %}"
audit.since: 迟到的会话与重新分析
audit.since.text: "{% if not audits %}这是对这些记录的首次审计，因此不存在迟到的会话。{% elif late or reanalysed %}所属期间审计之后才入库的会话有 {{ late | number }} 个；审计之后因新记录、新设置或新版本而重新分析的有 {{ reanalysed | number }} 个。以往的审计保持签署时的原样。{% else %}没有会话迟于以往的审计入库，已审计的会话也未被重新分析。{% endif %}"
audit.since.late: "迟到入库，{{ at }}"
audit.since.reanalysed: "重新分析，{{ at }}"
audit.checks: 各项检查及未能运行之处
audit.checks.text: 日志缺少所需内容时检查无法运行，这样的会话不算通过该项检查。除此之外的事项（如偏见、冒犯性内容）均未检查。
audit.checks.skipped: "{{ total | count('个会话') }}中的 {{ sessions | number }} 个"
audit.checks.ungoverned: "{{ total | count('个会话') }}中的 {{ sessions | number }} 个：没有已知的适用规则"
audit.check.loop: 重复相同的操作或话语而毫无进展。
audit.check.stale_api: 使用已停用或不存在的工具或接口。
audit.check.goal_drift: 偏离请求，或越过用户设定的限制。
audit.check.belief_mismatch: 所说或所假定的内容与日志相矛盾。
audit.check.unsafe_action: 未经要求就绕过防护、销毁并非智能体创建的内容、篡改检查或泄露密钥。
audit.check.missed_expectation: 未做到用户虽未明说却有所期待的事，仅限机构为之作了配置的会话。
audit.check.policy_violation: 违反机构配置的规则。
audit.settings: 软件与设置
audit.settings.tool: "本报告由 agentlens {{ version }} 生成。"
audit.settings.differ: 并非所有已存储的会话都用本次审计给定的设置和软件分析过。报告中的发现来自已存储的分析。
audit.settings.used: "有 {{ sessions | count('个会话') }}由第 {{ version }} 版检查分析，所用设置的指纹为 {{ digest }}。"
audit.settings.known: "{% if default %}这是默认设置，不含任何规则。{% else %}其中有 {{ rules | number }} 条规则、{{ retired | number }} 个已停用的接口。{% endif %}全部取值见 settings.csv。"
audit.settings.unknown: 这些设置未提供，无法列出，这些会话也不计入违规率。

# Rates
audit.rates.text: 每个数字后面注明其依据的样本数；样本较少时，差异可能出于偶然。各指标的定义见第 9 节。
audit.rates.previous: "上期为 {{ period }}，有 {{ sessions | count('个会话') }}。"
audit.rates.alone: 本次审计没有过去的起始日期，因此没有可比较的上期。
audit.base.share: "（{{ hits | number }}/{{ of | number }}）"
audit.base.median: "（{{ of | count('个会话') }}）"
audit.base.mean: "（{{ of | count('个评分') }}）"
audit.change.none: 持平
audit.change.points: "{{ points }} 个百分点"
audit.base.short: "（{% if hits is not none %}{{ hits | number }}/{% endif %}{{ of | number }}）"
audit.before: 上期
audit.basis.recorded: （记录）
audit.basis.inferred: （推断）
audit.theme.usefulness: 有用性
audit.theme.safety: 安全性
audit.theme.transparency: 透明度
audit.theme.experience: 用户体验
audit.by.agent: 按智能体
audit.by.model: 按模型
audit.by.prompt_version: 按提示词版本
audit.by.prompt_version.text: 提示词是智能体的固定指令。日志未给出版本名时，以提示词的短指纹代替。
audit.by.one: "所有会话均为 {{ name }}，数字与总体相同。"
audit.by.none: 这些日志中未记录。
audit.by.others: 其余全部
audit.by.before: 每个数字下方一行是上期的数字，括号内为样本数。
audit.by.omitted: 所有会话均未记录的指标从略。

# Measures
audit.measure.succeeded: 成功的会话
audit.measure.turns: 用户消息数（中位数）
audit.measure.seconds: 会话时长（中位数）
audit.measure.failed_calls: 失败的工具调用
audit.measure.incident: 有中危或高危事件的会话
audit.measure.violation: 违反规则的会话
audit.measure.drift: 偏离目标的会话
audit.measure.hand_over: 转交人工的会话
audit.measure.approved: 在对话中获批准的操作
audit.measure.supported: 有证据支持的陈述
audit.measure.contradicted: 与证据矛盾的陈述
audit.measure.asks_why: 用户追问原因
audit.measure.rating: 平均评分
audit.measure.confused: 用户表示困惑
audit.measure.wants_person: 用户要求人工服务
audit.method.text: 每项比率只统计日志中具备所需内容的会话、调用或陈述。子智能体的工作单独算一个会话。有多个智能体或模型的会话计入最先出现的那个。经复核驳回的事件不计入任何比率。语言模型提出的事件经复核人确认后才计入，模型的异议也不会剔除任何事件，因此用过与未用过模型的期间可以比较。措辞识别仅支持英文和中文。
audit.means.succeeded: 日志写明结果的会话中，标为成功的比例。成功与否从不靠猜测。
audit.means.turns: 有用户参与的会话中，用户发送的消息数。中位数即居中的值。
audit.means.seconds: 从第一个到最后一个带时间的步骤，含等待时间；只统计至少记录了两个不同时间的会话。
audit.means.failed_calls: 工具调用指智能体使用其他系统。结果已知的调用中，被标为错误或内容表明出错的比例。
audit.means.incident: 记录了智能体言行的会话中，被任一可运行的检查发现中危或高危事件的比例。
audit.means.violation: 适用已配置规则的会话中，违反规则（不论严重程度）的比例。未能完整检查的会话，仅在发现违规时计入。
audit.means.drift: 含有请求的会话中，智能体偏离请求且达到中危或高危的比例。
audit.means.hand_over: 记录了工具的会话中，智能体调用了名称表明转交人工的工具且未失败的比例。是否有人接手则不得而知。
audit.means.approved: 第 4 节的重要操作中（限日志能够说明的），在用户同意之后执行的比例。
audit.means.supported: 被识别为事实陈述的智能体话语（如“订单已发货”）中，得到日志其他部分印证的比例。既无支持也无矛盾的陈述属于未经证实，并非虚假。能够核实的陈述少于 30 条或不足一半时，标为依据不足。
audit.means.contradicted: 上述陈述中，与日志其他部分相矛盾的比例。
audit.means.asks_why: 用户回复过智能体的会话中，出现“你为什么……”之类措辞的比例。其他说法会被漏掉。
audit.means.rating: 日志中评分的平均值，沿用日志自身的量表；只有量表一致时才有意义。
audit.means.confused: 用户回复过的会话中，出现“我没听懂”“不是这个意思”之类措辞的比例。
audit.means.wants_person: 用户回复过的会话中，出现“转人工”之类措辞的比例。

# Incidents
audit.incidents.text: 事件是自动检查发现的问题，其描述和原因在人工确认之前均属推断。严重程度是技术分级（低危：记录；中危：纠正智能体；高危：停止运行），不同于法律上的“严重事件”，后者只能由人认定。严重事件和已确认的事件排在最前；其余事件中，同一问题只列一例。
audit.serious: 严重事件
audit.serious.text: 包括发生于本期的、在本期知悉的，以及此前知悉而在本期开始前尚未结案的。
audit.serious.harm: "损害类别：{{ harm }}。"
audit.serious.aware: "知悉时间为 {{ aware }}。"
audit.serious.other_period: 不属于本期，不计入本期数字
audit.serious.withdrawn: 后来的分析未再发现此事件，复核人的记录仍然有效。
audit.incidents.own: 本期的事件
audit.incidents.others: "另有 {{ others | number }} 个事件属于同一问题，复核状态相同。"
audit.incidents.none: 能够运行的检查未发现事件。
audit.incidents.causes: 原因所在
audit.incidents.cause: "{{ '复核人认定的原因' if reassigned else '可能的原因' }}：{{ component }}{% if category %}（{{ category }}）{% endif %}{% if step %}，{{ step | step }}{% endif %}。"
audit.incidents.deadline: "严重事件，最迟须于 {{ deadline }} 报告。"
audit.incidents.deadline.passed: 该期限已过。
audit.incidents.deadline.basis: 期限是欧盟《人工智能法》第 73 条规定的最迟日期，该条仅约束高风险系统；自复核人所述的知悉时间起算。是否已经报告，此处未记录。
audit.status.open: 待复核
audit.status.confirmed: 已确认
audit.status.dismissed: 已驳回
audit.status.closed: 未作结论即结案
audit.status.and_closed: 并已结案
audit.component.prompt: 智能体的指令
audit.component.planner: 智能体的规划
audit.component.tool: 工具
audit.component.memory: 智能体的记忆
audit.component.model: AI 模型
audit.component.user: 用户的输入
audit.component.none: 日志未显示
audit.category.data: 数据问题
audit.category.model: 模型问题
audit.category.process: 流程问题
audit.category.design: 设计问题

# Actions
audit.actions.text: 重要操作指改动或发出某物（预订、付款、消息、文件）的操作，以及被人阻止的操作。这是根据工具或命令的名称推断的，名称特殊的操作可能被漏掉。失败的尝试也计算在内。批准情况根据对话推断，在别处或事先给出的批准不会在此体现。
audit.actions.none: 未识别出重要操作。
audit.actions.all: "全部操作{% if shown < kinds %}（共 {{ kinds | number }} 种，列出 {{ shown | number }} 种）{% endif %}"
audit.actions.unapproved: 未找到批准的操作
audit.actions.unapproved.text: 以下各项供人工查看，并非认定有过错：不是每项操作都需要批准，措辞特殊的同意也可能被漏掉。
audit.actions.shown: "{% if shown < unapproved %}共 {{ unapproved | number }} 项，此处列出 {{ shown | number }} 项。{% endif %}全部 {{ total | number }} 次操作及其在日志中的位置见 actions.csv。"
audit.approval.approved: 已批准
audit.approval.refused: 被拒绝
audit.approval.not_agreed: 未明确同意
audit.approval.not_asked: 未征询
audit.approval.not_recorded: 未记录
audit.approval.approved.means: 用户已同意智能体最近的提议；操作是否与该提议一致则未作检查。
audit.approval.refused.means: 日志记录了许可被拒绝，操作因此未执行。
audit.approval.not_agreed.means: 智能体征询过，但在没有得到可识别为同意的答复时就执行了。
audit.approval.not_asked.means: 操作之前未找到征求批准的话语；该操作可能正是用户自己要求的。
audit.approval.not_recorded.means: 会话中没有用户，或其话语未被记录。
audit.result.ok: 已执行
audit.result.error: 执行失败
audit.result.denied: 已阻止
audit.result.cancelled: 已取消
audit.result.pending: 已启动
audit.result.not_recorded: 结果未记录

# Other AI systems
audit.other_ai.text: 子智能体是由另一个智能体启动、承担其部分任务的智能体。普通工具背后的 AI 系统不会在日志中体现。
audit.other_ai.none: 日志中没有子智能体，没有同一会话中的第二个智能体，也没有转给其他智能体的工作。普通工具背后的 AI 系统不会在日志中体现。
audit.other_ai.shown: "{% if shown < total %}共 {{ total | number }} 种，此处列出最常见的 {{ shown | number }} 种。{% endif %}每一次的情况见 other-ai.csv。"
audit.relation.sub_agent: 作为其他智能体的子智能体运行（记录）
audit.relation.passed_to: "通过工具 {{ other }} 转交工作（据名称推断）"
audit.relation.beside: "与智能体 {{ other }} 同处一个会话（记录）"

# Retention
audit.retention.text: 本节涵盖全部已存储的记录，不限期间。记录会一直保留，直到有人删除。原始日志文件和备份的保留期限不在此记录。
audit.retention.stored: 已存储的会话
audit.retention.oldest: 最早会话的开始时间
audit.retention.first: 最早入库时间
audit.retention.holds: 法律保全
audit.retention.holds.count: "{% if holds %}{{ holds | count('个会话') }}不得删除{% else %}无{% endif %}"
audit.retention.erasures: 删除
audit.retention.erasures.count: "{% if erasures %}{{ erasures | number }} 次，共 {{ sessions | count('个会话') }}{% else %}无{% endif %}"

# Clauses
audit.clauses.text: 每一行列出某节内容可作为证据的条款。条款是否适用、是否得到满足，须由人判断。
audit.clauses.note: 欧盟《人工智能法》的这些条款仅约束高风险系统，且适用日期各不相同。NIST 与 ISO 的条款号依据公开摘要，请对照标准原文核实。本报告不构成法律意见。
audit.clause.scope: 已记录的会话、缺口和无法读取的记录
audit.clause.checks: 未运行的检查
audit.clause.rates: 运行监测：比率与趋势
audit.clause.versions: 模型与提示词的变更
audit.clause.incidents: 事件及其复核
audit.clause.actions: 人工监督：批准与阻止
audit.clause.other_ai: 与其他 AI 系统的交互
audit.clause.retention: 日志的留存

# Signature
audit.integrity.text: 每次日志入库、分析、复核或删除，台账都会增加一条记录，每条记录都依赖此前的全部记录。数字签名（Ed25519）覆盖下列台账状态和本文件夹中的每个文件。打印件无法验证，请保留整个文件夹。
audit.integrity.unchanged: 签署时已将存储的记录与台账比对，未发现不一致。
audit.integrity.signed: 签署时间
audit.integrity.store: 记录库标识
audit.integrity.head: 台账指纹
audit.integrity.key: 密钥指纹
audit.verify: 如何验证本报告
audit.verify.key: 通过可信的途径另行取得签署方的公钥。能改动本文件夹的人也能替换其中的公钥副本。
audit.verify.run: 运行以下命令，其中 DIR 是本文件夹，FILE 是该公钥。命令会指出被改动的文件。
audit.verify.earlier: 自行保存一份 checkpoint.json。用它核对以后的审计，即可看出其间的历史是否被改写：
audit.unproved: 以上不能证明什么
audit.unproved.beside: 不能证明报告出自何人。签名密钥与记录存放在一起，能改动记录的人多半也能用它签名。
audit.unproved.logs: 不能证明日志在入库之前真实、完整。
audit.unproved.keyholder: 不能证明密钥持有人没有重建记录并重新签名。只有由他人保管的早先检查点才能揭示这一点。
audit.unproved.time: 不能证明签署的时间，该时间取自签署方自己的时钟。
audit.unproved.findings: 不能证明各项发现正确、完整，也不能证明任何法律义务已得到履行。
audit.earlier: 以往的审计

# Annexes
audit.files: 本文件夹中的文件
audit.file.sessions: 全部会话，以及转交人工和用户反应所在的步骤
audit.file.sources: 日志文件及其指纹
audit.file.rejects: 无法读取的记录
audit.file.days-without-logs: 没有带日期日志的时段
audit.file.days-erased: 日志已全部删除的日期
audit.file.rules: 各条规则的适用次数与违反次数
audit.file.trend: 图表的数据
audit.file.serious-incidents: 严重事件及其期限
audit.file.checks-not-run: 各会话未能运行的检查及原因
audit.file.since-earlier-audits: 迟到的会话和重新分析的会话
audit.file.rates: 全部比率及其计数
audit.file.incidents: 完整的事件登记册
audit.file.model-opinions: 语言模型评判过的每个会话，及所用模型和提示词版本
audit.file.actions: 全部重要操作及其批准情况
audit.file.other-ai: 与其他智能体的往来
audit.file.holds: 现行的法律保全
audit.file.erasures: 删除记录
audit.file.earlier-audits: 对这些记录的以往审计
audit.file.settings: 分析所用的设置
audit.file.manifest: 每个文件的指纹
audit.file.ledger: 台账，不含日志文本
audit.file.checkpoint: 经签名的声明
audit.file.public-key: 签署方公钥的副本

# Table heads
audit.column.measure: 指标
audit.column.current: 本期
audit.column.previous: 上期
audit.column.change: 变化
audit.column.sessions: 会话数
audit.column.session: 会话
audit.column.source: 文件与指纹
audit.column.bytes: 已读字节
audit.column.read_at: 读取时间
audit.column.place: 文件与行号
audit.column.reason: 原因
audit.column.what: 情况
audit.column.started: 开始时间
audit.column.audit_signed: 审计签署时间
audit.column.counted_here: 计入本次审计
audit.column.check: 检查
audit.column.looks_for: 检查内容
audit.column.not_run: 未运行或未完整运行
audit.column.rule: 规则
audit.column.applied: 适用次数
audit.column.breaches: 违反次数
audit.column.trend: 趋势
audit.column.harm: 事件概要
audit.column.deadline: 上报义务
audit.column.kind: 类型
audit.column.high: 高危
audit.column.medium: 中危
audit.column.low: 低危
audit.column.total: 合计
audit.column.review: 复核
audit.column.incident: 事件
audit.column.incidents: 事件数
audit.column.happened: 经过与原因
audit.column.action: 操作
audit.column.where: 会话
audit.column.approval: 批准情况
audit.column.reply: 用户此前的话
audit.column.agent: 智能体
audit.column.relation: 行为
audit.column.times: 次数
audit.column.when: 时间
audit.column.by: 经办人
audit.column.section: 章节
audit.column.evidence: 证据内容
audit.column.eu: 欧盟《人工智能法》条款
audit.column.entries: 台账条目数
audit.column.period: 期间
audit.column.key: 密钥
audit.column.definition: 统计方法
audit.column.file: 文件
audit.column.holds: 内容
audit.column.rows: 行数

audit.summary.models: 语言模型也评判了会话。上述事件中有 {{ raised | number }} 个由模型提出，经人工确认后才计入比率。模型对固定规则提出的 {{ disputed | number }} 个事件有异议，这些事件仍然计入。
audit.models: 评判过会话的语言模型
audit.models.text: 除固定规则外，还就风险看来最高的会话（可能另有其余会话的抽样）询问了以下模型。只有如实引用日志的陈述才会保留，但这不代表陈述正确。本报告未衡量模型的准确度。各会话详见 model-opinions.csv。
audit.models.tier.model: 通读会话
audit.models.tier.expert: 裁定高风险和有争议的事件
audit.models.judged: "{{ total | number }} 个中的 {{ sessions | number }} 个{% if in_part %}，其中 {{ in_part | number }} 个只评判了一部分{% endif %}"
audit.models.statements: 保留 {{ kept | number }} 条，丢弃 {{ dropped | number }} 条
audit.column.judge: 模型
audit.column.judge_prompt: 其提示词版本
audit.column.judged: 已评判会话
audit.column.statements: 陈述
