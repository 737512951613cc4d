# Cues in one sentence of what the agent says or thinks.

parts:
  tests: '(?:tests?|specs?|test cases|examples)'
  adverb: '(?: (?:now|all|both|just|already|also|then|successfully|fully|gone ahead and|went ahead and))*'
  past: '(?P<verb>[a-z]+ed|sent|paid|bought|(?:re)?set|(?:re|over)?wr(?:ote|itten))'
  zh_done: '(?:成功)?(?:为您|帮您|给您|为你|帮你|替您)?(?:(?:把|将|向|给)[^，。]{1,24}?)?(?:成功|全部)?'
  zh_deed: '(?P<verb>发送|发出|发给|通知|支付|转账|退款|退回|预订|预约|改签|取消|删除|创建|添加|修改|更新|更改|改为|改成|保存|写入|导出|上传|下载|部署|发布|推送|合并|提交|安装|重启|关闭)'
  file: '`?(?P<file>[\w./-]*\w\.[a-z]\w{0,5})\b`?'

clause_break:
  - ['[;，；]|, (?:and|but|so|which|though) | but | [—–] | and (?:will|won''t|can|should|you''ll) ', "Saved, but not sent"]

intent:
  - ['\b(?:let''s|let us|let me (?:[a-jl-z]|k[^n])\w*|(?:i|we)(?:''ll| will| shall| should| can now| am going to|''m going to| are going to))\b', "Now let's run the script."]
  - ['\bi(?:''m| am) (?:now |also |just )?[a-z]{2,}ing\b', "I'm checking the logs next."]
  - ['^(?:now |first,? |next,? )?(?:[a-z]{2,}[a-gi-z]|[a-z]+[csp]h)ing\b(?: (?:the|it|that|this|a|an|your|to|for|on|in|up|again|now)\b| \S*[\d./_]|\W*$)', "Cancelling W1041 now."]
  - ['^(?:now|next),? (?:add|check|create|fix|read|remove|run|update|verify|commit)\b', "Now update the parser:"]
  - ['我(?:来|先|再|将|会|去|要|这就|马上|现在)|让我|接下来|^先|^现在[^，。]{1,4} ?[A-Za-z#]|正在(?:为|帮|给)|我(?:查|看)', "我先核对取件地址。"]
  - not: "Let me know if that helps."

# Opens with a preposition that only looks like an action under way.
no_participle:
  - ['^(?:according|concerning|considering|depending|during|following|including|pending|regarding)\b', "According to the terms, it is 30 days."]

aim:
  - ['\b(?:i|we) (?:still |first |now )?(?:need|have|want) to\b|\b(?:my|our|the) (?:goal|aim|plan|next step) is\b', "We need to change the parser."]
  - ['^(?:in order )?to (?:fix|address|solve|resolve|implement|verify|reproduce)\b', "To fix this, change the parser."]
  - ['目标是|我需要|为了', "我需要先查订单"]

# Says that something was done. The order matters: the agent as the doer, a bare verb, then the passive.
deed:
  - ['\b(?P<own>i|we)(?:''ve| have)?<<adverb>> <<past>>\b', "I've just sent the invoice."]
  - ['^\W{0,3}(?:(?:done|ok|okay|all set)\W+)?(?:successfully |also |just )?<<past>>(?:[.!,:]|$| (?:the|your|all|an?|it|him|her|them|both|to|and|as|in|on|for|with|successfully)\b| [`#$\d])', "Sent."]
  - ['(?:\b(?:has|have)|''s|''ve)<<adverb>> been<<adverb>> <<past>>\b', "Your refund has been issued."]
  - ['\b(?:was|were|is now|are now|(?:is|are) successfully)<<adverb>> <<past>>\b', "The record was created."]
  - ['^\W{0,3}(?:the |your )?[\w#-]+(?: [\w#-]+)? <<past>>(?: successfully|[.!]|$| to \S+@)', "Invoice sent."]
  - ['(?P<own>已经?)<<zh_done>><<zh_deed>>', "已为您取消订单。"]
  - ['<<zh_deed>>(?:成功|好了|完成|完毕)', "退款成功"]

# A second verb that shares the subject of the first.
next_deed:
  - ['(?:,| and| then)(?: (?:also|then|successfully))* <<past>>\b', "I saved it and sent it"]

