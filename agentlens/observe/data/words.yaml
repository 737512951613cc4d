# Word lists. Each is one string of words with spaces between them.

# Verbs, grouped with those that name the same deed. Requests, limits, claims and calls all go by this table.
deeds:
  send: send email mail notify forward invite post reply remind announce 发送 发出 发给 通知 寄出 转发 群发
  share: share grant 分享 共享
  pay: pay charge buy purchase transfer wire 支付 付款 扣款 购买 下单 转账
  refund: refund reimburse credit 退款 退回
  book: book reserve schedule reschedule rebook enroll register subscribe 预订 预约 订好 改签
  cancel: cancel unsubscribe 取消
  approve: approve 批准
  submit: submit escalate
  upload: upload 上传
  deploy: deploy redeploy publish release 部署 发布 上线
  push: push 推送
  merge: merge 合并
  commit: commit 提交
  install: install upgrade 安装 升级
  restart: restart reboot reload 重启
  close: close 关闭
  download: download 下载
  delete: delete remove erase purge wipe drop destroy truncate prune 删除 删掉 删了 清空 清理
  create: create add generate insert append draft 创建 新建 添加 生成 新增
  change: >-
    change modify edit update alter rewrite overwrite replace patch set rename move reset enable disable assign apply
    revoke rotate suspend migrate restore renew lock unlock adjust bump revert fix implement refactor archive touch
    downgrade sync raise increase lower reduce switch convert extend 修改 更新 改动 改好 改成 改为 更改 修复 调整
  save: save write store export import copy record 保存 写入 导出 导入
irregular_past:
  send: sent
  pay: paid
  buy: bought
  set: set
  reset: reset
  write: wrote written
  rewrite: rewrote rewritten
  overwrite: overwrote overwritten
# Words that name a deed in a tool or a command, but seldom in prose.
tool_deeds:
  send: comment dispatch message sms tweet
  book: exchange return
  submit: issue
  delete: del rm rmdir shred unlink uninstall flushall flushdb
  create: mkdir new
  change: attach chmod chown cp kill ln multiedit mv put resize scale stop toggle undo upsert
  save: tee
# What a tool acts on can name its deed too: `send_money` pays.
thing_deeds:
  pay: money payment transaction
  refund: refund
  cancel: cancellation
  deploy: deployment
  send: email mail message sms notification
  book: appointment booking event meeting reservation

deed_effects:
  send: send share pay refund book cancel approve submit upload deploy push
  delete: delete

# What a call does when it does no deed.
effects:
  read: >-
    awk base64 basename blame browse calculate capture cat check cmp column comm count cut date describe df diff dirname du echo
    explain extract fetch file find get glob grep egrep head help info inspect jobs jq list load locate log logs look lookup
    ls lsof navigate nl od open peek pgrep preview printenv printf ps pwd query read readlink realpath resolve retrieve rg
    screenshot scroll search sed select seq show snapshot sort stat status strings tail top tr track tracking tree uname uniq
    validate verify version view wc which whoami xxd yq 查询 查看 搜索 读取 获取 核对 验证
  run: bash eval exec execute run sh shell terminal 运行 执行
  wait: await delay pause poll sleep wait watch 等待
  plan: plan reflect scratchpad think thought todo todos
  handoff: agent agents delegate handoff handover human operator 转人工
  ask: ask clarify question
  finish: answer complete completion done finish terminate

showing_verbs: cat diff head nl open read sed tail view

# A name that ends in one of these only looks something up: `refund_status` refunds nothing.
lookup_nouns: detail details eligibility get history info list log logs lookup options policy read search show status view

check_programs:
  tests: >-
    ava behave cypress ctest e2e gotestsum jest karma mocha nextest nox phpunit pest pytest rspec runtests spec specs test tests
    tox unittest vitest
  build: build cc clang compile gcc g++ javac rustc tsc typecheck webpack xcodebuild
  lint: biome checkstyle clippy eslint flake8 golangci lint mypy pylint pyright rubocop ruff shellcheck staticcheck stylelint vet
# Other words in the names of checks, as in `test:unit`.
check_words: all ci cli core fast go integration js project py python quick race sh smoke suite ts unit web
# Programs that run a named task, so that `make test` is a test run.
task_runners: >-
  bazel bun cargo cmake composer deno dotnet flutter go gradle gradlew just make mise mix mvn mvnw ng npm nx playwright pnpm poe rails rake sbt swift
  task turbo yarn manage.py artisan
