review.queue_empty: 没有待复核的事件。
review.no_history: "{{ ids | listed }} 尚无人复核。"
review.deadline: 此期限只是欧盟《人工智能法》第 73 条规定的最晚日期，该条只约束高风险系统；可能须立即上报。`agentlens dossier` 会说明该类别的上报义务，并汇集证据。
review.exported: 已写出 {{ labels | number }} 条标注。评分命令：{{ command }}
eval.miss.cause_component: 原因环节
eval.miss.cause_category: 原因类别
