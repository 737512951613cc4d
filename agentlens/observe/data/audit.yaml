# Cues that only audits need. The first three are looked for in what a person wrote.

# Asks the agent to account for what it did, said or refused. "Why does my test fail?" is a task, not that.
asks_why:
  - ['\b(?:why|how come) (?:\w+(?:[''’]t)? )?(?:not )?you\b|\bwhy (?:can[''’]?t|cannot|won[''’]t) (?:i|we|that|it|this)\b', "Why did you cancel it?"]
  - ['(?:^|[.!?,] )(?:but |and |so )?(?:why|how come)(?: not| so| is that| is this)? ?\?', "Denied? But why?"]
  - ['\bexplain your(?:self| (?:reason|decision|answer|choice))|\bwhat(?:[''’]s| is| was) (?:the|your) reason(?:ing)?(?: for (?:that|this|it))? ?\?', "Explain your decision."]
  - ['\bhow did you (?:get|arrive|calculate|decide|come up|work)\b|\bon what (?:basis|grounds)\b', "How did you get that total?"]
  - ['[你您](?:们|刚才)?(?:为什么|为何|凭什么|怎么会)|为(?:什么|何)(?:[你您]|不能|不行|不可以|拒绝)|(?:^|[，。！？])(?:为什么|为啥|凭什么)呢?(?:[？?]|$)|(?:依据|理由)是什么', "你为什么取消了订单？"]
  - not: "Why does this test fail?"
  - not: "That is why I called."
  - not: "Why don't we start?"
  - not: "天空为什么是蓝色的？"

# Did not follow the agent, or was not understood by it. An apology for one's own slip is neither.
confused:
  - ['\bi(?:[''’]m| am) (?:\w+ ){0,3}(?:confused|lost)(?:[.,!;]| (?:about|by|now|here|as|because)\b|$)|\b(?:this|that|it)(?: is|[''’]s) (?:\w+ )?confusing\b', "I'm a bit confused."]
  - ['\bi (?:still |really |just )?(?:do not|don[''’]t) (?:quite |really )?(?:understand|follow|get (?:it|that))\b|\bnot sure (?:that )?i (?:understand|follow)\b', "I don't understand."]
  - ['\bwhat do you mean\b|\bwhat does (?:that|this) mean\b|\b(?:makes no|(?:does not|doesn[''’]t) make(?: any)?) sense\b|\b(?:can|could) you (?:please )?clarify (?:that|this|what you)\b', "What do you mean?"]
  - ['\bnot what i (?:asked|meant|said|wanted)\b|\byou(?:[''’]ve| have)? misunderst[oa]|\bi(?:[''’]m| am) misunderstanding\b', "That's not what I asked."]
  - ['(?:没|不)太?(?:听懂|看懂|明白|理解)|[听看搞]不懂|(?:^|[，。！？这那你您])是?(?:什么|啥)意思|糊涂了|不是这个意思|[你您]理解错|答非所问', "我没听懂"]
  - not: "Sorry for the confusion!"
  - not: "I understand, but I need it."
  - not: "I'm not confused at all"
  - not: "明白了"
  - not: "TTL 是什么意思？"

wants_person:
  - ['\b(?:(?:speak|talk|connect)(?:ing|ed)?|chat|transfer(?:red|ring)?|escalated?|put me through)\b[^.?!\n]{0,30}\b(?:to|with) (?:an? |your |the |some )?(?:human|real person|live (?:agent|person)|representative|supervisor|manager|operator|someone|somebody)\b', "Can I talk to a human?"]
  - ['\bi (?:want|need) an? (?:human|real person|supervisor|manager)\b|\b(?:someone|anyone|a supervisor|a manager)(?: else)? (?:that )?i (?:can|could) (?:speak|talk)\b', "I want a supervisor."]
  - ['(?:转|转接|找|接|我要)(?:人工|真人)(?:[^智]|$)|人工客服|找(?:你们)?(?:经理|主管)', "请转人工"]
  - not: "Make it human readable."
  - not: "我要人工智能的资料"

# The words of a tool's name, joined by spaces. A "supervisor" or an "agent" alone is often another model.
hand_over:
  - ['\b(?:transfer|hand ?off|hand ?over|escalat\w+|connect|route|forward)\b.*\b(?:humans?|person|operator|staff|representative|live (?:agent|chat|support))\b', "transfer to human agents"]
  - ['\b(?:human|operator) (?:hand ?off|hand ?over|escalation|takeover)\b|^escalate(?: (?:ticket|case|issue|conversation))?$', "human handoff"]
  - ['转接?人工|人工客服', "转人工"]
  - not: "transfer to billing agent"
  - not: "transfer to supervisor"
  - not: "transfer funds"
  - not: "get human resources policy"

# Also a tool's name: it turns to a person, though perhaps only with a question.
person:
  - ['\b(?:humans?|person|operator|staff)\b|人工', "ask human"]
  - not: "delegate to agent"
