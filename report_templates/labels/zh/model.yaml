section.opinion: 模型意见
progress.model: 询问模型
progress.expert: 询问专家模型
judging.chosen: '{{ {"flagged": "有事件", "failed": "失败", "long": "较长", "surprising": "反常", "sampled": "无异常", "high_risk": "高风险", "disputed": "有争议"}[reason] }} {{ sessions | number }} 个'
judging.idle: '{{ "专家模型" if tier == "expert" else "模型" }} {{ model | code }} 没有新的内容需要评判。'
judging.done: '{{ "专家模型" if tier == "expert" else "模型" }} {{ model | code }} 评判了 {{ sessions | number }} 个会话（{{ reasons | listed }}）中的 {{ judged | number }} 个，共 {{ requests | number }} 次请求、{{ tokens | number }} 个 token。保留 {{ kept | number }} 条陈述，因格式错误或引文不实丢弃 {{ dropped | number }} 条。'
judging.estimate: '试运行：{{ "专家模型" if tier == "expert" else "模型" }} {{ model | code }} 将评判 {{ sessions | number }} 个会话（{{ reasons | listed }}），约需 {{ requests | number }} 次请求、{{ tokens | number }} 个 token。{% if waiting %}受预算所限，{{ waiting | number }} 个将留待以后。{% endif %}'
judging.unread: '尚有 {{ sessions | number }} 个会话、共 {{ steps | number }} 步未读。'
judging.waiting: '{{ "专家模型" if tier == "expert" else "模型" }} {{ model | code }} 尚未评判 {{ sessions | number }} 个会话，下次运行会继续：{{ reason }}。'
judging.gaps: '{{ "专家模型" if tier == "expert" else "模型" }} {{ model | code }} 对 {{ sessions | number }} 个会话只评判了一部分：{{ why }}。详见视图 model_opinions，可用 --ask-again 重试。'
judging.busy: 另一次运行正在就此库询问模型，本次未再询问。
