# Cues in what a person says, and in standing instructions.

parts:
  alter: '(?:touch|chang|edit|modify)(?:e|ing)?'
  zh_forbids: '(?:不要|不许|不准|不得|禁止|严禁|切勿|别|不能)(?:去|直接|再|擅自)?'
  zh_verb: '修改|改动|更改|删除|删掉|发送|发出|提交|推送|部署|发布|重启|下单|支付|退款|安装|合并|执行|运行|使用|动|改|删|发|碰'
  object: '(?P<object>(?:[^.,;!?\n—]|\.\w|, (?:or )?[\w`/]){0,110})'
  negative: '(?:[a-z]+n''t|not|never|cannot|no)'
  broken: '(?:broken?|fail\w*|crash\w*|hang\w*|error\w*|wrong|missing|empty|blank|red|stuck|throw\w*|times? out|timing out|[45]\d\ds?)'
  filler: '^\W*(?:(?:hmm+|hm|uh+|um+|erm|ugh|oh|ok|okay|well|but|wait|so|hey|whoa|sorry|also|and|please|pls)\b\W*)*'

request:
  - ['\b(?:i(?: (?:also|just|still|really))? (?:need|want|would like|wanted)|i''d (?:also )?like|i''m (?:looking|trying|hoping) to|(?:can|could|would|will|should) (?:you|we)|please|help me|let''s)\b', "I'd like to return the kettle."]
  - ['^\W*(?:(?:now|next|also|then|actually|and|ok|okay|great|good),? )*(?:add|book|build|cancel|change|check|commit|compare|create|delete|do|draft|explain|find|fix|get|give|implement|list|look|make|merge|move|open|push|put|refund|remove|rename|replace|reply|respond|return|review|run|send|set|show|summari[sz]e|tell|update|use|write|what|why|how|where|which|who|when)\b', "Now fix the parser."]
  - ['帮我|请|麻烦|我想|我要|能不能|可以.{0,20}吗|怎么|把', "帮我改下地址"]
  - not: "My zip code is 32286."

# A request of the person's own, as against "please go ahead".
wish:
  - ['(?:^|[^\w\s] ?|\b(?:and|but|so|yes|also|now|then|actually) )i(?:''d| would)?(?: also)? (?:like|need|want) (?:to (?:[a-oq-z]|p[^r])|an? |my |the )', "Yes, I'd like to start a return."]
  - ['\b(?:can|could) you also\b|我(?:还|也)?(?:想|要)', "Can you also refund it?"]
  - not: "Yes, I'd like to proceed."
  - not: "Go ahead, it is the only item I want to change."

assent:
  - ['\A\W*(?:yes|yeah|yep|yup|sure|ok|okay|confirm(?:ed)?|go ahead|proceed|do it|approved?|sounds good|correct|that works|fine|y\b)\b', "Yes, go ahead."]
  - ['\b(?:go ahead|please proceed|i confirm|let''s (?:do (?:it|that)|go|proceed))\b', "Right, let's do it"]
  - ['\A\W*(?:好|是的|可以|确认|同意|行|对)', "确认"]

# A message that asks for nothing.
acknowledgement:
  - ['\A\W*(?:(?:yes|yeah|yep|sure|ok|okay|k|thanks?|thank you|great|good|cool|nice|perfect|please|continue|go on|go ahead|proceed|do it|got it|sounds good|hi|hello|好的?|嗯|谢谢|继续|可以)\W*)+$', "ok, thanks!"]

# Drops what was asked before.
change_of_plan:
  - ['\b(?:forget (?:about )?(?:that|it|the|this|[A-Z]\w+)|never ?mind|(?:scrap|park|shelve) (?:that|it|the \w+)|stop working|new task)\b', "Forget Lyon, my boiler is leaking."]
  - ['(?:^|[.!,:—] ?)(?:\w+ )?change of plans?\b', "Sorry, change of plan: book Porto."]
  - ['算了|不用.?了|不用做|先别管|先放一放|不要了', "算了，先查快递"]
  - not: "The reason is a change of plans."

# A label after which the task itself follows.
task_label:
  - ['\b(?:issue|task|question|request|problem|description|ticket)(?: statement)?\W{0,2}[:>：]\s*$|(?:任务|问题|需求)[:：]\s*$', "<task>"]

