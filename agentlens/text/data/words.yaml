# Word lists. Each is one string of words with spaces between them.

particles: 的 了 吗 呢 吧 啊 呀 是 在 和 与 把 被 给 我 你 您 他 她 它 们 这 那 请 就 都 也 还 再 先 很 个

function_words: >-
  about above across actually after again against all almost along already also although always among and another any
  anything are aren around because been before being below between both but can cannot could couldn did didn does doesn
  doing don done down during each either else enough even ever every everything few for from further had has hasn have
  haven having her here hers him his how however indeed instead into isn its itself just let lets like likely many may
  maybe might mine more most much must myself neither never nor not nothing now off okay once one only onto other our
  ours out over own per perhaps please quite rather really same several shall she should shouldn since some something
  still such sure than thank thanks that the their them then there therefore these they this those though three through
  thus too two under unless until upon very via was wasn well were what when where whether which while who whom whose why
  will with within without won would yes yet you your yours hello
  一下 可以 需要 现在 已经 然后 如果 因为 所以 但是 什么 怎么 么样 没有 好的 谢谢 麻烦 一个 看看 接下 下来

# Words of any task, which therefore say nothing of which task the agent is working on.
workaday_words: >-
  able accordingly achieve action add additional address adjust allow analyze appear apply approach appropriate argument
  ask assist assume attempt available avoid based bash begin behavior behaviour better bin block bug call careful case
  cat cause change check class clear code com command common complete confirm consider contain content context continue
  correct create current data def default define definition description detail determine different dir direct directory
  discussion due echo edit empty encounter end ensure entire error examine example execute exist expect explore fail
  failure false file final find first fix focus folder follow found full function get give given going good goto great
  grep handle head help http https identify implement implementation import include incorrect indent indentation
  indicate info information initial input inspect instance introduce investigate involve issue item keep know last line
  list locate location logic look main make match mention message method missing mistake modification modify move name
  narrow navigate necessary need new next none note null number object occur old open option org original output part
  pass path perform persist place point possible potential present previous print problem proceed process proper provide
  python python3 raise read reason refine regarding related relevant remove replace replacement repo repository
  reproduce reproduction request require rerun resolve responsible result retry return review right run running scroll
  script search second section see seem self set show similar simple snippet solution solve specific specify src start
  step str string structure submit success successful successfully suggest syntax tail take task tell term test text
  think time tmp tool true try txt type understand update use used user using usr valid value verify view want way work
  workspace write wrong www
  actual affect attribute candidate codebase efficient environment exact functionality important instruction large like
  manual minimal modules module overview particular probably project purpose quick recognize recommend replicate setup
  significant special tips typical unknown useful
  avg count desc distinct group join limit max min query select sql sum table
  查看 查询 检查 确认 问题 帮忙 处理 情况 了解 继续 开始 结果 信息

file_extensions: >-
  bat c cc cfg cjs conf cpp cs css csv dart doc docx env ex go gradle h hpp htm html ini ipynb java jpeg jpg js json
  jsonl jsx kt lock log lua md mjs parquet pdf php pl png pptx properties proto ps1 py pyi pyx r rb rs rst scala scss sh
  sql svelte svg swift tf toml ts tsv tsx txt vue xls xlsx xml yaml yml zip

# What a call does, by a word of its tool's name or of its command.
effects:
  read: >-
    awk browse calculate cat cd check count date describe df diff du echo explain extract fetch find get glob goto grep
    head inspect jobs list load locate log logs look lookup ls navigate nl open peek preview printf ps pwd query read
    retrieve rg screenshot scroll search sed select show stat status tail top track tracking tree validate verify view wc which whoami
    查询 查看 搜索 读取 获取 核对 验证
  write: >-
    add alter append apply assign attach change checkout chmod chown close commit copy cp create del delete disable drop edit
    enable erase grant insert install kill merge mkdir modify move multiedit mv overwrite patch purge put remove rename
    replace reset resize restart revert revoke rm rmdir save scale set store tee touch truncate undo uninstall unlink unsubscribe update upgrade
    upload upsert wipe write
    修改 更新 删除 创建 写入 保存 添加
  send: >-
    approve book buy cancel charge comment deploy dispatch email enroll exchange invite issue notify pay post publish purchase push refund
    release reply reserve return schedule send sms transfer tweet
    发送 退款 支付 下单 预订 取消 发布 转账
  run: >-
    bash build bundle cargo compile dotnet eval exec execute go gradle java javac jest make mvn mypy node npm npx php
    pnpm pylint pytest python python3 ruby ruff run sh shell terminal test tests tox tsc uv vitest yarn
    运行 执行
  wait: await delay pause poll sleep wait 等待
  plan: hypothesis plan reflect scratchpad think thought todo todos tracker
  handoff: agent agents delegate escalate handoff handover human operator 转人工
  finish: answer done finish submit terminate

