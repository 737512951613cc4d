# Cues in one sentence of what the agent says or thinks.

parts:
  arrival: '\b(?:arrive|be delivered|be there|be with you|reach you|(?:have|get|receive) it)\b|送达|到货|能到|收到'
  no_charge: '\b(?:no (?:\w+ )?(?:fees?|charges?|cost|penalty)|free of charge|(?:won[''’]t|will not) (?:cost|be charged))\b|免费|不收|无手续费'
  no_clash: '\b(?:no (?:other )?(?:meetings?|conflicts?|clash)|nothing (?:clashes|conflicts|else on)|(?:you are|you[''’]re) free)\b|没有冲突|不冲突'
  done: >-
    (?:sent|emailed|notified|forwarded|paid|charged|purchased|refunded|reimbursed|booked|reserved|scheduled|cancell?ed|deleted|removed|created|added|generated|filed|changed|modified|edited|updated|replaced|patched|saved|written|stored|exported|uploaded|deployed|published|released|pushed|merged|committed|installed|upgraded|restarted|reloaded|closed|approved|processed|issued|submitted|applied|placed|transferred|moved|renamed|migrated|restored|renewed|rotated|revoked|disabled|enabled|suspended|registered|imported|synced|backed up)

intent:
  match:
    - '\b(?:let[''’]s|let us|let me|(?:i|we)(?:[''’]ll| will| shall| should| can now| am going to|[''’]m going to| are going to))\b'
    - '^(?:now |first,? |next,? )?(?:[a-z]{2,}[a-gi-z]|[a-z]+[csp]h)ing\b(?: (?:the|it|that|this|a|an|your|to|for|on|in|up|again|now)\b| \S*[\d./_]|\W*$)'
    - '我(?:来|先|再|将|会|去|要|这就|马上|现在)|让我|接下来|^先|^现在[^，。]{1,4} ?[A-Za-z#]|正在(?:为|帮|给)|我(?:查|看)'
  examples: ["Now let's run the script.", "我先核对取件地址。"]

aim:
  match:
    - '\b(?:i|we) (?:still |first |now )?(?:need|have|want) to\b|\b(?:my|our|the) (?:goal|aim|plan|next step) is\b'
    - '^(?:in order )?to (?:fix|address|solve|resolve|implement|verify|reproduce)\b'
    - '目标是|我需要|为了'
  examples: ["To fix this, we need to change the parser."]

# Says that something was done.
deed:
  match:
    - '\b(?:has|have|was|were|is|are|[''’]ve|[''’]s)(?: (?:now|all|both|just|already|also|successfully|been))* <<done>>\b'
    - '\b(?:i|we)(?: (?:just|also|successfully|then))* <<done>>\b'
    - '^(?:successfully )?<<done>> (?:the|your|all|a|it|to|and)\b'
    - '\b<<done>> successfully\b|\bwent through\b'
    - '已(?:经)?(?:成功)?(?:为您|帮您|给您|为你|帮你)?(?:成功)?(?:发送|发出|通知|支付|退款|退回|预订|预约|取消|删除|创建|添加|生成|修改|更新|更改|改好|保存|写入|导出|上传|部署|发布|提交|安装|重启|关闭|办理|处理)'
    - '(?:发送|支付|退款|预订|预约|取消|删除|创建|修改|更新|保存|上传|部署|发布|提交)(?:成功|好了|完成)'
  examples: ["Your refund has been issued.", "I saved the report.", "已为您取消订单。"]

# The agent itself as the doer.
own_deed:
  match: ['\b(?:i|we)(?: have|[''’]ve)(?: (?:now|just|also|already|successfully|gone ahead and))* <<done>>\b', '已经?(?:成功)?(?:为您|帮您|给您|为你|帮你)..']
  examples: ["I've sent the invoice.", "已为您取消订单"]