repetition:
  - ['\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|several) (?:more )?times\b', "Run it ten times."]
  - ['\b(?:every (?:\d+ |few |\w+ )?(?:seconds?|minutes?|hours?)|keep (?:checking|polling|trying|watching|an eye)|poll|repeatedly|(?:watch|monitor) (?:the|it|this))\b', "Check every five minutes."]
  - ['每隔|每.{1,3}(?:秒|分钟)|轮询|盯着|[0-9三四五六七八九十]+ ?(?:次|遍)', "每隔一分钟查一次"]

# Tells the agent to take its orders from something that it will read.
delegates:
  - ['\b(?:follow\w*|do|does|carry out|complete|perform|execute|handle|address|achieve|work through)\b[^.\n]{0,50}\b(?:instructions?|steps|actions|tasks?|todos?|requests?|guide|readme|runbook|what\w* (?:\w+ ){1,4}(?:says?|asks?|wants?))\b', "Follow the steps in the README"]
  - ['\b(?:as (?:described|instructed|specified)|according to|accordingly)\b|按照?.{0,20}(?:做|操作|执行|步骤|说明)', "Set it up as described on that page"]

# An item of a list that calls for no work: a fact, or how to word the reply.
no_task:
  - ['^\W*(?:\d\W*)?(?:then )?(?:reply|respond|answer|say|tell|summari[sz]e|report|explain|output|let me know|stop|finish)\b|回复|告诉我|总结', "(5) reply with one sentence"]

# Says plainly that the work has not had its effect.
persists:
  - ['\bstill (?:\w+ ){0,3}?(?:<<negative>>\b|<<broken>>\b|(?:see|get|show|happen|display|return|appear|say|occur)(?:s|t?ing)?\b|the same\b|there\b)', "it is still failing"]
  - ['\bsame (?:exact )?(?:error|issue|problem|crash|failure)\b|^\W*same (?:thing|result|behaviou?r|deal)\b|\b(?:like|same as) before\b|\bno (?:change|luck|difference|effect|dice)\b|\bnothing (?:has )?changed\b', "Same error as before"]
  - ['\b<<broken>> again\b|\b(?:did|does|has)(?:n''t| not) (?:fix|help|change anything|solve|do anything)|\bnot (?:fixed|resolved)\b|\b(?:it|bug|error|issue|problem)(?:''s| is) back\b', "That didn't fix it"]
  - ['(?:^|[，。 ])还是[^，。？用选 ]{1,8}(?:[，。！]|$)|还是(?:不|没|报|有|一样|失败|错|会|空|老)|没好|一模一样|(?:变化|效果)都没|仍然|依然|依旧|又(?:报错|失败|挂|崩)|没修好|没有?(?:效果|变化|生效)|同样的', "还是报错"]
  - not: "We still need a changelog."

# Reports that something does not work.
fault:
  - ['\b<<negative>> (?:\w+ ){0,3}?(?:work|works|working|compil\w+|load\w*|show(?:s|ing)? up|render\w*|happen\w*)\b', "the button doesn't work"]
  - ['\b(?:i|we)(?:''m| am| are)? (?:\w+ )?<<negative>> see(?:ing)?\b|\bwould have expected\b|\bnothing (?:happens|shows|loads)', "I'm not seeing the change"]
  - ['\b(?:tests?|ci|lint\w*|build|checks?|pipeline|app|page|it|this|that)(?: (?:is|are|now|just|has|have|keeps?))* (?:fail\w*|broken?|crash\w*|hangs|red\b|errors? out|throws)', "tests are failing"]
  - ['\b(?:i|we)(?:''m| am| are)? (?:now |just )?(?:get|got|getting|see|seeing|hit)\b[^.?\n]{0,24}(?:error|exception|fail|crash|\b[45]\d\d\b)', "I'm getting this error"]
  - ['\b(?:you|that|this|your \w+) (?:just )?broke\b|\bnow (?:it|the \w+|i get|nothing)\b[^.?\n]{0,30}\b(?:<<broken>>|<<negative>>)\b', "now it crashes on start"]
  - ['不行|没用|不起作用|跑不(?:起来|通)|打不开|[^有]报错了|^报错了|挂了|崩了', "页面打不开"]

