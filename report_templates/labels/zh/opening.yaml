opening.rejected: "{{ records | number }} 条记录被拒收，其余已读取。"
opening.worst: "{{ path }} 中有 {{ sessions | number }} 个会话。这里是问题最严重的 {{ id }}；要查看其他会话，请先运行 scan。"