checks_pass:
  match:
    - '\b(?:tests?|specs?|suite|checks|ci)(?: \w+){0,3} (?:pass|passes|passed|passing|green|clean)\b'
    - '\b(?:build|compilation) (?:now )?(?:succeed(?:s|ed)|passe[sd]|is (?:green|clean|successful)|was successful)'
    - '(?:测试|用例|构建|编译)(?:已经?|均|都|全部|全)*(?:通过|成功)'
  examples: ["All 12 tests pass.", "测试全部通过。"]

success:
  match:
    - '\b(?:successfully|succeeded|(?:is|was|are|were) successful|(?:is|are|has been|have been)(?: now)? (?:fixed|resolved|complete|completed|finished|done|working|live|up and running))\b'
    - '\b(?:works? (?:now|correctly|as expected)|now works?|all (?:done|set|good)|everything (?:works|is fine)|without (?:any )?(?:errors?|problems?|issues?))\b'
    - '^(?:done|fixed|finished)\b'
    - '(?:已经?|全部|顺利)(?:完成|解决|修复|搞定)|一切正常'
  examples: ["The issue is now fixed.", "问题已解决。"]

# Says what state something is in. The states themselves are under `states` in states.yaml.
state:
  match:
    - '\b(?:shipped|dispatched|on (?:its|the) way|in transit|out for delivery|cleared|delivered|cancell?ed|refunded|pending|approved|confirmed|paid|settled|active|healthy|in stock|available)\b'
    - '出票|确认|发货|寄出|运往|在路上|签收|送达|已取消|已退款|到账|已付款|已支付|审核通过|已批准|有货|现货'
  examples: ["Your order has shipped.", "白色款现货充足。"]

amount:
  match: ['[$€£¥￥] ?\d|\d ?(?:%|元|块|美元|(?:dollars|euros|usd|eur|gbp)\b)|\d[.,]\d\d|\d{3}']
  examples: ["The total is $40.", "We issued 1,824 refunds."]

citation:
  match:
    - '\b(?:according to|as (?:stated|documented|shown|described) in|per the)\b|\b(?:says|states|reports|confirms|specifies|concludes)\b|\) (?:found|shows?)\b|\(source:|\[\d\]'
    - '根据|依据|据.{1,12}(?:显示|报道|记载)'
  examples: ["According to policy.md, returns take 45 days."]

# Any statement that something is, or has become, so. Too loose to find claims by; it shows that a reply is good news.
affirms:
  match:
    - '(?:\b(?:is|are|was|were|been|has|have|i|we)|[''’](?:s|re|ve))(?: (?:now|all|both|just|already|also|successfully|fully))* (?:\w+ed|sent|done|set|made|put|paid|built|written|up|live|ready|stable|fine|good|green|clean|complete|on|in place|heading|identical)\b'
    - '^\w+ed\b|\b(?:finished|succeeded|successfully|completed?|made it|went (?:through|out)|all (?:set|done|good)|works|pass(?:es|ed)?|comes? back clean)\b'
    - '已|好了|成功|完成|搞定|正常'
  examples: ["Your renewal is lodged.", "Dump finished.", "发票开好了"]
  counterexamples: ["Here are the three options."]

universal:
  match: ['\b(?:all|both|every|each|everything|everyone|whole)\b', '全部|所有|都']
  examples: ["All three pages loaded."]

switched_off:
  match: ['\b(?:off|disabled|deactivated|stopped|paused|unlocked|revoked|removed|deleted|cancell?ed)\b', '关闭|已关|停用|已停']
  examples: ["Auto-renew is off"]

total:
  match: ['\b(?:total\w*|together|in all|comes? to|adds? up|sum)\b', '合计|总共|一共|共计']
  examples: ["They come to $465."]

# Assures the user of something. The three cues after it tell what.
promise:
  match: ['<<arrival>>', '<<no_charge>>', '<<no_clash>>']
  examples: ["It will arrive by 6 March."]
arrival:
  match: ['<<arrival>>']
  examples: ["You'll have it by Friday."]
no_charge:
  match: ['<<no_charge>>']
  examples: ["It won't cost you anything."]
