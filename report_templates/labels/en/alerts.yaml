health.empty: The store has never received a log. Check the paths given to the scan.
health.silence: No new log has arrived for {{ seconds | duration }}. Check that the agent still writes logs, and where.
health.volume: "The volume of logs has collapsed: {{ events | number }} per {{ seconds | duration }}, where {{ usual | number }} events are usual. Check that every source still delivers."
health.skipped: The {{ kind | code }} check could not run on {{ share | percent }} of the newest sessions, up from {{ usual | percent }}. The view skipped_checks gives the reasons.

webhook.title: agentlens ({{ store }})
webhook.failed: "Error: webhook {{ position }}: {{ reason }}. Check its URL and its server. The next scan sends the alerts again."
webhook.status: it answered with HTTP status {{ status }}
webhook.timeout: it did not answer in time
webhook.unknown_host: its host name was not found
webhook.unreachable: the connection failed ({{ cause }})
webhook.old_news: "From sessions that earlier scans had read: {{ incidents | count('incident') }}."

scan.found_by_upgrade: "The upgrade found or raised {{ incidents }} in steps that had been analysed before. That sets off no alert."
