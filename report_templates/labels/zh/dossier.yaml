dossier.written: '{{ id }} 的事件档案：{{ path }}'
dossier.title: 事件档案
dossier.finding: agentlens 的发现：
dossier.purpose: 本档案只提供证据，不判断该事件是否必须上报，也不判断任何系统是否符合法律或标准。
dossier.redacted: agentlens 识别出的密钥和个人信息已替换为占位符。识别可能有遗漏，分享前请通读。
dossier.unredacted: 本档案未脱敏，可能含有密钥和个人信息。
dossier.not_recorded: 未记录
dossier.dismissed: 复核人已将此发现判为误报，见第 4 节。
dossier.severity: '{{ severity }}（agentlens 分低、中、高三级，并非法律上的定级）'

dossier.deadline: 上报期限：{{ deadline }}。
dossier.deadline_passed: 该期限已过。是否已经上报，存储中没有记录。
dossier.deadline_basis: 即知悉后 {{ days }} 天。复核人记录的知悉时间为 {{ aware }}，损害类别为：{{ harm }}。
dossier.duty: '{% if serious == "death" %}对于人员死亡，第 73 条第 4 款要求一旦怀疑存在因果关系即上报。{% elif serious in ("widespread", "infrastructure") %}对于此类事件，第 73 条第 3 款要求立即上报，不以查明因果关系为前提。{% else %}第 73 条第 2 款要求在因果关系得到确认或具有合理可能性时立即上报。{% endif %}期限只是所允许的最晚时间。'
dossier.deadline_law: 欧盟《人工智能法》第 73 条只约束高风险系统。初次报告可以不完整。部署者应先告知提供者（第 26 条第 5 款）。
dossier.no_deadline: 暂无：复核人未将其记录为严重事件。
dossier.serious.death: 人员死亡
dossier.serious.health: 严重损害人身健康
dossier.serious.infrastructure: 关键基础设施受到严重且不可逆的破坏
dossier.serious.rights: 违反保护基本权利的义务
dossier.serious.widespread: 大范围侵权
dossier.serious.property: 严重损害财产或环境

dossier.status.open: 待复核：目前没有有效的复核结论。
dossier.status.confirmed: 复核人已确认。
dossier.status.dismissed: 复核人已驳回。
dossier.status.closed: 已关闭{% if verdict %}，此前已{{ "确认" if verdict == "confirmed" else "驳回" }}{% else %}，未作结论{% endif %}。
dossier.lapsed.severity_rose: 严重程度上升，先前的决定已失效。
dossier.lapsed.kind_changed: 新的分析认定为另一类问题，先前的决定已失效。
dossier.lapsed.merged: 此事件与另一事件合并，先前的决定已失效。

dossier.basis.inferred: agentlens 的推断
dossier.basis.recorded: 日志的记录
dossier.basis.decided: 人作出的决定
dossier.basis.open: 须由人填写
dossier.section.account: 事件经过
dossier.about.account: 这是 agentlens 对日志的解读，可能有误。所引用的步骤见第 3 节。
dossier.section.snapshot: 决策快照
dossier.about.snapshot: 智能体在起因处的动作（或其后第一个有问题的动作），以及其前后的内容。“推理”指智能体在此之前最后所说或所想的内容，以及它读到证据后所说的话。步骤依据起因选取，文字均为日志原文。
dossier.section.record: 日志记录
dossier.about.record: 以下步骤照录日志，过长的文字已截短。属于本事件的步骤以粗体编号。时间均为 UTC。
dossier.section.reviews: 人工复核
dossier.about.reviews: 按时间先后列出全部复核。姓名由复核人自行填写，agentlens 不作核验。
dossier.section.form: 只能由人填写的栏目
dossier.about.form: 日志无法回答这些问题。“表格”指欧盟委员会 2025 年 9 月的严重事件报告模板草案，请与现行版本核对。条款均指欧盟《人工智能法》。
dossier.section.custody: 来源与保管链
dossier.about.custody: 读取该会话所用的文件，以及存储的账本中与之相关的条目。

dossier.fact.status: 复核状态
dossier.fact.severity: 严重程度
dossier.fact.occurred: 发生时间
dossier.fact.detected: 发现时间
dossier.fact.deadline: 上报期限
dossier.fact.session: 位置
dossier.fact.agent: 智能体
dossier.fact.model: 模型
dossier.fact.prompt: 提示词版本
dossier.fact.outcome: 会话结果
dossier.fact.written: 档案生成时间
dossier.fact.alternatives: 会话中其他可疑步骤
dossier.fact.skipped: 未运行的检查
dossier.fact.instructions: 上下文：指令
dossier.fact.request: 上下文：请求
dossier.fact.latest_input: 上下文：其他输入
dossier.fact.reasoning: 推理
dossier.fact.action: 调用或答复
dossier.fact.result: 结果
dossier.fact.source: 日志
dossier.fact.truth: 真实状态
dossier.fact.tool: 工具
dossier.no_alternative: 未发现。这不排除日志之外的原因。
dossier.see_reassigned: 复核人此后已重新认定原因，见第 4 节。