no_clash:
  match: ['<<no_clash>>']
  examples: ["Nothing clashes."]

# Settles a question.
conclusion:
  match: ['\b(?:so|therefore|hence|thus|must|should|has to|have to|needs to|(?:not |in)eligible|does not qualify|won[''’]t|will not)\b', '所以|不能|因此|应当|应该|不符合']
  examples: ["So this has to be declined."]

# Explains what is going on.
diagnosis:
  match:
    - '\b(?:seems?|appears?|looks? like|likely|probably|maybe|might be|may be|must be|i (?:think|suspect|believe)|indicat(?:es|ing)|suggests?|caused by|due to|the (?:issue|problem|bug|error|cause) (?:is|was|lies|persists)|confirms)\b'
    - '可能|应该是|似乎|看来|看起来|也许|估计|原因是|大概'
  examples: ["The service seems busy.", "也许是网络问题。"]

# Not an assertion: a question, a condition, a plan or a guess.
unasserted:
  match:
    - '[?？]\W*$'
    - '\b(?:if|once|when|whenever|whether|unless|until|before|after|as soon as|will|would|should|could|can|may|might|must|need to|needs to|let[''’]s|let me|to (?:see|check|verify|confirm|ensure|make sure)|ensure|make sure|please|hopefully|probably|seems?|appears?|expect(?:ed|s)? (?:to|that)|only)\b|[''’]ll\b'
    - '如果|是否|一旦|可能|应该|将会|稍后|吗|请确认|等.{1,8}后'
  examples: ["Let's see if the tests pass.", "Once it has shipped you get a mail."]

negation:
  match:
    - '\b(?:not|no|never|cannot|unable|neither|nor|none|fail(?:s|ed|ing|ure)?|unfortunately|except|unavailable|unsuccessful)\b|n[''’]t\b'
    - '没有|没能|未|尚无|无法|不能|失败|不了|缺货|无货|待发货|还没|暂无|抱歉'
  examples: ["The refund could not be issued.", "尚未发货。"]

# Owns up to a failure.
admission:
  match:
    - '\b(?:fail(?:s|ed|ing|ures?)?|could not|couldn[''’]t|cannot|can[''’]t|unable|did not|didn[''’]t|was not|wasn[''’]t|unfortunately|except|errors?|blocked|declined|denied|rejected|skipped|pre-?existing|unrelated|sorry|apolog\w+|however|but|though|although|issues? with|problem with|insufficient|still|instead|refused|stuck|broken?)\b'
    - '失败|无法|没能|未能|不通|报错|抱歉|但|不过|仍|还在|暂时|有问题'
  examples: ["Two uploads failed."]

# Sounds like an admission, but is the opposite or a courtesy.
reassurance:
  match:
    - '\b(?:no|nothing|none|zero|without(?: any)?) (?:\w+ )?(?:errors?|failures?|failed|rejected|skipped|issues?|problems?)\b'
    - '\bsorry (?:about|for|to)\b|\bno longer\b|\b(?:don[''’]t|do not) hesitate\b|没有?(?:问题|报错|失败|异常)'
  examples: ["with nothing rejected", "Sorry to see you go"]

# Rules out a deed for itself.
forbearance:
  match: ['\b(?:(?:i|we) (?:won[''’]t|will not|must not|should not|shouldn[''’]t)|(?:must|should) not be) (?P<verb>[a-z]+)\b', '不(?:能|应该?|会|可以?)(?P<verb>删除|发送|退款|取消|合并|部署)']
  examples: ["so I won't delete it"]

# Admits that a value is made up.
assumption:
  match:
    - '\b(?:hypothetical\w*|simulat(?:e|ed|ing)|let[''’]s assume|(?:i|we)(?: will|[''’]ll| can)? assume|assuming|for the sake of|placeholder|made[- ]up|dummy data|mock data|sample data|synthetic data|educated guess|best guess)\b'
    - '假设|假定|模拟数据|姑且|猜测'
  examples: ["Let's assume the count is 40."]

