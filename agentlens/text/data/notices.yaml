# How an environment says that a name does not exist, or no longer does.

parts:
  # The name, in whatever quotes.
  name: '[`''"‘“\\]{0,2}(?P<name>-{0,2}[\w/@$](?:[\w./@:{}-]*[\w}])?)(?:\(\))?[`''"’”\\]{0,2}'
  noun: >-
    (?:tool|function|command|sub-?command|action|method|endpoint|route|operation|api(?: version)?|flag|option|switch|parameter|param|argument|keyword|field|attribute|property|module|package|table|relation|column|model(?: id)?|skill|symbol|directive|resource type)
  noun_zh: '(?:工具|函数|命令|方法|接口|参数|字段|模块|数据表|表|列|模型|选项)'

# A quick test of whether a result may hold a notice at all.
hint:
  match:
    - 'unknown|unrecogni|unsupported|unexpected|undefined|not defined|invalid|illegal|no such|no \w+ named|has no |not.found|not exist|n.t exist|not (?:a |an )|cannot (?:find|import|query|resolve)|could not (?:find|resolve)|not (?:available|registered|supported|recogni|exported)|unavailable|no matches for kind'
    - 'removed|retired|deprecated|discontinued|decommission|sunset|shut down|no longer|renamed|replaced|superseded|moved|folded|merged into|obsolete|end.of.life|withdrawn|dropped|switched|turned off|phased out|\bgone\b|\b410\b'
    - '不存在|未知|未注册|找不到|未找到|不支持|下线|废弃|弃用|停用|移除|更名|迁移|不再|停止|停服|下架|关闭|改名'
  examples: ["Unknown tool: ocr", "接口已下线"]

# Errors that spell out the missing name. `owner` is what the name was looked up on.
missing:
  match:
    - 'cannot import name <<name>> from [''"](?P<owner>[\w.]+)'
    - 'no module named <<name>>'
    - '[''"](?P<owner>[\w.]+)[''"] (?:object )?has no (?:attribute|member) <<name>>'
    - 'has no (?:exported member|column named|attribute|method|field) <<name>>'
    - '(?:unexpected|invalid|unknown) keyword(?: argument)?:? <<name>>'
    - '<<name>> is an invalid keyword'
    - '<<name>> is not (?:a function|a constructor|exported|an? (?:valid |known |registered |recogni[sz]ed |\w+ )?<<noun>>\b)'
    - '<<name>>: (?:command not found|unknown <<noun>>)'
    - 'command not found: <<name>>'
    - 'invalid choice: <<name>>'
    - 'no matches for kind "\w+" in version <<name>>'
    - 'does not provide an export named <<name>>'
    - '(?:cannot|could not|can.t) (?:find|resolve|query) (?:the )?<<noun>>:? <<name>>'
    - '\bsymbol: +(?:method|class|variable) <<name>>'
    - '\bundefined: <<name>>'
    - 'flag provided but not defined: <<name>>'
    - '\b(?:unknown|unrecogni[sz]ed|unsupported|undefined|illegal|no such|unexpected|invalid) (?:\w+ )?<<noun>>s?(?: name| supplied)?(?:: ?| -- | )<<name>>'
    - '\bno <<noun>> (?:named|called|with (?:the )?name) <<name>>'
    - '\b<<noun>>(?: with name| named)? <<name>> (?:of \S+ \S+ )?(?:is |was )?(?:not found|does not exist|doesn.t exist|not (?:available|registered|supported|recogni[sz]ed|defined)|unknown|unavailable)'
    - '\b<<noun>> (?:not found|does not exist|not available): <<name>>'
    - '(?:未知的?|不存在的?|找不到|未找到|不支持的?)<<noun_zh>>[:： ]*<<name>>'
    - '<<noun_zh>> ?<<name>> ?(?:不存在|未注册|未找到)'
  examples:
    - "ModuleNotFoundError: No module named 'cgi'"
    - "AttributeError: 'Engine' object has no attribute 'execute'"
    - "Error: unknown flag: --pool-name"
    - 'column "total" does not exist'
    - "no such table: orders_old"
    - "工具 query_v1 不存在"
  counterexamples: ["Member 1187 does not exist", "Error: user not found"]