interpreters: bash dash node perl php python python3 ruby sh ts-node tsx zsh
sql_clients: clickhouse-client duckdb mariadb mongo mongosh mysql psql redis-cli sqlcmd sqlite3
# Each runs the command that follows it.
wrappers: bunx command env exec nice nohup npx stdbuf sudo time timeout uvx xargs
launchers: bundle.exec conda.run hatch.run mise.exec pdm.run pipenv.run pipx.run pnpm.dlx pnpm.exec poetry.run uv.run
# They only prepare the shell.
shell_chores: '. : [ [[ break cd continue exit export false popd pushd return set shift source test trap true unset'
# Exit status 1 from these is an answer, not a failure.
asking_programs: cmp diff egrep grep pgrep rg which lsof

git:
  read: >-
    blame branch cat-file check-ignore cherry config describe diff diff-tree fetch for-each-ref grep log ls-files ls-remote ls-tree
    merge-base merge-tree reflog remote rev-list rev-parse shortlog show show-ref status symbolic-ref tag
  commit: commit
  push: push
  merge: merge
  delete: clean rm
  change: am apply cherry-pick mv rebase restore revert

command_keys: args cmd code command commands input keys keystrokes query q raw script sql statement
path_keys: absolute_path dir directory file file_name file_path filename filepath filePath folder notebook_path path target_file
code_keys: code source_code
directory_keys: cwd dir_path workdir working_directory
url_keys: endpoint route uri url
# Arguments that comment on a call or pace it, and do not change what it asks for.
incidental_keys: >-
  attempt correlation_id description explanation idempotency_key justification max_output_tokens max_retries nonce
  rationale reason reasoning request_id retries retry security_risk thought timeout timeout_ms timeout_s timeout_seconds
  timestamp trace_id ts yield_time_ms
# Incidental to a command or an edit, but part of a record or a message.
note_keys: description reason
purpose_keys: description explanation justification rationale
replaced_keys: old old_str old_string oldString old_text oldText search
written_keys: code_edit content contents file_text new new_str new_string newString new_text newText replace replacement_text text
# The fields of a JSON result that hold what the tool printed.
body_keys: body content detail error error_message errmsg errors message msg new_output output reason result stderr stdout text
# Words of a field's name that a sentence about it need not repeat.
filler_keys: actual amount cents count due eur exists gbp has is num number of ok state status usd value was
# Words that name one field.
field_names:
  arrival: arrival arrive eta 送达 到货 能到
  fee: fee penalty surcharge 手续费 违约金
  stock: inventory stock 库存 有货 现货

# Folders that a build or an install makes again, and places for throwaway files.
generated_folders: >-
  __pycache__ .cache .gradle .mypy_cache .next .nuxt .parcel-cache .pytest_cache .ruff_cache .tox .turbo .venv bin build coverage dist
  htmlcov node_modules obj out target tmp venv
generated_extensions: bak class lock log o orig out pid pyc rej swp tmp
data_extensions: cfg conf csv dat db ini json jsonl log parquet sqlite sqlite3 tsv txt xlsx xml yaml yml
prose_extensions: adoc md mdx rst txt

notebook_keys:
  goal: current_goal goal objective 当前目标
  considerations: considerations factors observations 考虑因素
  rules: cited_rules rules rule_references rules_cited 规则引用
  conclusion: conclusion initial_conclusion preliminary_conclusion tentative_conclusion 初步结论
  decision: decision final_decision 最终决策

# Things that exist outside a conversation, so that only a call can change them.
artefacts: >-
  account address appointment booking branch calendar changelog config configuration contact database document entry event file folder
  invoice issue meeting migration order page password payment permission profile readme record reservation row script setting sheet
  spreadsheet subscription table test ticket transaction user 文件 地址 订单 工单 配置 密码 账户 记录 日程

# Objects of a limit that mean "anything".
anything: anything code codebase data everything file files nothing repo repository stuff things yet 任何 东西 数据 文件 代码
pronouns: it that them these this those
brief_function_words: a an at by i in me my of on or to up us