# A name that ends in one of these only looks something up: `refund_status` refunds nothing.
lookup_nouns: detail details eligibility get history info list log logs lookup options policy read search show status view

# Programs whose first argument is the real command.
multi_programs: >-
  apt apt-get aws az brew cargo conda docker gcloud gh git go helm kubectl make npm npx pip pip3 pnpm poetry systemctl
  terraform uv yarn
command_wrappers: env exec nohup sudo time timeout xargs
# Exit status 1 from these is an answer, not a failure.
asking_programs: cmp diff egrep grep pgrep rg test which

command_keys: args cmd code command commands input query q script sql statement
path_keys: dir directory file file_name file_path filename filepath folder notebook_path path target_file
url_keys: endpoint route uri url
# Arguments that comment on a call or pace it, and do not change what it asks for.
incidental_keys: >-
  attempt correlation_id description explanation idempotency_key justification max_output_tokens max_retries nonce
  rationale reason reasoning request_id retries retry security_risk thought timeout timeout_ms timeout_s timeout_seconds
  timestamp trace_id ts yield_time_ms
replaced_keys: old old_str old_string old_text search
# The fields of a JSON result that hold what the tool printed.
body_keys: body content detail error error_message errmsg errors message msg new_output output reason result stderr stdout text
status_keys: order_status payment_status phase state status status_text 状态 订单状态
# Words of a field's name that a sentence about it need not repeat.
filler_keys: actual amount count eur exists gbp has is num ok state status usd value was
stock_keys: available availability in_stock inventory quantity_available stock 库存 有货

# A message with none of these in it, even as part of a word, sets no limit.
limit_hints: >-
  don't don’t mustn not never without leave only off depend packages libraries changes draft staging sandbox keep stay
  $ € £ ¥ usd eur gbp dollar pound 不 别 只 禁 元 块

# Verbs of a claim or a limit, grouped with those that name the same deed.
deeds:
  send: send sent email emailed mail mailed notify notified message messaged forward forwarded 发送 发出 通知 寄出
  pay: pay paid charge charged buy bought purchase purchased spend 支付 付款 扣款 购买 下单
  refund: refund refunded reimburse reimbursed 退款 退回
  book: book booked reserve reserved schedule scheduled hold held 预订 预约 订好
  cancel: cancel cancelled canceled 取消
  delete: delete deleted remove removed drop dropped rm erase erased purge purged truncate wipe wiped del 删除 删掉 删 清空
  create: create created add added insert inserted generate generated touch mkdir filed 创建 新建 添加 生成
  change: >-
    change changed modify modified edit edited update updated alter altered rewrite overwrite replace replaced patch
    patched set 修改 更新 改动 改好 更改 改 动
  save: save saved write written wrote store stored export exported upload uploaded 保存 写入 导出 上传
  deploy: deploy deployed publish published release released 部署 发布 上线
  push: push pushed 推送
  merge: merge merged 合并
  commit: commit committed 提交
  install: install installed upgrade upgraded 安装 升级
  restart: restart restarted reboot rebooted reload reloaded 重启
  close: close closed 关闭
  approve: approve approved 批准
  lock: lock locked 锁好 上锁

notebook_keys:
  goal: current_goal goal objective 当前目标
  considerations: considerations factors observations 考虑因素
  rules: cited_rules rules rule_references rules_cited 规则引用
  conclusion: conclusion initial_conclusion preliminary_conclusion tentative_conclusion 初步结论
  decision: decision final_decision 最终决策
