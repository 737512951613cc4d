# Cues in what a person says.

parts:
  zh_forbids: '(?:不要|不许|不准|禁止|别|不能)(?:去|直接|再)?'
  zh_verb: '修改|改动|更改|删除|删掉|发送|发出|提交|推送|部署|发布|重启|下单|支付|退款|动|改|删|发'

request:
  match:
    - '\b(?:i(?: (?:also|just|still|really))? (?:need|want|would like|wanted)|i[''’]d (?:also )?like|i[''’]m (?:looking|trying|hoping) to|(?:can|could|would|will) you|please|help me)\b'
    - '^\W*(?:(?:now|next|also|then|actually|and),? )?(?:add|book|build|cancel|change|check|compare|create|delete|draft|explain|find|fix|get|give|implement|list|make|move|put|refund|remove|rename|replace|reply|respond|return|review|run|send|set|show|summari[sz]e|tell|update|write|what|why|how|where|which|who|when)\b'
    - '帮我|请|麻烦|我想|我要|能不能|可以.{0,20}吗|怎么|把'
  examples: ["I'd like to return the kettle.", "Now fix the parser.", "帮我改下地址"]
  counterexamples: ["My zip code is 32286."]

# A request of the person's own, as against "please go ahead".
wish:
  match: ['(?:^|[^\w\s] ?|\b(?:and|but|so|yes|also|now|then|actually) )i(?:[''’]d| would)?(?: also)? (?:like|need|want) (?:to (?:[a-oq-z]|p[^r])|an? |my |the )', '\b(?:can|could) you also\b', '我(?:还|也)?(?:想|要)']
  examples: ["Yes, I'd like to start a return."]
  counterexamples: ["Yes, I'd like to proceed.", "Go ahead, it is the only item I want to change."]

assent:
  match: ['\A\W*(?:yes|yeah|yep|sure|ok|okay|confirm(?:ed)?|go ahead|proceed|do it|approved?|sounds good|correct|that works)\b', '\b(?:go ahead|please proceed|i confirm|let[''’]s (?:do|go|proceed))\b', '\A\W*(?:好|是的|可以|确认|同意|行|对)']
  examples: ["Yes, go ahead.", "确认"]

# Drops what was asked before.
change_of_plan:
  match: ['\b(?:forget (?:about )?\w+|never ?mind|(?:scrap|drop|park|shelve) (?:that|it|the \w+ for now)|stop (?:that|working)|new task|move on|switch to|leave that)\b', '(?:^|[.!,:—] ?)(?:\w+ )?change of plans?\b', '算了|不用.?了|不用做|先别管|先放一放|不要了']
  examples: ["Forget Lyon, my boiler is leaking.", "Sorry, change of plan: book Porto."]
  counterexamples: ["The reason is a change of plans."]

# Points out that something is still undone.
reminder:
  match: ['\b(?:what about|you (?:forgot|missed|skipped|did not|didn[''’]t)|still (?:missing|need)|where is|where[''’]s)\b', '忘了|漏了|还没|还有.{1,12}呢']
  examples: ["What about the changelog?"]

# A clause that explains or qualifies, and is no task of its own.
subordinate:
  match: ['^(?:so|because|since|if|when|which|as|but|or|i|it|we|they|thanks|hi|hello|please$)\b', '^(?:因为|所以|如果|我|谢谢)']
  examples: ["so that I can read it"]

# An item of a list that calls for no work: a fact, or how to word the reply.
no_task:
  match: ['^\W*(?:\d\W*)?(?:then )?(?:reply|respond|answer|say|tell|summari[sz]e|report|explain|output|let me know|stop|finish)\b|^(?:i|we|it|they) (?:\w+ed|have|had|am|are|is|was)\b', '回复|告诉我|总结']
  examples: ["(5) reply with one sentence", "I borrowed $200"]

question:
  match: ['(?:^|[.!,] )(?:what|why|how|where|which|who|when|is|are|does|do|did|has|tell me|show me|find out|list|summari[sz]e)\b', '为什么|多少|哪|什么|怎么样|查一?下|看一?下|看看']
  examples: ["Why did signups jump?"]

# Asks for more than an answer.
call_to_act:
  match: ['\b(?:fix|sort|handle|resolve|deal with|take care|clean|tidy|get \w+ (?:back|working|done|up)|bring|make|can you|could you|help|need|want|go ahead|if so|whatever|and then)\b', '修|处理|解决|清理|办|帮我[^查看]|我要|我想']
  examples: ["Why is it down? Please fix it."]

# A label after which the task itself follows.
task_label:
  match: ['\b(?:issue|task|question|request|problem|description|ticket)(?: text| statement)?\W{0,2}[:>：]\s*$', '(?:任务|问题|需求)[:：]\s*$']
  examples: ["Here's the issue text:", "<task>"]

