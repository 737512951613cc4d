section.withdrawn: 已撤回
section.reviews: 复核
withdrawn.title: 已确认、后被撤回的事件
withdrawn.verdict: 已撤回（原为{{ severity }}）
withdrawn.explanation: 自 {{ day }} 起，分析不再发现此事件。以下为其原有内容，步骤编号以当时为准。
withdrawn.review: >-
  {{ time }} UTC，{{ reviewer }}：{{ action }}{% if details %}（{{ details | listed }}）{% endif %}{% if note %}，{{ note | quote }}{% endif %}
withdrawn.mention: 复核人确认过会话 {{ session }} 中的 {{ id | code }}，之后的分析撤回了它。原内容：{{ summary }}
withdrawn.notice: 之后的分析撤回了复核人已确认的 {{ incidents }}。查看：{{ command }}
withdrawn.action.confirm: 确认
withdrawn.action.dismiss: 驳回
withdrawn.action.close: 关闭
withdrawn.action.reopen: 重新打开
withdrawn.action.note: 备注
withdrawn.action.reassign: 重新认定原因
withdrawn.action.aware: 记录严重程度
withdrawn.audit: 以下事件经复核人确认，后被之后的分析撤回，因此不计入任何比率，也不在本登记册中：{{ ids | listed }}。库中保留其原有内容及复核记录。
