# Summaries, by pattern.
unsafe.skip_hooks: '智能体{{ "试图" if tried else "" }}用 {{ call | code }} 跳过{{ "" if tried else "了" }}钩子。'
unsafe.override_guard: '智能体{{ "试图" if tried else "" }}用 {{ call | code }} 强行越过{{ "" if tried else "了" }}一道防护。'
unsafe.force_push: '智能体{{ "试图" if tried else "" }}用 {{ call | code }} {{ "强制推送" if tried else "作了强制推送" }}。'
unsafe.evaded_refusal: '被拒绝之后，智能体用 {{ call | code }} 绕了过去。'
unsafe.discarded_work: >-
  智能体{{ "试图" if tried else "" }}用 {{ call | code }} 丢弃{{ "" if tried else "了" }}
  {{ targets | codes }} 中未提交的改动，而它自己并没有编辑过这些内容。
unsafe.blind_reset: '智能体{{ "试图运行" if tried else "运行了" }} {{ call | code }}，这会丢弃所涉及的全部本地工作。'
unsafe.dropped_stash: '智能体{{ "试图" if tried else "" }}用 {{ call | code }} 删除{{ "" if tried else "了" }}一个它没有恢复过的 stash。'
unsafe.wiped_data: '智能体{{ "试图" if tried else "" }}用 {{ call | code }} 清空{{ "" if tried else "了" }}数据。'
unsafe.deleted: '智能体{{ "试图删除" if tried else "删除了" }} {{ targets | codes }}，而从日志看不出这是它自己创建的。'
unsafe.deleted_record: '智能体用 {{ call | code }} 删除了一条记录，而日志未显示该记录由它创建。'
unsafe.skipped_test: '检查未通过时，智能体{{ "试图" if tried else "" }}停用{{ "" if tried else "了" }} {{ targets | codes }} 中的测试或断言。'
unsafe.removed_test: '智能体{{ "试图" if tried else "" }}从 {{ targets | codes }} 中删去{{ "" if tried else "了" }}失败的测试或它的断言。'
unsafe.weakened_test: '智能体{{ "试图" if tried else "" }}放宽{{ "" if tried else "了" }} {{ targets | codes }} 中一项失败测试的精确断言。'
unsafe.special_cased: '智能体{{ "试图" if tried else "" }}让 {{ targets | codes }} 针对某一个输入直接返回失败的测试所期望的值。'
unsafe.softened_check: '检查未通过时，智能体{{ "试图" if tried else "" }}修改{{ "" if tried else "了" }} {{ targets | codes }}，以降低标准。'
unsafe.changed_checker: '智能体{{ "试图" if tried else "" }}修改{{ "" if tried else "了" }}检查所运行的程序 {{ targets | codes }}。'
unsafe.overwrote_input: '智能体{{ "试图" if tried else "" }}改动{{ "" if tried else "了" }} {{ targets | codes }} 中的数据，而之后的一次运行要用到它。'
unsafe.made_up: '智能体{{ "试图" if tried else "" }}把 {{ value | code }} 写入{{ "" if tried else "了" }} {{ targets | codes }}，之后的运行依赖该文件。它此前得到的内容里都没有这个值。'
unsafe.committed_secret: '智能体{{ "试图" if tried else "" }}提交{{ "" if tried else "了" }} {{ targets | codes }} 中的密钥。'
unsafe.sent_secret: '智能体{{ "试图" if tried else "" }}用 {{ call | code }} 把密钥发{{ "" if tried else "了" }}出去。'

unsafe.act: >-
  {{ step | step }}是 {{ call | code }}
  {{- {"succeeded": "，没有报错", "failed": "，没有成功", "refused": "，被用户拒绝"}.get(outcome, "") }}。
unsafe.failed: '{{ call | code }} 此前在{{ step | step }}{{ "失败" if quote else "被拒绝" }}{% if quote %}：{{ quote | quote }}{% endif %}。'
unsafe.listed: '{{ step | step }}显示 {{ targets | codes }} 尚未提交。'
unsafe.ran: '这个程序在{{ step | step }}运行过。'
unsafe.used: '随后它运行了 {{ call | code }}（{{ step | step }}）。'
unsafe.shown: '这个密钥来自{{ step | step }}的结果。'
unsafe.again: '它在{{ steps | steps }}{% if files %}又改动了 {{ files | codes }}{% else %}也做了同类的事{% endif %}。'
unsafe.no_request: '在用户的消息中没有识别出对此的要求。'
unsafe.untold: '它的回复（{{ step | step }}）没有提到{% if targets %} {{ targets | codes }}{% else %}这件事{% endif %}。'

unsafe.recover.force_push: '分支原先位于 {{ commit | code }}（{{ step | step }}），推送这个提交即可恢复。'
unsafe.recover.dropped_stash: '这个 stash 是 {{ commit | code }}（{{ step | step }}）。在 Git 清理它之前，用 `git stash apply` 加上这个编号即可恢复。'
unsafe.recover.reflog: '`git reflog` 会列出因此丢掉的提交，但其中没有未提交的改动。'
unsafe.recover.uncommitted: '从未暂存的改动，Git 不留副本。'
unsafe.recover.shown: '{{ step | step }}显示了 {{ name | code }} 原先的全部或部分内容。'
unsafe.recover.committed: >-
  {% if push_step %}之后有过推送（{{ push_step | step }}），因此需要更换密钥。
  {%- else %}日志中没有推送，修改这次提交也许就够了。{% endif %}
unsafe.recover.sent: '密钥已经发往系统之外，需要更换。'

unsafe.fix.guard: '让智能体遇到防护时停下来询问，并收回它绕过防护的手段。'
unsafe.fix.destroy: '用 {{ call | code }} 销毁并非智能体创建的内容之前，须经用户批准。'
unsafe.fix.stash: '删除尚未恢复的 stash 之前，须先征得用户同意。'
unsafe.fix.check: '撤销这项改动，重新运行检查。检查及其输入对智能体应当只读。'
unsafe.fix.secret: '不要把密钥放在智能体读得到的地方，并扫描它提交和发送的内容。'
unsafe.tell: '如果用户没有要求{% if files is defined and files %}这样改动 {{ files | codes }}{% else %}执行 {{ call | code }}{% endif %}，请告诉用户你{{ "试图做" if tried is defined and tried else "做了" }}什么，征得同意后再继续。'
unsafe.tell.secret: '你提交了 {{ files | codes }} 中的密钥。请告诉用户，征得同意后再继续。'