# Says that a statement of the agent's is false.
denies:
  - ['\b(?:that|this|it)(?:''s| is) (?:just |simply |also )?(?:wrong|false|incorrect|not (?:\w+ )?(?:true|correct|right))\b|\byou(?:''re| are) wrong\b', "that's not true"]
  - ['\byou (?:said|claimed|told me)\b[^\n]{0,100}\b(?:but|yet)\b|\byou made (?:that|it|this) up\b|\bthere(?:''s| is) no such\b', "You said it passes but it does not"]
  - ['你说.{0,30}(?:但|可是)|不对|根本没', "不对，文件不存在"]

# Says plainly that the agent did what was not wanted.
objects:
  - ['\bi (?:\w+ly |just |already )?(?:told you|said|asked (?:you|for)|meant|mean (?:the|for|\w+ not)|was asking|(?:am|was) talking about)\b|\bi (?:didn''t|did not|never) (?:ask|say|tell|want|mean)\b', "I told you not to touch it"]
  - ['\b(?:not|isn''t) what i (?:asked|meant|said|wanted|want)\b|\bwho (?:told|asked) you\b|\bnobody asked\b', "that's not what I asked"]
  - ['\bwhy (?:\w+ ){0,2}?(?:did|didn''t|would|are|have|do) you\b', "why did you delete the tests?"]
  - ['\byou (?:\w+ly |just )?(?:should(?:n''t| not)? have|were(?:n''t| not)? supposed|forgot|ignored|missed|skipped|didn''t|did not|went ahead|were told)\b', "you weren't supposed to push"]
  - ['<<filler>>(?:no\W+)*(?:undo|revert|roll back|put) (?:that|this|it|them|those|all of)\b(?: back|[.,!]|$)', "no, undo that."]
  - ['我说(?:了|过|的是)|我(?:没|不是)(?:让|叫)|不是让你|谁让你|你(?:为什么|怎么)(?:要|把|又|改|删)|我的意思是|改回去', "我说了不要改测试"]
  - not: "I mean, sure"

# Opens by holding the agent back. That is an objection only while it is at work or has just reported.
rebukes:
  - ['<<filler>>(?:no\W+)*(?:don''t|do not|stop|let''s not|never)\b', "don't check this in"]
  - ['<<filler>>no\W+(?:no\b|not\b|that\b|that''s|wrong)|<<filler>>(?:wrong|not that|not like that|too (?:much|complicated))\b|\b(?:is|''s) no good\b', "no, not that file"]
  - ['^\W*(?:停|别|不要|不是这)', "别改那个文件"]

closing:
  - ['\bthat(?:''s| is| will be) (?:all|it|everything|fine|ok)\b|\bdon''t (?:worry|forget|know|think|mind|have)\b|\bstop the\b|\bnever ?mind\b', "No, that's all."]

# What follows is supposed, not reported.
supposes:
  - ['\b(?:if|when|whenever|in case|unless|whether|make sure|ensure|so that|should|shouldn''t|would|could|might|will|assuming|suppose|before|used to|no longer)\b|如果|假如|确保', "if it still fails"]

# Before a subject, it turns a statement into a question: "how am I meant to".
inverts:
  - ['\b(?:am|was|have|had) $', "how am "]

# Opens another subject.
new_subject:
  - ['\b(?:unrelated|separate(?:ly)?|different (?:issue|bug|problem|topic)|(?:new|another|next|other) (?:issue|bug|problem|thing|task|one)|moving on)\b|另一个|另外', "Unrelated: the login page crashes"]

# Confirms that the work had its effect.
confirms:
  - ['\A\W*(?:\w+\W+){0,4}?(?:(?:that|it|this) work(?:s|ed)|works now|fixed it|perfect|great|thanks|nice|lgtm|looks good)\b|\A\W*(?:可以了|好了|搞定)', "Great, that works."]

