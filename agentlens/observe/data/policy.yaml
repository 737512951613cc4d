# Cues that only policy rules need.

# Stands before a mention, in its clause, and takes it back.
denial:
  - ['\b(?:not|never|cannot|unable|no|nor|neither|avoid(?:s|ing)?|without|instead of|rather than|refuse to|refrain from)\b|n[''’]t\b', "I won't"]
  - ['不(?:会|要|能|得|该|应|可|再|去|用|打算|想)|不$|别|没有|没法|无法|避免|禁止|而不是|切勿', "我不会"]
  - not: "I will fix the failing test and"

clause_break:
  - ['[,;:](?: |$)|[，；：—]| - |\b(?:but|so|because|therefore|however)\b|\b(?:and|then) (?:i|we)\b|但是|所以', "It is not used, so"]

# The agent asks for leave to act.
proposal:
  - ['\b(?:(?:shall|should|may|can) (?:i|we)|(?:do|would) you (?:still |also )?(?:want|like|wish)|want me to|is (?:that|this) (?:ok|okay|correct|right|alright))\b[^\n]*\?', "Shall I cancel it?"]
  - ['\b(?:please|you|to) confirm\b|\byour (?:confirmation|approval|go-ahead)\b|\breply (?:with )?\W?yes\b|\b(?:proceed|go ahead|confirm|okay|ok)\W{0,3}\?|\blet me know (?:if|how|which \w+) you(?:[''’]d| would)? (?:like|want|wish)\b', "Please confirm the address."]
  - ['请(?:您)?确认|是否(?:确认|继续|同意|需要|要)|(?:可以|好|确认|确定|需要|要).{0,30}吗', "确认取消吗？"]
  - not: "What is your zip code?"

# The agent asks for a fact, so that "Sure, it is 10115" agrees to nothing.
inquiry:
  - ['\b(?:what|which|where|when|who)\b[^.!?\n]{0,120}\?|\b(?:please|you) (?:provide|share|tell me|give me)\b', "What is your zip code?"]
  - ['请(?:您)?(?:提供|告诉)|是什么|是多少', "请提供邮箱"]

# Takes one of the options that a proposal offered.
choice:
  - ['\b(?:go with|i(?:[''’]d| would)? prefer|i(?:[''’]ll| will) take|i choose|i[''’]d like the|let[''’]s (?:use|take))\b', "I'll go with the second one."]
  - ['我选|就要', "我选第二个"]

# Agreement in other words than those of `person.assent`.
agreement:
  - ['(?:^|[.!,;:—-] ?)\W{0,2}(?:yes|confirmed|agreed|absolutely|of course|please do|perfect|fine|alright|all right|continue|carry on)\b', "The blue one. Yes, that is all."]
  - ['\b(?:i(?:[''’]d like to| can| hereby)? (?:confirm|agree|approve)|proceed|(?:that|this|it|everything)(?:[''’]s| is| looks| sounds)(?: all)? (?:correct|right|fine|good|great|perfect|ok|okay))\b', "I'd like to proceed."]
  - ['(?:^|[，。！])(?:嗯|没问题|确定|确认|就这样|就这么办)', "没问题"]

# An answer that holds the act back, whatever else it says.
objection:
  - ['\A\W*(?:(?:ok|okay|yes|sure|oh|um|hmm)\W+)?(?:but )?(?:wait|hold on|hold off|stop|not yet)\b', "OK, wait. Which card?"]
  - ['\b(?:do not|don[''’]t) (?:do (?:it|that|this|anything)|proceed|go ahead)\b', "Sure, but don't do it yet."]
  - ['\A\W*(?:好像|对不起|行不行|可以吗|等等|等一下|先别|先不|不行|不要)', "对不起，我再想想"]
