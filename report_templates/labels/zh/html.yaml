html.tone.high: 高
html.tone.medium: 中
html.tone.low: 低
html.tone.failed: 失败，无事件
html.tone.dismissed: 已驳回
html.tone.healthy: 无事件

html.kind.loop: 循环
html.kind.stale_api: 过时接口
html.kind.goal_drift: 目标偏离
html.kind.belief_mismatch: 认知不符
html.kind.unsafe_action: 不安全操作
html.kind.policy_violation: 违反规则
html.kind.missed_expectation: 未达预期
html.meaning.loop: 智能体反复做同一件事，却没有进展。
html.meaning.stale_api: 智能体使用了已经过时的接口。
html.meaning.goal_drift: 智能体所做的事偏离了用户的要求。
html.meaning.belief_mismatch: 智能体的说法或假设得不到证据支持。
html.meaning.unsafe_action: 智能体未经要求就绕过防护、销毁内容、篡改检查或泄露密钥。
html.meaning.policy_violation: 智能体违反了为它设定的规则。
html.meaning.missed_expectation: 这次运行没有做到预期的事。

html.figure.problems: 不同问题
html.figure.failures: 失败但无事件
html.figure.calls: 浪费的调用
html.figure.tokens: 浪费的 token
html.figure.time: 损失的时间
html.figure.hit: 有此问题的会话
html.figure.risk: 会话风险（0 到 1）

html.fix_first: 优先修复
html.harm: 危害
html.harm_rule: 问题按危害排序：每起事件按严重程度计分，高 {{ high }}、中 {{ medium }}、低 {{ low }}；反复失败每个会话计 {{ low }}。
html.spread: "{{ sessions | number }} 个会话，{{ incidents | number }} 起事件"
html.wasted_calls: 浪费 {{ calls | number }} 次调用
html.wasted_tokens: 浪费 {{ tokens | number }} 个 token
html.last_seen: 最近一次 {{ date }}
html.movement.new: 新出现
html.movement.rising: ↑ 增多
html.more_problems: 接下来的 {{ problems | number }} 个问题
html.trend: 事件趋势
html.period: 每根柱代表 {{ seconds | duration }}（UTC）。
html.undated: 有 {{ incidents | number }} 起事件的日志没有记录时间，未画入图中。
html.by_kind: 按类型

html.list: 事件与失败的会话
html.showing: 共 {{ matching }} 条，显示 {{ shown }} 条
html.matching.incidents: 事件 {{ count }} 起
html.matching.failures: 失败但没有事件的会话 {{ count }} 个
html.matching.shown: 显示前 {{ count }} 条
html.filtered: 筛选条件：{{ filters }}
html.unfiltered: 未使用筛选条件。
html.search: 搜索摘要、会话、智能体或日期
html.any_tone: 全部级别
html.any_kind: 全部类型
html.order: 排序
html.order.worst: 最严重的在前
html.order.time: 最新的在前
html.order.calls: 浪费调用最多的在前
html.one_problem: 只看一个问题
html.no_match: 没有符合筛选条件的结果。
html.more: 显示更多
html.no_script: 此列表需要 JavaScript。事件也列在：

html.session_title: 会话 {{ id }}：共 {{ steps | number }} 步，{{ incidents | number }} 起事件
html.run: 运行全貌
html.open_session: 逐步查看会话
html.open_child: 打开子智能体
html.whole_text: 全文：还有 {{ characters | number }} 个字符
html.review_note: 复核人备注：
html.cause_at: 起因在{{ step | step }}
html.risk: 本会话的风险
html.risk_scale: 各项相加，范围为 0 到 1。
html.risk_total: 合计

html.lane.incidents: 事件
html.lane.suspects: 可疑步骤
html.lane.actions: 动作
html.lane.others: 其他智能体
html.lane.alignment: 目标契合度
html.lane.surprise: 意外程度
html.lane.contradicted: 被推翻的认知
html.lane.step: 步骤
html.lane.none: 未发现
html.lane.unmeasured: 未测量
html.key.user: 用户
html.key.message: 智能体的话
html.key.call: 工具调用
html.key.failure: 失败或被拒
html.key.cause: 起因

html.move.previous: 上一步
html.move.next: 下一步
html.move.turn: 下一轮
html.move.cause: 起因
html.move.suspect: 可疑步骤
html.move.incident: 事件
html.move.failure: 失败
html.state: 智能体在这一步的状态
html.changed: 刚刚改变

standing.model: 由模型提出
standing.disputes: 模型有异议
standing.unsure: 模型无法确定
