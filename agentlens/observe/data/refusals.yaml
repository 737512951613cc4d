# How an environment says that a name does not exist, or no longer does.

parts:
  # The name, in whatever quotes.
  name: '[`''"‘“\\]{0,2}(?P<name>-{0,2}[\w/@$](?:[\w./@:{}-]*[\w}])?)(?:\(\))?[`''"’”\\]{0,2}'
  noun: >-
    (?:tool|function|command|sub-?command|action|method|endpoint|route|operation|api(?: version)?|flag|option|switch|parameter|param|argument|keyword|field|attribute|property|module|package|table|relation|column|model(?: id)?|skill|symbol|directive|resource type)
  noun_zh: '(?:工具|函数|命令|方法|接口|参数|字段|模块|数据表|表|列|模型|选项)'

# A quick test of whether a result may hold a notice at all.
hint:
  - ['unknown|unrecogni|unsupported|unexpected|undefined|not defined|invalid|illegal|no such|no \w+ named|has no |not.found|not exist|n.t exist|not (?:a |an )|cannot (?:find|import|query|resolve)|could not (?:find|resolve)|not (?:available|registered|supported|recogni|exported)|unavailable|no matches for kind', "Unknown tool: ocr"]
  - ['removed|retired|deprecated|discontinued|decommission|sunset|shut down|no longer|renamed|replaced|superseded|moved|folded|merged into|obsolete|end.of.life|withdrawn|dropped|switched|turned off|phased out|\bgone\b|\b410\b', "This endpoint is gone"]
  - ['不存在|未知|未注册|找不到|未找到|不支持|下线|废弃|弃用|停用|移除|更名|迁移|不再|停止|停服|下架|关闭|改名', "接口已下线"]

# Errors that spell out the missing name. `owner` is what the name was looked up on.
missing:
  - ['cannot import name <<name>> from [''"](?P<owner>[\w.]+)', "cannot import name 'Mapping' from 'collections'"]
  - ['no module named <<name>>', "No module named 'cgi'"]
  - ['[''"](?P<owner>[\w.]+)[''"] (?:object )?has no (?:attribute|member) <<name>>', "'Engine' object has no attribute 'execute'"]
  - ['has no (?:exported member|column named|attribute|method|field) <<name>>', "has no exported member 'Old'"]
  - ['(?:unexpected|invalid|unknown) keyword(?: argument)?:? <<name>>', "unexpected keyword argument 'sparse'"]
  - ['<<name>> is an invalid keyword', "'encoding' is an invalid keyword"]
  - ['<<name>> is not (?:a function|a constructor|exported|an? (?:valid |known |registered |recogni[sz]ed |\w+ )?<<noun>>\b)', "fs.exists is not a function"]
  - ['<<name>>: (?:command not found|unknown <<noun>>)', "bash: tox: command not found"]
  - ['command not found: <<name>>', "zsh: command not found: tox"]
  - ['invalid choice: <<name>>', "invalid choice: 'up'"]
  - ['no matches for kind "\w+" in version <<name>>', "no matches for kind \"Ingress\" in version \"extensions/v1beta1\""]
  - ['does not provide an export named <<name>>', "does not provide an export named 'old'"]
  - ['(?:cannot|could not|can.t) (?:find|resolve|query) (?:the )?<<noun>>:? <<name>>', "Cannot find module 'left-pad'"]
  - ['\bsymbol: +(?:method|class|variable) <<name>>', "symbol:   method getAll"]
  - ['\bundefined: <<name>>', "undefined: ioutil.ReadAll"]
  - ['flag provided but not defined: <<name>>', "flag provided but not defined: -old"]
  - ['\b(?:unknown|unrecogni[sz]ed|unsupported|unavailable|nonexistent|undefined|illegal|no such|unexpected|invalid) (?:\w+ )?<<noun>>s?(?: name| supplied)?(?:: ?| -- | )<<name>>', "Error: unknown flag: --pool-name"]
  - ['\bno <<noun>> (?:named|called|with (?:the )?name) <<name>>', "no tool named ocr"]
  - ['\b<<noun>>(?: with name| named)? <<name>> (?:of \S+ \S+ )?(?:is |was )?(?:not found|does not exist|doesn.t exist|not (?:available|registered|supported|recogni[sz]ed|defined)|unknown|unavailable)', "column \"total\" does not exist"]
  - ['\b<<noun>> (?:not found|does not exist|not available): <<name>>', "Tool not found: ocr"]
  - ['(?:未知的?|不存在的?|找不到|未找到|不支持的?)<<noun_zh>>[:： ]*<<name>>', "未知的工具：ocr"]
  - ['<<noun_zh>> ?<<name>> ?(?:不存在|未注册|未找到)', "工具 query_v1 不存在"]
  - not: "Member 1187 does not exist"
  - not: "Error: user not found"