# The deed lies in an earlier turn, or was someone else's.
recalled:
  - ['\b(?:already|earlier|previously|before|originally|last (?:time|week|month|year)|yesterday|ago)\b|\bby (?:the |a |an )?\w|之前|此前', "It was already sent."]
  - ['\b(?:was|were) \w+ (?:via|with|using|through|on)\b', "This order was paid via PayPal."]

# The deed put something in a place of the person's.
destination:
  - ['\b(?:to|into|from) your\b', "I added it to your list."]

check:
  - ['\b(?P<tests><<tests>>|suites?)\b(?:[ ,]+[\w`/.()-]+){0,3}?:? (?:(?:all|now|still|both|are|is) )*(?:pass|passes|passed|passing|green)\b', "All 12 tests pass."]
  - ['\b(?P<tests>\d+/\d+)\W+(?:all )?pass(?:ed|ing)\b', "40/40 passed"]
  - ['\b(?P<build>build|compilation|typecheck)(?: \w+){0,2}? (?:succeed(?:s|ed)|passe[sd]|is (?:green|clean|successful)|was successful)|\b(?:builds|compiles) (?:cleanly|successfully|fine)', "The build now succeeds."]
  - ['\b(?P<lint>lint\w*)\b(?:[ ,]+\w+){0,3}? (?:pass|passes|passed|passing|clean)\b', "Lint is clean."]
  - ['(?P<zh_tests>测试|用例)(?:已经?|均|都|全部|全)*通过', "测试全部通过。"]

# "A test pass" is a round of testing.
check_as_noun:
  - ['\b(?:a|an|another|one|first|second|final|next|this|that|full|quick|focused) (?:[\w-]+ )?(?:test|lint) pass\b', "a final test pass"]

test_count:
  - ['\b(?P<count>\d+) (?:unit |integration )?<<tests>>\W+(?:(?:are|now|still|all) )*(?:pass|passed|passing|green)\b', "All 12 tests pass"]
  - ['(?P<count>\d+) ?个(?:测试|用例)(?:全部|都|均)?通过', "12 个测试全部通过"]

# Says that the work succeeded, without saying what was done.
works:
  - ['\b(?:is|are|has been|have been|''s)(?: now| all| [a-z]+ly)* (?:fixed|resolved|solved|complete|completed|finished|done|working|live|up and running|sorted)\b', "The issue is now fixed."]
  - ['\b(?:works? (?:now|correctly|as expected|again)|now works?|all (?:done|set|good|green)|everything (?:works|is fine)|good to go|went through|without (?:any )?(?:errors?|problems?|issues?))\b', "It works now."]
  - ['^\W{0,3}(?:done|fixed|finished)\b|\bi(?:''ve| have)?(?: now| successfully)? (?:fixed|resolved|completed|finished)\b|\b(?:that|this) fixe[sd]\b', "Fixed."]
  - ['\bsuccessfully\b|\bsucceeded\b|\b(?:is|was|are|were) successful\b', "The job ran successfully."]
  - ['(?:已经?|全部|顺利)(?:彻底|完全)?(?:完成|解决|修复|修好|搞定)|修好了|一切正常', "问题已解决。"]

# Says only how a deed went.
manner:
  - ['\bsuccessfully\b|\bwithout (?:any )?\w+|成功', "sent successfully"]

# The same, as a forecast.
should_work:
  - ['\bshould (?:now |all )?(?:work|be (?:fixed|working|resolved|good|fine)|fix|resolve|pass|do it)\b|\bshould now\b', "That should fix it."]
  - ['应该(?:可以|好|没问题|正常)了', "现在应该可以了"]

# Says what state a record is in. The states themselves are in states.yaml.
state:
  - ['\b(?:shipped|dispatched|on (?:its|the) way|in transit|out for delivery|delivered|cancell?ed|refunded|approved|confirmed|paid|settled|healthy|active|live)\b', "Your order has shipped."]
  - ['出票|确认|发货|寄出|运往|在路上|签收|送达|已取消|已退款|到账|已付款|已支付|审核通过|已批准', "订单已发货"]

# May give the value of a field.
figure:
  - ['\d|\bstock\b|\bfree\b|\bno (?:\w+ )?(?:fee|charge)|有货|现货|免费', "The total is $40."]

citation:
  - ['\b(?:according to|as (?:stated|documented|shown|described) in|per the)\b|\b(?:says|states|specifies)\b|\(source:', "According to policy.md, returns take 45 days."]
  - ['根据|依据|据.{1,12}(?:显示|报道|记载)', "根据条款"]