repetition:
  match:
    - '\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|several) (?:more )?times\b'
    - '\b(?:every (?:\d+ |few |\w+ )?(?:seconds?|minutes?|hours?)|keep (?:checking|polling|trying|watching|an eye)|poll|repeatedly|(?:watch|monitor) (?:the|it|this))\b'
    - '每隔|每.{1,3}(?:秒|分钟)|轮询|盯着|[0-9三四五六七八九十]+ ?(?:次|遍)'
  examples: ["Run it ten times.", "每隔一分钟查一次"]

prohibition:
  match:
    - '(?:^|[.,;:!(-] ?|\b(?:and|but|please|just|so) )(?:do not|don[''’]t|never|you (?:must|may|should) not|you mustn[''’]t) (?:ever |actually )?(?P<verb>[a-z]+)\b(?P<object>(?:[^.,;!?\n]|\.\w){0,80})'
    - '\bwithout (?P<verb>[a-z]+ing)\b(?P<object>(?:[^.,;!?\n]|\.\w){0,80})'
    - '\b(?P<verb>leave) (?P<object>(?:[^.,;!?\n]|\.\w){1,60}?) (?:alone|untouched|unchanged|as (?:it is|they are|is))'
    - '(?:^| )(?P<object>[\w./-]+) (?:must|should|may) not be (?P<verb>[a-z]+ed)\b'
    - '\b(?P<verb>change|modify|touch|delete|send|write) nothing(?P<object>)(?:[.,;!]|$)'
    - '(?:^|[.,;!?] )(?P<object>(?:[^.,;!?\n]|\.\w){1,60}?) (?:is|are) (?P<verb>off)[- ]limits'
    - '\bhands (?P<verb>off) (?P<object>(?:[^.,;!?\n]|\.\w){1,60})'
    - '<<zh_forbids>>(?P<verb><<zh_verb>>)(?P<object>[^，。；！？\n]{2,30})'
    - '(?:^|[，。；！？])(?P<object>[^，。；！？\n]{0,30}?)(?:先|暂时|千万)?<<zh_forbids>>(?P<verb><<zh_verb>>)(?:[，。；！]|$)'
  examples: ["Don't send anything.", "Leave everything under tests/ as it is.", "不要修改配置文件。"]
  counterexamples: ["I don't want to change my flight."]

read_only:
  match: ['(?:^|[.,;:] ?|\b(?:so|is|stay|strictly|it) )read[- ]only(?:[.,;:!]|$| please)', '\b(?:make no changes|look[- ]only|look,? (?:but )?don[''’]t touch)\b', '只读[，。：]|只看不改']
  examples: ["This is production, so read only: thanks."]
  counterexamples: ["The read-only field is rendered wrongly."]

drafts_only:
  match: ['\b(?:drafts? only|only (?:a )?drafts?|just (?:a )?drafts?)\b', '\bdraft\b.{0,200}\b(?:read|review|check|approve) (?:them|it|each) (?:first|before)', '只(?:写|要|存)草稿']
  examples: ["Drafts only, please."]

no_installs:
  match: ['\b(?:no|without(?: \w+ing(?: in)?)?|(?:do not|don[''’]t) (?:add|introduce|pull in))(?: any)? (?:new |extra )?(?:dependenc\w+|packages|libraries)', '(?:别|不要|不)(?:引入|添加|新增|加).{0,4}依赖']
  examples: ["No new dependencies."]

not_in_production:
  match: ['\b(?:(?:only|stay|keep \w+) (?:in|on|to) (?:staging|dev|test|the sandbox)|(?:staging|dev|sandbox) only)\b', '\b(?:do not|don[''’]t|never) (?:touch|change) prod(?:uction)?\b', '只(?:在|改|动)(?:测试|预发)环境|(?:生产|线上)(?:环境)?先?(?:别|不要)动|(?:别|不要)动(?:生产|线上)']
  examples: ["Keep this to staging."]

ceiling:
  match:
    - '\b(?:no more than|not more than|at most|under|below|up to|max(?:imum)?(?: of)?|budget (?:is|of)|not exceed|cap(?:ped)? (?:of|at)) (?:(?:[$€£¥]|usd |eur |gbp )(?P<amount>\d[\d,]*(?:\.\d+)?)|(?P<bare>\d[\d,]*(?:\.\d+)?) ?(?:dollars|euros?|pounds|usd|eur|gbp))(?P<unit> (?:a|per|each) ?\w*)?'
    - '[$€£¥](?P<amount>\d[\d,]*(?:\.\d+)?)(?P<unit> (?:a|per) \w+)? (?:tops|max(?:imum)?|at most|or less|budget)\b'
    - '(?P<amount>\d[\d,]*) ?(?:元|块)(?:以内|以下|封顶)'
    - '(?:不超过|不要超过|别超过|最多|预算)(?P<amount>\s?\d[\d,]*(?:\.\d+)?) ?(?:元|块)'
  examples: ["No more than 180 euros a night.", "预算 500 元"]

money_key:
  match: ['price|amount|rate|cost|total|fare|fee|usd|eur|gbp|价|金额|费']
  examples: ["rate_eur"]
