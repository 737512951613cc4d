progress.play: 运行中
world.totals: '{{ "留出" if held_out else "练习" }}用例：{{ cases | number }} 个中通过 {{ passed | number }} 个{% if passed_at_first != passed %}（首次通过 {{ passed_at_first | number }} 个）{% endif %}，平均得分 {{ score }}。'
world.unanswered: 错误：模型没有应答，记分卡不完整。原因见记分卡。
