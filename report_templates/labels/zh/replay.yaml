# The debugger.
replay.incidents: "{% if incidents %}{{ incidents | number }} 起事件{% else %}无事件{% endif %}"
replay.mind: "{% if agent %}{{ agent }} 在{% endif %}{{ step | step }}的心智状态"
replay.changed: 有变化
replay.since: 自{{ step | step }}起
replay.nothing_yet: 暂无
replay.believed: 它以为
replay.true: 实际情况
replay.truth: "{{ evidence }}"
replay.true_state: 记录的真实状态
replay.suspect: 可疑步骤
replay.rounds: "{{ rounds | number }} 轮"
replay.identical: 完全相同
replay.only_words: 仅措辞不同
replay.nothing_varied: 各轮完全相同。
replay.same_calls: 各轮的调用相同。
replay.first_round: 第一轮：
replay.more: "另有 {{ count | number }} 项"
replay.open_file: 打开的文件是 {{ file | code }}
replay.explanation: 说明
replay.keys: 按键与符号
replay.close: 按 Esc 关闭
replay.ask.search: 在步骤中搜索…
replay.ask.step: 跳到第几步…

replay.no_incident: 此会话没有事件。
replay.no_cause: 此会话没有事件，也没有可疑步骤。
replay.no_evidence: 没有步骤支持或推翻此处的信念。
replay.no_contradiction: 此会话中没有被推翻的信念。
replay.no_match: 没有步骤包含{{ wanted | quote }}。
replay.no_step: 请输入 1 到 {{ last }} 之间的步骤编号。
replay.no_steps: 会话 {{ id }} 没有可回放的步骤。
replay.no_sub_agent: 此会话没有启动子智能体。
replay.no_turn: 此会话没有轮次。
replay.no_parent: 此会话不是子智能体。

replay.key.help: 帮助
replay.key.incident: 事件
replay.key.turn: 下一轮
replay.key.outline: 大纲
replay.key.cause: 原因
replay.key.evidence: 证据
replay.key.explain: 说明
replay.key.search: 搜索
replay.key.quit: 退出

replay.help.step: 上一步、下一步
replay.help.page: 上下翻页；第一步、最后一步
replay.help.open: 打开折叠、子智能体或全文
replay.help.fold: 展开、收起此折叠；全部折叠
replay.help.turn: 下一轮或上一轮；所有轮次的大纲
replay.help.incident: 下一起、上一起事件
replay.help.cause: 事件的原因，或下一个可疑步骤
replay.help.evidence: 支持或推翻当前信念的证据
replay.help.contradiction: 下一个、上一个被推翻的信念
replay.help.search: 搜索；下一个、上一个匹配
replay.help.go_to: 按编号跳到某一步
replay.help.sub_agent: 进入子智能体；回到上级会话
replay.help.back: 回到上次跳转之前的位置
replay.help.explain: 事件的说明和修复建议
replay.help.text: 此步骤的全文；完整的心智状态
replay.help.scroll: 滚动心智状态；滚动步骤文本
replay.help.quit: 退出
replay.help.signs: 属于某起事件；事件的原因
replay.help.statuses: 被推翻、有依据、未核实
replay.help.changes: 在所选步骤发生了变化
replay.help.folds: 折叠了五轮；启动了子智能体