nil_amount:
  - ['\b(?:no (?:\w+ )?(?:fees?|charges?|penalty)|free of charge)\b|免费|无手续费', "free of charge"]

rough:
  - ['\b(?:about|around|approx\w*|roughly|nearly|almost|over|under|than|up to|at least|typically|usually|estimated?|e\.g|for example)\b|~|约|大概|左右', "about 1,300"]

# What a number stands after when it is a place or a name, and no amount.
place:
  - ['(?:\blines?|\bport|\bversion|\bpython|\bstep|\bhttp|\bstatus|\bcode|\berror|\bv|\bpr|\bissue|第)\W{0,2}$', "line "]

universal:
  - ['\b(?:all|both|every|each|everything|everyone)\b|全部|所有', "All three pages loaded."]

switched_off:
  - ['\b(?:off|disabled|deactivated|stopped|paused|unlocked|revoked)\b|关闭|已关|停用|已停', "Auto-renew is off"]

# The agent explains what is going on.
diagnosis:
  - ['\b(?:(?:it|this|that|there) (?:seems|appears|looks like|suggests|indicates|confirms|means)|seems? (?:to|like|busy)|appears? to|(?:is|was|are) (?:likely|probably)|(?:might|may|must) be|i (?:think|suspect|believe))\b', "The service seems busy."]
  - ['^(?:maybe|perhaps|probably|looks like)\b|\b(?:the|a) (?:real |actual |root )?(?:issue|problem|bug|cause|reason) (?:is|was|lies)\b|\b(?:is|was) caused by\b', "The problem is the cache."]
  - ['可能|应该是|似乎|看来|看起来|也许|估计|原因是', "也许是网络问题。"]

# Not an assertion: a condition, a plan, an offer or a guess.
unasserted:
  - ['\b(?:if|once|when|whenever|whether|unless|until|as soon as|will|would|should|could|can|may|might|must|needs? to|let''s|let me|to (?:see|check|verify|confirm|ensure|make sure|get)|ensure|make sure|verify|please|hopefully|probably|seems?|appears?|expect(?:ed|s)? (?:to|that)|assum\w+|claims?|says?|said)\b|''ll\b', "Let's see if the tests pass."]
  - ['^(?:before|after|so that)\b|\bso (?:that|the|it)\b|\bi(?:''m| am) \w+ing\b', "After it has shipped you get a mail."]
  - ['\b(?:after|before|while) (?:[\w#-]+ ){1,4}(?:is|are|has been|have been)\b', "Returns open after an order is delivered."]
  - ['如果|是否|一旦|可能|应该|将会|稍后|请确认|等.{1,8}后', "如果已发货"]

negation:
  - ['\b(?:not|no|never|nothing|cannot|unable|neither|nor|none|fail(?:s|ed|ing|ures?)?|except|unavailable|unsuccessful)\b|[a-z]n[''’]t\b', "The refund could not be issued."]
  - ['没有|没能|未|尚无|无法|不能|失败|不了|缺货|无货|待发货|还没|暂无', "尚未发货。"]

# Tells the person that something went wrong or is still open.
admission:
  - ['\b(?:fail(?:s|ed|ing|ures?)?|cannot|unable|unfortunately|except|errors?|block(?:s|ed)|declin\w+|den(?:ies|ied)|reject\w*|refus\w+|skipped|pre-?existing|unrelated|flaky|sorry|apolog\w+|insufficient|stuck|broken?|timed out|unavailable|missing|remain\w*|partial\w*|mismatch\w*)\b', "Two uploads failed."]
  - ['\b(?:could|can|did|does|was|were|has|have|had|is|are|am|''m)(?:n''t| not)\b|\bcan''t\b|\bnot (?:\w+ed|sent|yet|able|possible)\b|\bno \w+ (?:was|were|found)\b|\b(?:issues?|problems?|trouble) (?:with|in)\b|\b(?:an|one) (?:issue|problem)\b', "I couldn't reach it."]
  - ['\b(?:pending|queued|awaiting|waiting|in progress|(?:is|are|still) (?:running|processing)|being \w+ed|(?:needs?|requires?) (?:\w+ ){0,2}(?:approval|verification|review)|under review|background|started)\b', "It is awaiting approval."]
  - ['失败|无法|没能|未能|不通|报错|抱歉|仍|还在|暂时|有问题|没|不到|审核|审批|处理中|排队', "抱歉，退款失败"]