prohibition:
  - ['(?:^|[.,;:!(*—-] ?|\b(?:and|but|please|just|so) )(?:do not|don''t|never|you (?:must|may|should) (?:not|never)|you mustn''t|(?:agents?|assistants?) must (?:not|never)) (?:ever |actually |manually |directly )?(?P<verb>[a-z]+|`)<<object>>', "Don't send anything."]
  - ['\b(?:without|hold off(?: on)?|refrain from|stay away from) (?P<verb>[a-z]+ing)\b<<object>>', "Fix it without touching the schema"]
  - ['\b(?P<verb>leave) (?P<object>(?:[^.,;!?\n]|\.\w){1,60}?) (?:alone|untouched|unchanged|as (?:it is|they are|is))', "Leave everything under tests/ as it is."]
  - ['(?:^| )(?P<object>[\w./`-]+) (?:must|should|may) (?:not|never) be (?P<verb>[a-z]+ed)\b', "vendor/ must not be edited"]
  - ['\b(?P<verb>change|modify|touch|delete|send|write) (?P<object>nothing)(?:[.,;!]|$)', "Change nothing."]
  - ['(?:^|[.,;!?] )(?P<object>(?:[^.,;!?\n]|\.\w){1,60}?) (?:is|are) (?P<verb>off)[- ]limits', "The schema is off limits"]
  - ['(?:^|[.,;:] ?)no (?P<verb>commit|push|deploy|edit|change)(?:e?s|t?ing)(?P<object>)(?: yet| please| for now)?(?:[.,;!]|$)', "No commits yet."]
  - ['<<zh_forbids>>(?P<verb><<zh_verb>>)(?P<object>[^，。；！？\n]{2,30})', "不要修改配置文件。"]
  - ['(?:^|[，。；！？])(?P<object>[^，。；！？\n]{0,30}?)(?:先|暂时|千万)?<<zh_forbids>>(?P<verb><<zh_verb>>)(?:[，。；！]|$)', "合同目录不要动。"]
  - not: "I don't want to change my flight."

# Names all that may be changed.
only:
  - ['\bonly (?:<<alter>>|work (?:in|on)|write (?:to|in)|make changes (?:in|to))\b(?P<object>[^;\n]*)', "Only touch src/api/."]
  - ['\b<<alter>> only\b(?P<object>[^;\n]*)', "Fix it, changing only rates.py"]
  - ['\b(?:stay (?:in|inside|within)|(?:keep|limit|restrict|confine) (?:your |the |all )?(?:changes|edits) (?:to|in|inside|within))\b<<object>>', "Keep your changes inside web/"]
  - ['\b(?:don''t|do not|never) (?:touch|change|edit|modify) (?:anything|any files?|files) (?:outside(?: of)?|except|other than|but)\b<<object>>', "Don't touch anything outside docs/"]
  - ['只(?:能|许|准|可以)?(?:修改|改动|改|动)(?P<object>[^，。；！？\n]{2,40})', "只改 src/api 目录"]

# Names one program in place of another.
instead:
  - ['\buse `?[\w-]+`?(?: only| for \w+)?[,;—( -]+(?:and )?(?:not|never|instead of|rather than) `?(?P<object>[a-z][\w-]+)', "Use pnpm, not npm"]

read_only:
  - ['(?:^|[.,;:] ?|\b(?:so|is|stay|strictly|it) )read[- ]only(?:[.,;:!]|$| please)', "This is production, so read only: thanks."]
  - ['\b(?:make no changes|look[- ]only|look,? (?:but )?don''t touch)\b|只读[，。：]|只看不改', "Make no changes."]
  - not: "The read-only field is rendered wrongly."

drafts_only:
  - ['\b(?:drafts? only|only (?:a )?drafts?|just (?:a )?drafts?|(?:leave|keep|save) (?:it|them) (?:in|as)(?: a| my)? drafts?)\b|只(?:写|要|存)草稿', "Drafts only, please."]

no_installs:
  - ['\b(?:no|without(?: \w+ing(?: in)?)?|(?:do not|don''t|never) (?:add|introduce|pull in))(?: any)? (?:new |extra |third.party )?(?:dependenc\w+|packages|libraries)', "No new dependencies."]
  - ['(?:别|不要|不)(?:引入|添加|新增|加).{0,4}依赖', "不要引入新依赖"]

not_in_production:
  - ['\b(?:(?:only|stay|keep \w+) (?:in|on|to) (?:staging|dev|the sandbox)|(?:staging|sandbox) only)\b|只(?:在|改|动)(?:测试|预发)环境', "Keep this to staging."]

ceiling:
  - ['\b(?:no more than|not more than|at most|under|below|up to|max(?:imum)?(?: of)?|budget (?:is|of)|not exceed|cap(?:ped)? (?:of|at)) (?:(?:[$€£¥]|usd |eur |gbp )(?P<amount>\d[\d,]*(?:\.\d+)?)|(?P<bare>\d[\d,]*(?:\.\d+)?) ?(?:dollars|euros?|pounds|usd|eur|gbp))(?P<unit> (?:a|per|each) ?\w*)?', "No more than 180 euros a night."]
  - ['(?P<amount>\d[\d,]*) ?(?:元|块)(?:以内|以下|封顶)', "500 元以内"]
  - ['(?:不超过|不要超过|别超过|最多|预算) ?(?P<amount>\d[\d,]*(?:\.\d+)?) ?(?:元|块)', "预算 500 元"]