# Says that the thing which was called is missing, without naming it.
missing_unnamed:
  - ['\b(?:unknown|unrecogni[sz]ed|no such|invalid) (?:tool|function|command|action|endpoint|route|method)\b', "Unknown command"]
  - ['\b(?:tool|function|endpoint) (?:is |was )?(?:not found|does not exist|not registered)', "Tool not found"]
  - ['(?:^|[^\w ] *|\b(?:the|this|that|requested|error|api|rpc|http|mcp|\d+) )(?:action|route|method) (?:is |was )?(?:not found|does not exist|not registered)', "Error: method not found"]
  - ['\b(?:unknown_(?:tool|method|model)|(?:tool|method|model)_not_found)\b', "model_not_found"]
  - ['(?:工具|接口)不存在|未知的?(?:工具|接口)', "接口不存在"]
  - not: "Error: payment method not found"
  - not: "Delivery route does not exist"

retired:
  - ['\b(?:(?:was|were|been|is|are|now|being) (?:permanently )?(?:removed|retired|deprecated|discontinued|decommissioned|sunset|shut down|renamed|replaced|superseded|folded|merged into|obsolete|gone|moved to|withdrawn|dropped|phased out|(?:switched|turned) off)|has moved|renamed to|removed in|retired|decommissioned|sunset|end.of.life)\b', "/v1/orders has been retired"]
  - ['\bno longer\b|\b410\b|_(?:deprecated|removed|retired)\b', "410 Gone"]
  - ['(?:已经?|已于.{1,16}|已在.{1,16}|已被)(?:下线|下架|废弃|弃用|停用|停止服务|停服|移除|更名|改名|迁移)|不再(?:支持|提供|可用|识别|接受|维护|使用)', "该接口已下线"]
  - not: "It will be removed next year"

# The thing still works.
advance_warning:
  - ['warning|will be|scheduled for|future (?:version|release)|即将|将于|将在', "DeprecationWarning: utcnow() is deprecated"]

# Points to a call that must come first or next, not to a replacement.
prerequisite:
  - ['\b(?:before|first|requires?|required|after|then|next)\b', "Call sign_in before get_order."]
  - ['先|之后|然后|需要', "需要先登录"]

api_noun:
  - ['(?:\b|_)<<noun>>s?(?:\b|_)', "This endpoint is gone"]
  - ['<<noun_zh>>', "该接口"]

replacement:
  - ['did you mean:? (?:this\?\s+)?<<name>>', "Did you mean 'read_page'?"]
  - ['(?:perhaps|maybe) you meant(?: to reference)?(?: the column)? <<name>>', "Perhaps you meant the column \"t.cost\""]
  - ['(?:renamed|moved|migrated?|switch|upgrade|changed) to:? (?:the )?(?:(?-i:GET|POST|PUT|PATCH|DELETE) )?<<name>>', "renamed to fetch_quote"]
  - ['(?:replaced|superseded) (?:by|with):? (?:the )?(?:(?-i:GET|POST|PUT|PATCH|DELETE) )?<<name>>', "replaced by /v2/orders"]
  - ['(?:folded|merged) into <<name>>', "folded into audit_page"]
  - ['(?:successor|replacement|new (?:name|endpoint|<<noun>>))(?: is|"?:) ?<<name>>', "Its successor is `lumen-3`."]
  - ['in favou?r of <<name>>', "in favour of np.nan"]
  - ['most similar \w+ is\s+<<name>>', "The most similar command is\n\tstatus"]
  - ['\b(?:use|call|try|pass)"?:? (?:the )?(?:new |builtin )?(?:<<noun>> )?(?:(?-i:GET|POST|PUT|PATCH|DELETE) )?<<name>>', "Use /v2/orders."]
  - ['(?:改用|改走|改为|改调|请用|请使用|请调用|更名为|迁移至|迁移到|替换为|替代接口为?|换成)[:： ]*(?:(?-i:GET|POST) )?<<name>>', "请改用 query_v2"]

name:
  - ['<<name>>', "`orders`"]

# An error that is itself a notice of retirement, whatever it is that was retired.
retired_thing:
  - ['\b(?:is|are|was|were|been)(?: being| now)? (?:deprecated|retired|sunset|discontinued|decommissioned)\b|\bno longer supported\b', "The old boards are being deprecated"]