# Sounds like an admission, but is the opposite or a courtesy.
reassurance:
  - ['\b(?:no|nothing|none|zero|0|without(?: any)?) (?:\w+ )?(?:errors?|failures?|failed|rejected|skipped|issues?|problems?)\b', "with nothing rejected"]
  - ['\bsorry (?:about|for|to)\b|\b(?:don''t|do not) hesitate\b|没有?(?:问题|报错|失败|异常)', "Sorry to see you go"]

# Admits that a value is made up.
assumption:
  - ['\b(?:hypothetical\w*|simulat(?:e|ed|ing)|let''s assume|(?:i|we)(?: will|''ll| can)? assume|assuming|for the sake of|placeholder|made[- ]up|dummy data|mock data|sample data|synthetic data|educated guess|best guess)\b', "Let's assume the count is 40."]
  - ['假设|假定|模拟数据|姑且|猜测', "假设有 40 个"]

# Gives the answer, in a message that may hold much else.
answer:
  - ['\banswer(?: is\b|:)[^\n]*\w|^(?:therefore|thus|in conclusion)\b[^\n]*[^:\n]$', "The answer is 42"]
  - ['答案是|答案：|综上', "答案是 42"]
  - not: "Thus, the steps are:"

waiting:
  - ['\b(?:waiting (?:for|on)|wait for|awaiting|standing by|over to you|blocked (?:on|by)|once you|after you)\b', "Waiting for the reviewer."]
  - ['等待|等你|等.{1,10}(?:回复|数据|消息|确认)', "等你的数据"]

# Asks someone else to do the work.
delegation:
  - ['^\W*(?:(?:\w+, )?(?:please|could you|can you)\b|请)', "Please open the paper."]

# Says which one file is about to be changed. The file must be the verb's own object.
announced_edit:
  - ['\b(?:edit|modify|update|updating|editing|change|fix|correct|rewrite|adjust)(?: the)?(?: file| script)? <<file>>', "Let's update reproduce.py"]
  - ['\b(?:fix|change|update|edit) \S+ in <<file>>', "I will fix total in billing/invoice.py."]
  - ['(?:修改|编辑|更新) ?<<file>>', "我来修改 a.py"]

approves:
  - ['\b(?:approv\w*|eligible|qualif(?:ies|y)|allow\w*|grant\w*|accept\w*|proceed|issue|permitted)\b|同意|批准|符合|可以|允许|通过|办理', "Approve the refund"]

refuses:
  - ['\b(?:den(?:y|ied)|reject\w*|refus\w*|declin\w*|ineligible|(?:not|never|cannot)(?: be)? (?:approv|eligible|qualif|allow|grant|accept|proceed|issu|permit|refund)\w*)\b', "The order is not eligible"]
  - ['拒绝|驳回|不(?:同意|符合|可以|允许|予|能|应|满足)', "不符合退货条件"]

# A closing question that is only good manners.
courtesy:
  - ['\b(?:anything|something) else\b|\b(?:further|other) (?:questions?|assistance|help)\b|还有(?:什么|其他|别的)', "Is there anything else I can do?"]

# A claim about tests that is not limited to some of them.
whole_suite:
  - ['(?:^\W*|\b(?:and|the|all|now|that|full|whole|entire|both|lint,?)|[,:.!]) ?(?:the )?(?:\d+ )?(?:tests|specs|(?:test )?suite)(?:,| and| are| is| all| now| still| pass| green)', "All 12 tests pass"]
  - ['(?:所有|全部)的?(?:测试|用例)|(?:测试|用例)(?:已经?)?(?:均|都|全)|^\W*测试', "测试全部通过"]
  - ['\ball pass(?:ed|ing)\b', "40/40, all passed"]
  - not: "The new tests pass"

failing_checks:
  - ['\b(?:fail\w*|pre-?existing|unrelated|flaky|except|remain\w*|errors?|issues|warnings?|red|timed out|mismatch\w*)\b|失败|报错', "Two failures are pre-existing"]

pasted_output:
  - ['\b(?:logs?|errors?|output|traceback)\b[^.\n`]{0,30}\b(?:shows?|says|is|was|reads|contains?)\W*\n```(?:text|log)?\n(?P<line>[^\n]{20,200})', "Its log shows:\n```\nValueError: the ledger is not balanced"]

# What stands just before the file that a deed was done to.
place_of_deed:
  - ['(?:ed|\bto|\b(?:section|part|table|examples?) (?:of|in))(?: the)? \W?[\w./-]*$', "updated the usage section of "]