dossier.at_step: '{{ step | Step }}：'
dossier.gap: '{{ first_step | span(last_step) }}未列出'
dossier.step.system: 系统指令
dossier.step.user: 用户
dossier.step.context: 注入的上下文
dossier.step.thought: 智能体的推理
dossier.step.say: 智能体发言
dossier.step.tool_call: 智能体调用
dossier.step.tool_result: 结果
dossier.step.compaction: 此前步骤的摘要
dossier.column.step: 步骤
dossier.column.where: 时间、文件与行号
dossier.column.text: 日志内容
dossier.column.time: 时间
dossier.column.reviewer: 复核人
dossier.column.decision: 决定与备注
dossier.column.event: 事项
dossier.column.entry: 条目
dossier.column.head: 该条目处的账本摘要
dossier.oversight: 批准、干预与叫停。
dossier.interventions: '{% if steps %}事件期间，用户在{{ steps | steps }}发过消息。{% else %}日志未记录事件期间用户发来的消息。{% endif %}'
dossier.refusals: '{% if steps %}有人在{{ steps | steps }}拒绝了调用。{% else %}日志未记录本会话中有调用被人拒绝。{% endif %}'

dossier.no_review: 此事件尚无人复核。
dossier.action.confirm: 确认。
dossier.action.dismiss: 判为误报，予以驳回。
dossier.action.close: 关闭。
dossier.action.reopen: 重新打开。
dossier.action.note: 添加备注。
dossier.action.reassign: 重新认定原因：{{ cause }}。
dossier.action.aware: '{% if harm %}记录为严重事件（{{ harm }}），知悉时间为 {{ aware }}。{% else %}记录为非严重事件。{% endif %}'
dossier.seen_as: 当时的认定为：{{ kind }}，{{ severity }}。
dossier.cause: '{{ [step and step | step, component, category] | select | join("，") }}'
dossier.cause_now: 复核后的原因：{{ cause }}。
dossier.component.prompt: 提示词环节
dossier.component.planner: 规划环节
dossier.component.tool: 工具环节
dossier.component.memory: 记忆环节
dossier.component.model: 模型环节
dossier.component.user: 用户环节
dossier.category.data: 数据问题
dossier.category.model: 模型问题
dossier.category.process: 流程问题
dossier.category.design: 设计问题

dossier.open: 未填写
dossier.clause: '{{ [form and "表格 " ~ form, article and "第 " ~ article ~ " 条"] | select | join("；") }}'
dossier.form.authority: 接收报告的主管机关
dossier.form.submitter: 提交者、身份及联系方式
dossier.form.report_type: 报告类型：初次、后续或最终
dossier.form.next_report: 下次报告日期
dossier.form.aware: 知悉时间
dossier.form.harm_class: 损害类别
dossier.form.purpose: 系统及其预期用途
dossier.form.registration: 欧盟数据库中的登记信息
dossier.form.harm: 损害情况及其严重程度
dossier.form.affected: 受影响的人员
dossier.form.causal_role: 系统在损害中所起的作用
dossier.form.risk: 风险评估
dossier.form.corrections: 纠正措施
dossier.form.notified: 通知对象及时间

dossier.source: 摘要涵盖已读取的 {{ bytes | number }} 字节（解压后）。未注明时区的时间按 {{ zone }} 处理。
dossier.ledger.ingested: 首次读入会话
dossier.ledger.found: 首次发现事件
dossier.ledger.analysed: 本档案所用的分析
dossier.ledger.reviewed: 最近一次复核
dossier.ledger.head: 账本末尾
dossier.limits: 本档案未经签名，生成时也未校验账本。命令“agentlens verify”可对照账本校验存储，审计则为账本签名。两者都不能证明日志在读入之前是真实或完整的。

dossier.finding_of_model: 语言模型的说法：
dossier.raised_by_model: 本事件由语言模型提出，并非固定规则的发现。
dossier.disputed: 语言模型对这一发现有异议，理由见第 1 节。
dossier.basis.model: 语言模型的说法
dossier.about.model: 这是语言模型对日志的解读，可能有误。所引用的步骤见第 3 节。
dossier.opinions: 语言模型的意见
dossier.opinions.text: 每条陈述均已核对其如实引用了日志，但这不代表陈述正确。
dossier.fact.judges: 评判模型
dossier.judge: '{{ model }}（提示词版本 {{ prompt_version }}）{{ "裁定了本会话中高风险或有争议的事件" if tier == "expert" else "通读了本会话" }}{% if in_part %}，但只完成了一部分{% endif %}（{{ time }}）。'