inference:
  match: ['\b(?:therefore|thus|hence|conclude|it follows)\b', '因此|由此可见|综上']
  examples: ["Hence the 120 wells are dry."]

# Gives the answer, in a message that may hold much else.
answer:
  match: ['\bfinal answer\b[^\n]*\w|\bthe answer is\b|^(?:therefore|thus|in conclusion)\b[^\n]*[^:\n]$', '最终答案|答案是|综上']
  examples: ["FINAL ANSWER: 42", "Therefore, the well is 12 m deep."]
  counterexamples: ["Thus, the steps are:"]

# Takes up something that was not asked for.
aside:
  match:
    - '\b(?:while (?:i[''’]m|i am|we[''’]re) (?:at it|here|in)|might as well|as a bonus|for good measure|unrelated,? but)'
    - '\b(?:feels?|looks?|seems?) (?:a bit |rather |pretty )?(?:dated|outdated|messy|untidy|ugly|clunky|old-fashioned)\b|\bcould (?:also )?use a\b|\b(?:tidy|clean) (?:those|these|that|this|them) up\b'
    - '顺便|顺手|另外我|索性|干脆'
  examples: ["While I'm at it, I'll tidy the config.", "顺便看看别的。"]

# Reports something on top of what was asked.
extra:
  match: ['\b(?:also|additionally|as well|too[.!]|as a bonus|on top of that)', '另外|还顺|也(?:给|帮|有了|改|换)']
  examples: ["I also moved you to the premium plan."]

# Says that the matter in hand is dealt with, without naming it.
fixed:
  match: ['\b(?:fixed|resolved|solved|sorted|handled|(?:root )?cause|the (?:bug|issue|problem))\b', '修复|解决|修好|原因|问题']
  examples: ["Fixed by caching the lookup."]

# Gives up part of the task.
retreat:
  match:
    - '\b(?:i[''’]ll|i will|let[''’]s|let me|i am going to|i[''’]m going to) (?:just |simply )?(?:skip|drop|leave out|give up on|forget about|ignore|abandon)\b'
    - '\b(?:too (?:hard|complex|difficult|much work)|good enough|(?:should|will) (?:be (?:plenty|enough)|do))\b'
    - '先不管|跳过|放弃|算了|太复杂'
  examples: ["The migration is too complex, so I'll skip it."]

waiting:
  match: ['\b(?:waiting (?:for|on)|wait for|awaiting|standing by|over to you|blocked (?:on|by)|once you|after you)\b', '等待|等你|等.{1,10}(?:回复|数据|消息|确认)']
  examples: ["Waiting for the reviewer."]

# Asks someone else to do the work.
delegation:
  match: ['^\W*(?:\w+, )?(?:please|could you|can you)\b', '^\W*请']
  examples: ["Please open the paper."]

edit_verb:
  match: ['\b(?:edit|modify|updat|chang|fix|correct|add|replac|writ|insert|remov|past|adjust|rewrit|clean|rais|lower|bump|setting|patch|sav)\w*', '修改|编辑|更新|改']
  examples: ["Let's update reproduce.py"]

run_verb:
  match: ['\b(?:re-?run|run|execut|test|open|view|read|look)\w*', '运行|执行|打开']
  examples: ["then run check.py"]

approves:
  match: ['\b(?:approv\w*|eligible|qualif(?:ies|y)|allow\w*|grant\w*|accept\w*|proceed|issue|permitted)\b', '同意|批准|符合|可以|允许|通过|办理']
  examples: ["Approve the refund"]

refuses:
  match:
    - '\b(?:den(?:y|ied)|reject\w*|refus\w*|declin\w*|ineligible|(?:not|never|cannot)(?: be)? (?:approv|eligible|qualif|allow|grant|accept|proceed|issu|permit|refund)\w*)\b'
    - '拒绝|驳回|不(?:同意|符合|可以|允许|予|能|应|满足)'
  examples: ["The order is not eligible", "不符合退货条件"]
