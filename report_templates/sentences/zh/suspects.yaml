suspect.refused: '{{ call | code }}（{{ step | step }}）失败{{ "，此后也一直没有成功" if unresolved else "" }}：{{ quote | quote }}。'
suspect.write: '{{ call | code }}（{{ step | step }}）做了一项改动，没有出错的迹象。'
suspect.proposal: '{{ step | step }}提出的值随后被 {{ call | code }} 采用（{{ write_step | step }}）。'
suspect.handoff: '智能体通过 {{ call | code }} 转交了任务（{{ step | step }}），自己不再处理余下的请求。'
suspect.unavailable: '{{ step | step }}使用了 {{ value }}，而它所在的记录写着 {{ field | code }}（{{ record_step | step }}）。'
suspect.assumed: '{{ step | step }}依据的是假设，而不是实际结果：{{ quote | quote }}。'
suspect.introduced: >-
  {{ step | step }}最先提到{{ value | quote }}，{% if in_answer %}最终答案用到了它，{% elif last_step != step %}{{ last_step | step }}又重复了它，{% endif %}但此前的工具结果都没有提到它。
  {%- if agents %}{{ agents | codes }} 又沿用了它（{{ steps | steps }}）。{% endif %}
suspect.code_failed: '{{ step | step }}写的代码最先运行失败（{{ result_step | step }}）。'
suspect.error_message: '{{ step | step }}给出的是报错，而不是答案：{{ quote | quote }}。'
suspect.undelivered: '{{ step | step }}没有完成{{ order_step | step }}的要求，于是{{ again_step | step }}又提了一遍。'
suspect.groundwork: '{{ step | step }}是团队最早的工作成果，没有出错的迹象：{{ quote | quote }}。'
suspect.reply: '{{ step | step }}是最后一条回复：{{ quote | quote }}。'

fix.unavailable: '先按 {{ key | code }} 过滤记录，再交给智能体比较。'
fix.assumed: '缺少数据时让智能体如实报告，不要自行假设；传递假设的值时须注明。'
fix.introduced: '答案中的每个值都须有结果作依据，并由负责核查的智能体逐一核对。'
suspect.incident: '从{{ first_step | step }}到{{ last_step | step }}有一起事件。{{ summary }}'