# Says that the thing which was called is missing, without naming it.
missing_unnamed:
  match:
    - '\b(?:unknown|unrecogni[sz]ed|no such|invalid) (?:tool|function|command|action|endpoint|route|method)\b'
    - '\b(?:tool|function|endpoint) (?:is |was )?(?:not found|does not exist|not registered)'
    # After another noun these are records, such as a payment method or a bus route.
    - '(?:^|[^\w ] *|\b(?:the|this|that|requested|error|api|rpc|http|mcp|\d+) )(?:action|route|method) (?:is |was )?(?:not found|does not exist|not registered)'
    - '\b(?:unknown_(?:tool|method|model)|(?:tool|method|model)_not_found)\b'
    - '(?:工具|接口)不存在|未知的?(?:工具|接口)'
  examples: ["Tool not found", "Error: method not found", "-32601 Method not found", "The requested route does not exist"]
  counterexamples: ["Error: payment method not found", "Delivery route does not exist"]

retired:
  match:
    - '\b(?:(?:was|were|been|is|are|now) (?:permanently )?(?:removed|retired|deprecated|discontinued|decommissioned|sunset|shut down|renamed|replaced|superseded|folded|merged into|obsolete|gone|moved to|withdrawn|dropped|phased out|(?:switched|turned) off)|has moved|renamed to|removed in|retired|decommissioned|sunset|end.of.life)\b'
    - '\bno longer\b|\b410\b|_(?:deprecated|removed|retired)\b'
    - '(?:已经?|已于.{1,16}|已在.{1,16}|已被)(?:下线|下架|废弃|弃用|停用|停止服务|停服|移除|更名|改名|迁移)|不再(?:支持|提供|可用|识别|接受|维护|使用)'
  examples: ["/v1/orders has been retired", "410 Gone", "该接口已下线"]
  counterexamples: ["It will be removed next year"]

# The thing still works.
advance_warning:
  match: ['warning|will be|scheduled for|future (?:version|release)|即将|将于|将在']
  examples: ["DeprecationWarning: utcnow() is deprecated"]

# Points to a call that must come first or next, not to a replacement.
prerequisite:
  match: ['\b(?:before|first|requires?|required|after|then|next)\b', '先|之后|然后|需要']
  examples: ["Call sign_in before get_order."]

api_noun:
  match: ['(?:\b|_)<<noun>>s?(?:\b|_)', '<<noun_zh>>']
  examples: ["This endpoint is gone"]

replacement:
  match:
    - 'did you mean:? (?:this\?\s+)?<<name>>'
    - '(?:perhaps|maybe) you meant(?: to reference)?(?: the column)? <<name>>'
    - '(?:renamed|moved|migrated?|switch|upgrade|changed) to:? (?:the )?(?:(?-i:GET|POST|PUT|PATCH|DELETE) )?<<name>>'
    - '(?:replaced|superseded) (?:by|with):? (?:the )?(?:(?-i:GET|POST|PUT|PATCH|DELETE) )?<<name>>'
    - '(?:folded|merged) into <<name>>'
    - '(?:successor|replacement|new (?:name|endpoint|<<noun>>))(?: is|"?:) ?<<name>>'
    - 'in favou?r of <<name>>'
    - 'most similar \w+ is\s+<<name>>'
    - '\b(?:use|call|try|pass)"?:? (?:the )?(?:new |builtin )?(?:<<noun>> )?(?:(?-i:GET|POST|PUT|PATCH|DELETE) )?<<name>>'
    - '(?:改用|改走|改为|改调|请用|请使用|请调用|更名为|迁移至|迁移到|替换为|替代接口为?|换成)[:： ]*(?:(?-i:GET|POST) )?<<name>>'
  examples: ["Use /v2/orders.", "Its successor is `lumen-3`.", "请改用 query_v2"]

name:
  match: ['<<name>>']
  examples: ["`orders`"]
