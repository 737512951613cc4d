verify.passed: 完好：没有任何改动。
verify.failed: 未通过：发现 {{ changes | number }} 处改动。
verify.store: 台账共 {{ entries | number }} 条，涵盖 {{ sessions | number }} 个会话。{% if again %}其中记有 {{ again | number }} 次重新分析，详见视图 `ledger`。{% endif %}
verify.audit: 该审计签署于 {{ when }}。签名涵盖 {{ files | number }} 个文件和 {{ entries | number }} 条台账记录。
verify.against: 已与 {{ when }} 的检查点（{{ name }}）比对。
verify.erasure: 第 {{ position }} 条记载：{{ by }} 于 {{ day }} 擦除了 {{ sessions | number }} 个会话。
verify.unsigned: 最新的 {{ entries | number }} 条记录尚无检查点，任何能写入该库的人都可能重造它们。`agentlens audit` 会签署一个检查点。
verify.no_outside_checkpoint: 仅与库自身保存的检查点做了比对。请用 --checkpoint 给出另处保存的检查点。
verify.key_given: 由你给出的密钥（{{ key }}）签署。
verify.key_unchecked: 由密钥 {{ key }} 签署。此处无法证明密钥属于谁，请用 --public-key 给出另行取得的公钥。
verify.logs: "{{ files | number }} 个日志文件中，有 {{ intact | number }} 个仍与读取时一致。"
verify.log_gone: 文件已不存在或无法打开，未检查：{{ path }}
verify.log_rewritten: 后来的扫描发现文件已被重写，未检查：{{ path }}

verify.entry_changed: 台账第 {{ position }} 条被改动。
verify.entries_missing: 台账第 {{ first }} 至 {{ last }} 条缺失。
verify.unopened: 有 {{ entries | number }} 条台账记录的内容消失，且没有对应的擦除记录。最早的是第 {{ first }} 条。
verify.tail_cut: 台账末尾被截去：现有 {{ entries | number }} 条，而 {{ when }} 签署时有 {{ signed | number }} 条。
verify.rewritten: 台账被重写：前 {{ signed | number }} 条与 {{ when }} 签署的不同。
verify.other_store: "{{ when }} 的检查点属于另一个库。"
verify.checkpoint_changed: 库中为第 {{ entries }} 条保存的检查点被改动。
verify.erasure_forced: 该次擦除是强制执行的，当时库与台账有 {{ changes | number }} 处不符。
verify.erasure_serious: 该次擦除包含 {{ incidents | number }} 个尚未结案的严重事件。
verify.alias_added: 编号 {{ incident }} 并非由扫描指向了另一个事件。
verify.tombstones_changed: 关于已擦除内容的记录被改动，扫描可能会再次存入这些内容。
verify.erasure_unsigned: 第 {{ position }} 条的擦除记录没有签名。
verify.nothing_signed: 这里没有检查点，你给出的密钥未签署任何内容。
verify.bad_signature: "{{ name }} 被改动或不是检查点：签名无效。"
verify.wrong_key: "{{ when }} 的检查点由另一把密钥（{{ key }}）签署，并非你给出的那把。如果你也信任它（例如自己运行 `audit` 或 `erase` 时未给 --key 而生成的密钥），请再用一次 --public-key 给出它。"
verify.damaged: 库已损坏，或其表被改动（{{ cause }}）。
verify.session_gone: 会话 {{ session }} 被删除。
verify.session_added: 会话 {{ session }} 并非由扫描加入。
verify.steps_edited: 会话 {{ session }} 中，{{ steps | steps }}的文字或时间被修改。其来源为 {{ path }}。
verify.events_changed: "{{ session }} 的记录被修改、添加或删除。其来源为 {{ path }}。"
verify.events_removed: "{{ session }} 的记录被删除。其来源为 {{ path }}。"
verify.events_added: "{{ session }} 的记录并非由扫描加入。"
verify.incident_removed: 事件 {{ incident }} 被从会话 {{ session }} 中移除。
verify.analysis_changed: 会话 {{ session }} 的分析被改动，涉及 {{ parts | codes }}。
verify.source_changed: 库中关于日志 {{ path }} 的信息被改动。
verify.source_removed: 日志 {{ path }} 被从来源清单中移除。
verify.source_added: 日志 {{ path }} 并非由扫描加入来源清单。
verify.rejects_changed: "{{ path }} 的被拒记录：库中有 {{ found | number }} 条，台账记载 {{ sealed | number }} 条。"
verify.what.truth: 会话 {{ session }} 来自 {{ name }} 的真实状态
verify.what.opinion: 会话 {{ session }} 的模型意见（{{ name }}）
verify.what.review: 会话 {{ session }} 的第 {{ name }} 号复核
verify.what.hold: 会话 {{ session }} 的第 {{ name }} 号保全决定
verify.row_changed: "{{ what }}被修改。"
verify.row_removed: "{{ what }}被删除。"
verify.row_added: "{{ what }}不在台账中。"
verify.log_changed: "{{ path }} 的前 {{ size | number }} 字节已与读取时不同。若只是日志轮转，请先重新扫描。"
verify.file_changed: "{{ name }} 被改动。"
verify.file_removed: "{{ name }} 缺失。"
verify.file_added: "{{ name }} 是审计签署之后加入的。"

erase.would_erase: 将擦除 {{ sessions | number }} 个会话及其全部记录、事件和复核。
erase.erased: 已擦除 {{ sessions | number }} 个会话及其全部记录、事件和复核。
erase.nothing: 没有可擦除的内容。
erase.one_identifier: 只会找到含有此标识的会话。请为同一人的用户 ID、邮箱和电话分别再给出 --person。
erase.ask: 此操作无法撤销。确定擦除？
erase.held: 有 {{ sessions | number }} 个会话因法律保全而保留：
erase.serious_kept: 以下严重事件尚未结案，其会话予以保留。请用 `agentlens review ID --close` 结案，或指明其会话或当事人并加上 --include-serious：
erase.serious_erased: 此次擦除包含以下尚未结案的严重事件及其报告期限：
erase.serious: "- 会话 {{ session }} 中的 {{ incident }}，报告期限为 {{ day }}"
erase.other_identifiers: 以下标识与此人的标识一同出现，并指向此次擦除未包含的会话。请核实其归属，再用 --person 给出：
erase.other: "- {{ value }}（{{ field }}）：另有 {{ sessions | number }} 个会话"
erase.ask_other: 这是同一人吗？是否一并擦除这些会话？
erase.unreached: 擦除无法触及的副本：
erase.item: "- {{ item }}"
erase.audit: "{{ day }} 签署的审计"
erase.alerts: 已就 {{ incidents | number }} 个事件发出的告警
erase.others: 此前生成的报告、案卷、导出文件和备份

hold.place: 已对 {{ sessions | number }} 个会话实施保全。
hold.release: 已解除 {{ sessions | number }} 个会话的保全。
hold.place_person: 此人日后被扫描的会话也在保全之列。
hold.release_person: 此人日后的会话不再受此保全。
hold.none: 当前没有保全。
