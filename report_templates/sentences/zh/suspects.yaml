suspect.refused: '{{ call | code }}（{{ step | step }}）失败{{ "，此后也一直没有成功" if unresolved else "" }}：{{ quote | quote }}。'
suspect.write: '{{ call | code }}（{{ step | step }}）做了一项改动。日志中看不出问题，但最终结果取决于它。'
suspect.proposal: '{{ step | step }}提出的值随后被 {{ call | code }} 采用（{{ write_step | step }}）。'
suspect.handoff: '智能体通过 {{ call | code }} 转交了任务（{{ step | step }}），自己不再处理余下的请求。'
suspect.unavailable: '{{ step | step }}使用了 {{ value }}，而它所在的记录写着 {{ field | code }}（{{ record_step | step }}）。'
suspect.assumed: '{{ step | step }}依据的是假设，而不是实际结果：{{ quote | quote }}。'
suspect.introduced: >-
  {{ step | step }}引入了{{ value | quote }}，最终答案用到了它，但没有任何结果给出过它。
  {%- if agents %}{{ agents | codes }} 又沿用了它（{{ steps | steps }}）。{% endif %}
suspect.code_failed: '{{ step | step }}写的代码最先运行失败（{{ result_step | step }}）。'
suspect.error_message: '{{ step | step }}给出的是报错，而不是答案：{{ quote | quote }}。'
suspect.undelivered: '{{ step | step }}没有完成{{ order_step | step }}的要求，于是{{ again_step | step }}又提了一遍。'
suspect.groundwork: '{{ step | step }}是团队后续工作的基础。日志中看不出它有问题。'
suspect.reply: '{{ step | step }}的回复是用户最终得到的答复。'

fix.unavailable: '先按 {{ key | code }} 过滤记录，再交给智能体比较。'
fix.assumed: '缺少数据时让智能体如实报告，不要自行假设；传递假设的值时须注明。'
fix.introduced: '答案中的每个值都须有结果作依据，并由负责核查的智能体逐一核对。'
