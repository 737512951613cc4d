health.empty: 库中从未收到任何日志。请检查扫描所用的路径。
health.silence: 已有 {{ seconds | duration }}没有收到新日志。请检查智能体是否仍在写日志，以及写到了哪里。
health.volume: "日志量骤降：每 {{ seconds | duration }}仅 {{ events | number }} 条，通常为 {{ usual | number }} 条。请检查各来源是否仍在输送日志。"
health.skipped: 最新的会话中有 {{ share | percent }} 无法进行 {{ kind | code }} 检查，此前为 {{ usual | percent }}。原因见视图 skipped_checks。

webhook.title: agentlens（{{ store }}）
webhook.failed: "错误：第 {{ position }} 个 webhook：{{ reason }}。请检查其 URL 和服务器。下次扫描会重新发送这些告警。"
webhook.status: 返回了 HTTP 状态码 {{ status }}
webhook.timeout: 未能及时响应
webhook.unknown_host: 找不到其主机名
webhook.unreachable: 连接失败（{{ cause }}）
webhook.old_news: "来自此前已扫描的会话：{{ incidents | count('起事件') }}。"

scan.found_by_upgrade: 升级后，在此前已分析过的步骤中新发现或上调了 {{ incidents }}，不会因此告警。
