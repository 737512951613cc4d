diff.role.failed: 失败
diff.role.good: 正常
diff.role.both: 两者
diff.size: "共 {{ size | number }} 步"
diff.parted: 分歧之处
diff.next: 各自随后的行动
diff.more: "{% if moves %}……另有 {{ moves | number }} 项{% else %}（会话结束）{% endif %}"
diff.nothing_held: （此前没有）
diff.other_task: 警告：两个会话的任务似乎不同，因此只比较动作，不比较参数。
diff.no_task: 警告：有日志未记录用户请求，两个任务可能不同。
diff.order_assumed: 警告：从日志看不出只有其中一个失败。{{ id }} 写在前面，故视为失败的会话。
diff.none: 未发现实质差异，两个会话改动的对象相同。
diff.shared: >-
  此前它调用了 {{ calls | number }} 次工具，{% if not shared %}正常会话均未调用{% elif shared == calls
  %}正常会话也都调用过{% else %}其中 {{ shared }} 次正常会话也调用过{% endif %}。
diff.unread: 到此时，正常会话已查询过 {{ calls | codes }}（其{{ steps | steps }}），失败会话则始终没有查询。
diff.parting.arguments: >-
  失败会话调用 {{ failed | code }} 时，参数与正常会话不同。{% for value in values %}{{ value.name | code }} 为
  {{ '空' if value.failed is none else value.failed | code }}，而非 {{ '空' if value.good is none else value.good | code }}。{% endfor %}
diff.parting.extra: 失败会话调用了 {{ failed | code }}，正常会话没有这样的调用。
diff.parting.omitted: 正常会话调用了 {{ good | code }}，失败会话漏掉了这一步。
diff.parting.failure: >-
  正常会话的 {{ good | code }} 成功了，失败会话的 {{ failed | code }} 则没有成功{% if error %}：{{ error | quote }}{% endif %}。{%
  for value in values %}{{ value.name | code }} 为 {{ '空' if value.failed is none else value.failed | code }}，而非
  {{ '空' if value.good is none else value.good | code }}。{% endfor %}
diff.parting.result: >-
  {{ failed | code }} 给两个会话的结果不同。{% for value in values %}{{ value.name | code }} 在失败会话中为
  {{ value.failed | code }}，在正常会话中为 {{ value.good | code }}。{% endfor %}
diff.parting.repeated: 失败会话调用了 {{ failed | code }} {{ times | times }}，结果始终相同；正常会话则继续往下进行。
diff.parting.cause: 失败会话调用了 {{ failed | code }}，事件 {{ incident_id }} 由此开始。{{ reason }}
diff.parting.attempt: 失败会话尝试调用 {{ failed | code }} 但未成功，正常会话没有这样的调用。
diff.parting.content: 两个会话改动的对象相同，但失败会话中 {{ failed | code }} 写入的内容不同。
diff.parting.unread: 两个会话的改动没有差别，但失败会话始终没有查询 {{ good | code }}。
diff.parting.order: 两个会话的改动相同但顺序不同：失败会话调用 {{ failed | code }} 时，正常会话调用的是 {{ good | code }}。
diff.parting.answer: 两个会话的改动没有差别，但只有正常会话说出了 {{ numbers | codes }}。