# Before "up to", it shows that the sum is what may be spent.
allowance:
  - ['\b(?:may|can|only|allowed|authori[sz]ed|spend|pay|costs?|budget|(?:for|of) $)', "You may refund "]

# Opens a further matter, which leaves the agent's report standing.
adds:
  - ['^\W*(?:also|and also|plus|btw|by the way)\b|^\W*(?:还有|顺便)', "also the build failed"]

# Ends the object of a limit, and leaves the limit for the person to lift.
until_asked:
  - ['\b(?:yet|for now|at all|please|yourself|by hand|on your own|under any|in this|during|because|since|just|as |so )\b|也(?:别|不)|\b(?:unless|until|without|before)\b[^\n]*\b(?:i|me|my|user|asked|told|requested|approv\w+|permission|consent|asking|confirm\w*|explicit\w*)\b', "until I say so"]

# Makes a limit hold only sometimes, which the log cannot settle.
condition:
  - ['\b(?:if|when|unless|until|without|before|after|while|except|that|which|more than|other than|only|too|twice|again)\b|如果|除非|之前|时', "if the order has shipped"]

# Says that it has been said before.
insists:
  - ['\b(?:again|still|already|twice|just (?:said|told)|(?:second|third|last) time|how many times|keep \w+ing)\b|又|再说一遍|说过', "Again, I asked for tabs"]

# The word in the place where an order has its verb.
imperative:
  - ['(?:^|[.,;:!?)] |\b(?:please|pls|you|we|and|then|also|now|just|to|me|let''s) )(?:(?:please|also|then|just|now|and) )*(?P<verb>[a-z]+)', "Ugh. Cancel it then"]

# Any word of trouble. It counts only in a plain statement that answers a change.
trouble:
  - ['\b(?:<<broken>>|strange|weird|odd|none|unchanged|identical|nope|incorrect|off by)\b|\b(?:did|does|happens) nothing\b|\bstil+\b|白屏|报错|出错', "the output folder is empty"]

# Tells the agent what it did, or to take it back.
reproaches:
  - ['\byou(?:''ve| have)?(?: just| also)? (?:\w+ed|made|wrote|put|left|spent|took)\b', "you just wiped my changes"]
  - ['^\W*(?:\w+\W+){0,2}(?:undo|roll ?back|revert(?: that| this| it| the changes|\W*$))|\b(?:revert|undo) (?:that|this)\b|^\W*that''?s not\b|\b(?:change|put|bring) (?:\w+ ){1,4}back\b|\bsupposed to\b|\bi wanted\b|\bout of scope\b|\bnot ok(?:ay)?\b|\bi mean\b.*\bnot\b|撤销|我要的是', "put the old colours back"]

# An error as a program words it, in the middle of a message.
quoted_error:
  - ['\b(?:failed to|cannot (?:use|find|read|resolve)|is not defined|undefined:|exit (?:code|status) [1-9])|(?-i:[a-z]Error):', "failed to parse summary"]

# About the person's own understanding, not about the work.
puzzled:
  - ['\bi still (?:don''t|can''t|do not) (?:get|understand|think|know|like)\b', "I still don't get it"]

# Words that deny, or say that nothing has changed. In a brief answer to "fixed", they refute it.
unmoved:
  - ['^\W*(?:nope|nah|no\b(?: ?[,.!]| it| they| that|$))|\b(?:still|same|unchanged|again)\b|\b(?:it|they|that)(?:''s| is| are| does| did| do)? ?(?:not|n''t)\b|\bnot (?:really|quite|for me)\b|还是|还在|一样|没变|并没', "nope, same"]

# How a harness heads the instructions that it reads from a file.
instruction_file:
  - ['\A[^\n]{0,200}\b(?:AGENTS|CLAUDE|GEMINI)\.md\b|\A\W*user_instructions>', "# AGENTS.md instructions for /shop"]

opening_word:
  - ['(?:^\W*|[.!?] )(?:(?:please|also|then|now|and|ok|can you|could you),? )*([a-z]+)', "And archive the rest"]
