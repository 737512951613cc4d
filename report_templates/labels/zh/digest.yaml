digest.title: 逐轮摘要
digest.title.changed: 改动
digest.title.checks: 检查
digest.title.said: 答复
digest.title.claim: 声称
digest.title.reaction: 用户
digest.title.incident: 事件
digest.turn: 第 {{ number }} 轮
digest.totals: 共 {{ turns | count('轮') }}{% if changing %}：{{ changing | number }} 轮有改动，其中 {{ verified | number }} 轮在最后一次改动后有检查通过{% endif %}。
digest.badly_taken: 用户在第 {{ turns | listed }} 轮之后提出异议或报告了问题。
digest.changed: "{{ names | map('code') | join('、') }}{% if more %}，另有 {{ more | number }} 项{% endif %}。此后{{ '有' if verified else '没有' }}检查通过。"
digest.checks: "{{ checks | join('；') }}{% if more %}；此前另有 {{ more | number }} 项{% if failing %}，其中 {{ failing | number }} 项失败{% endif %}{% endif %}。"
digest.check: "{{ name | code }} {{ '通过' if passed else '失败' }}（{{ step | step }}）{% if failures %}，此前失败 {{ failures | number }} 次{% endif %}"
digest.claim: "{{ claim }}（{{ status }}{% if step %}，见{{ step | step }}{% endif %}）"
digest.reply: "{{ quote | quote }}（{{ step | step }}）"
digest.no_reply: 没有最终答复。
digest.refutes: 报告了问题（{{ step | step }}）。
digest.objects: 提出异议（{{ step | step }}）。
digest.incident: "{{ kind | kind }}，{{ severity }}：{{ id }}"
digest.brief: "{{ changes | number }} 项改动，{{ '有检查通过' if verified else '没有检查通过' }}"
digest.shortened: 未发现问题的轮次各占一行。加上 --format markdown 可查看每一轮的全部内容。
digest.routine: "……{{ count | count('个常规步骤') }}{% if tools %}：{{ tools | join('、') }}{% endif %}{% if changed %}；改动了 {{ changed | map('code') | join('、') }}{% if more %}，另有 {{ more | number }} 项{% endif %}{% endif %}"
digest.folded: 常规步骤已折叠。加上 --steps 1- 可显示全部。
