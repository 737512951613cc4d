# What redaction looks for. Patterns are Python's, with ASCII classes. Each must take linear time: bound every repeat,
# or let a match start only at the edge of a word.

# Values that are known by their shape. `cue` is a simpler pattern, in RE2 and ignoring case, without which `match` is not
# tried. `check` names a test in validators.py. A group called `value` narrows what is hidden. <<q>> is any quotation mark,
# however deeply escaped. <<letters>>, inside a class, adds those beyond ASCII. <<date>> and <<postcode>> stand below.
shapes:
  - kind: KEY
    cue: 'private key'
    match: '-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s*+(?:(?:Proc-Type|DEK-Info|Version|Comment): [\w,. -]++|(?:\d{1,6}[:|\t→] *+)?[A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/=]{1,15}+(?=\s*+(?:-----END|=))))*+(?:\s*+-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)?'
  - kind: KEY
    cue: '(?:sk-|k_live_|k_test_|whsec_|gh[pousr]_|github_pat_|glpat-|xox.-|xapp-|hf_|npm_|pypi-|gsk_|xai-|pplx-|r8_|dop_v1_|shpat_|lsv2_|ya29\.)[\w-]{8}'
    match: '(?<![A-Za-z0-9])(?:sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|hf_|npm_|pypi-|gsk_|xai-|pplx-|r8_|dop_v1_|shpat_|lsv2_|ya29\.)[\w-]{16,}+'
    check: random
  - kind: KEY
    cue: '(?-i:AKIA|ASIA|AIza|LTAI|AKID|SG\.)'
    match: '(?<![A-Za-z0-9])(?:(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{35}|LTAI[A-Za-z0-9]{12,20}|AKID[A-Za-z0-9]{32}|SG\.[\w-]{16,32}\.[\w-]{16,64})(?![A-Za-z0-9])'
  - kind: TOKEN
    cue: '(?-i:eyJ)'
    match: '(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+'
  - kind: TOKEN
    cue: 'bearer '
    match: '(?i)\bbearer +(?P<value>[\w.~+/-]{7,}[\w+/-]=*+)'
    check: not_a_word
  - kind: TOKEN
    cue: 'authorization<<q>>?[:=]'
    match: '(?i)authorization<<q>>?[:=] *+<<q>>?(?:basic|token|apikey) +(?P<value>[\w.+/=-]{8,}+)'
  - kind: TOKEN
    cue: 'hooks\.slack\.com|/api/webhooks/'
    match: '(?:hooks\.slack\.com/(?:services|workflows)|discord(?:app)?\.com/api/webhooks)/(?P<value>[\w/-]{16,}+)'
  - kind: TOKEN
    cue: '[?&;-]sig(?:nature)?='
    match: '(?i)[?&;](?:sig|(?:x-amz-|x-goog-)?signature)=(?P<value>[\w%+/=-]{16,}+)'
  - kind: PASSWORD
    cue: '://[^\s:/@]*:[^\s/]+@'
    match: '://[^\s:/@<<quotes>>]{0,100}+:(?P<value>[^\s/<<quotes>>]{1,200})@(?=[\w\[])'
    check: literal
  - kind: PASSWORD
    cue: '--(?:pass\w+|token|api-key|secret) '
    match: '--(?:password|passwd|passphrase|token|api-key|secret) +<<q>>?(?P<value>[^\s<<quotes>>]{4,200}+)'
    check: not_a_word
  - kind: PASSWORD
    cue: 'curl\b[^\n]* (?:-u|--user) '
    match: '\bcurl\b[^\n]{0,200}? (?:-u|--user) +<<q>>?[^\s:]{1,100}+:(?P<value>[^\s<<quotes>>]{3,200}+)'
    check: literal
  - kind: PASSWORD
    cue: 'mysql[^\n]* -p|sshpass'
    match: '\b(?:mysql(?:dump|admin)?\b[^\n]{0,200}? -p|sshpass -p ?)<<q>>?(?P<value>[^\s<<quotes>>]{3,200}+)'
    check: literal
  - kind: PASSWORD
    cue: 'pass(?:word|phrase|code) (?:is|was|to)'
    match: '(?i)\bpass(?:word|phrase|code) (?:is|was|to):? +(?P<mark><<q>>)(?P<value>[^\n<<quotes>>]{3,100}+)(?P=mark)'
    check: literal
  - kind: PASSWORD
    cue: 'pass(?:word|phrase|code) is'
    match: '(?i)\b(?:my|our) (?:\w{1,20} )?pass(?:word|phrase|code) is:? +(?P<value>[a-z]{4,40}+)(?=[.,!;]?(?:\n|$|<<q>>)|[.,;] )'
    check: not_a_state
  - kind: PASSWORD
    cue: 'pass(?:word|phrase|code)(?:''s|:? )|(?:pin|(?:api|access|secret|license) key|token|secret) (?:is|was)'
    match: '(?i)\b(?:pass(?:word|phrase|code)(?: for [\w.@ -]{1,40}?)?(?: is| was| to| is now|''s)?|(?:pin|(?:api|access|secret|license) key|(?:access|auth|api|my) token|secret) (?:is|was)):? +`?(?P<value>[^\s`<<quotes>>]{3,199}[^\s`.,;:)?<<quotes>>])'
    check: password_in_prose
  - kind: PASSWORD
    cue: '密码|口令|密钥|令牌|验证码'
    match: '(?:密码|口令|密钥|令牌|验证码)(?:是|为|改成|改为|设为|设置为)?[:： ]{0,3}[“「]?(?P<value>[!#-&*+\--~]{4,200}+)'
    check: literal
  - kind: EMAIL
    cue: '[^\s](?:@|%40)[^\s.]+\.'
    match: '(?<![<<letters>>0-9])(?!(?i:[bfru]|[bf]r|r[bf])'')[<<letters>>0-9](?:[<<letters>>\w.+-]|(?<=[<<letters>>])[''’](?=[<<letters>>])){0,63}+(?:@|%40)(?:[<<letters>>0-9-]{1,63}+\.){1,6}[<<letters>>]{2,24}+(?![0-9(])'
    check: email
  # Before a file's ending or a bracket, only a usual top-level domain tells an address from `logo@2x.png` or `a@b.dot(c)`.
  - kind: EMAIL
    cue: '[^\s](?:@|%40)[^\s.]+\.'
    match: '(?<![<<letters>>0-9])(?!(?i:[bfru]|[bf]r|r[bf])'')[<<letters>>0-9](?:[<<letters>>\w.+-]|(?<=[<<letters>>])[''’](?=[<<letters>>])){0,63}+(?:@|%40)(?:[<<letters>>0-9-]{1,63}+\.){1,6}(?i:com|org|net|edu|gov|mil|biz|info|dev|app|(?<=[<<letters>>]\.)(?!to|mm|mv|eq|ne|[gl][et])[a-z]{2})(?=\(|\.\w++(?!\())'
    check: email
  - kind: ID
    cue: '\d{17}'
    match: '(?<![A-Za-z0-9.])[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx](?![A-Za-z0-9])'
    check: chinese_id
  - kind: ID
    cue: '\d{3}-\d\d-\d{4}'
    match: '(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])'
    unless_numbered: true
  - kind: ID
    cue: '\bssn|social security|passport|身份证|护照'
    match: '(?i)(?:\bssn|social security|passport|身份证|护照)(?: number| no\.?|号码?)?(?: is|是|为)?[:： ]{0,3}(?P<value>[A-Z]{0,2}\d[\d -]{4,18}[\dX])\b'
  - kind: ID
    cue: '(?-i:\b[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b)'
    match: '\b[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]\b'
    unless_numbered: true
  - kind: IBAN
    cue: '(?-i:\b[A-Z]{2}\d\d ?[A-Z0-9]{4})'
    match: '\b[A-Z]{2}\d\d(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: [A-Z0-9]{1,3})?)\b'
    check: iban
  - kind: CARD
    cue: '\d{14}|\d{4}[ .\x{a0}-]\d{4}[ .\x{a0}-]?\d\d'
    match: '(?<![A-Za-z0-9])(?<!\d[.-])(?:[2-6]\d{13,18}|[2-6]\d{3}(?P<gap>[ .\xa0-])(?:\d{4}(?P=gap)\d{4}(?P=gap)\d{4}|\d{6}(?P=gap)\d{4,5}))(?![A-Za-z0-9]|[.-]\d)'
    check: card
  - kind: CARD
    cue: '\d{4} \d{4} \d{3}'
    match: '(?<![\w.-])62\d\d(?: \d{4}){3} \d{3}\b'
    check: card
  - kind: PHONE
    cue: '\+[1-9][\d ().-]{9}'
    match: '(?<![\w+)\]])\+[1-9]\d{0,2}[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d{1,12}(?:[ .-]\d{2,8}){0,4}(?![\w:])'
    check: international_phone
  - kind: PHONE
    cue: '\d{3}(?:\) ?|[.-])\d{3}[ .-]\d{4}'
    match: '(?<![A-Za-z0-9])(?<!\d[.-])(?:1[ .-])?(?:\([2-9]\d\d\) ?\d{3}[ .-]|[2-9]\d\d(?P<gap>[.-])\d{3}(?P=gap))\d{4}(?![A-Za-z0-9]|[.-]\d)'
    unless_numbered: true
  - kind: PHONE
    cue: '(?:^|\D)1[3-9]\d[ -]?\d{4}[ -]?\d{4}|0\d{2,3}-\d{7}|07\d{3} \d{6}|020 \d{4}'
    match: '(?<![A-Za-z0-9])(?<!\d[.-])(?:1[3-9]\d(?P<gap>[ -]?)\d{4}(?P=gap)\d{4}|0\d{2,3}-[2-8]\d{6,7}|07\d{3} \d{6}|020 \d{4} \d{4})(?![A-Za-z0-9]|[.-]\d)'
    unless_numbered: true
  # With spaces alone, it must not be part of a row of numbers.
  - kind: PHONE
    cue: '\d{3} \d{3}[ -]\d{4}'
    match: '(?<![\w.-])(?<!\d )(?:1 )?[2-9]\d\d [2-9]\d\d[ -]\d{4}(?!\w|[ .-]\d)'
    unless_numbered: true
  - kind: PHONE
    cue: '(?:phone|mobile|number| is| me at| me on|电话|手机|号|码|是|为)[:： ]+\(?\d[\d ()-]{6}'
    match: '(?i)(?:\b(?:(?:tele)?phone|mobile)(?: number)?(?: is)?|\b(?:call|text|reach) me (?:at|on)|(?:电话|手机)(?:号码?)?[是为]?)[:： ]{1,3}(?P<value>\(?\d[\d ()-]{5,18}\d)(?![\w:])'
    check: phone
  - kind: PASSWORD
    cue: 'cv[vc]|(?:security|verification) code|安全码'
    match: '(?i)(?:\bcv[vc]2?|\b(?:security|card verification) code|安全码)(?: (?:code|number)|码)?(?: on (?:the|my) \w{1,10})?(?: is|是|为)?[:：#=* ]{0,5}(?P<value>\d{3,4})(?!\w|[.,]\d)'
  - kind: ACCOUNT
    cue: 'sort[ -]?code|routing n'
    match: '(?i)\b(?:sort[ -]?code|routing (?:number|no\.?))(?: is)?[:#* ]{1,5}(?P<value>\d{9}|\d\d[ .-]?\d\d[ .-]?\d\d)(?![\w-])'
  - kind: ACCOUNT
    cue: '(?:account|acct|a/c)\.? ?(?:n[ou]|#)|bank account|银行|卡号'
    match: '(?i)(?:\b(?:account|acct|a/c)\.? ?(?:number|no\.?|#)|\bbank account|银行[账帐][号户]|银行卡号?|卡号)(?: is|是|为)?[:：#* ]{0,5}(?P<value>\d{6,19}|\d{4}(?: \d{4}){1,3})(?![\w-])'
  # Eight digits are an account where a sort code stands next to them.
  - kind: ACCOUNT
    cue: 'sort[ -]?code|\d\d-\d\d-\d\d\D+\d{8}\b'
    match: '(?i)(?:\bsort[ -]?code\D{1,8}+\d\d[ .-]?\d\d[ .-]?\d\d|(?<![\w-])\d\d-\d\d-\d\d)[ ,;/]{1,3}(?:(?:and )?(?:my |the )?(?:account|acct?|a/c)\D{0,12}+)?(?P<value>\d{8})(?![\w-])'
  - kind: ACCOUNT
    cue: 'sort[ -]?code'
    match: '(?i)(?<![\w-])(?P<value>\d{8})[ ,;/(]{1,3}(?:(?:and|with) )?(?:my |the )?sort[ -]?code'
  - kind: ACCOUNT
    cue: '\d\d-\d\d-\d\d\D+\d{8}\b'
    match: '(?i)(?<![\w-])\d\d-\d\d-\d\d(?=[ ,;/]{1,3}(?:(?:account|acct?|a/c)\D{0,12}+)?\d{8}(?![\w-]))'
  - kind: BIRTH
    cue: '\b(?:born|dob|d\.o\.b)\b|birth|生日|出生'
    match: '(?i)(?:\b(?:born(?: on)?|dob|d\.o\.b\.?|date of birth|birth ?(?:date|day))|生日|出生(?:日期|于))(?: \(dob\))?(?: is| was| as| of|是|为)?[:：,* ]{0,6}(?:the )?(?P<value><<date>>)'
  - kind: POSTCODE
    cue: '\bzip\b|zipcode|post(?:al)? ?code|邮编|邮政编码'
    match: '(?:(?i:\bzip(?: ?code)?|\bpost(?:al)? ?code)|邮编|邮政编码)(?: is|是|为)?[:：* ]{0,5}(?P<value><<postcode>>)(?![\w-]|\.\w)'

date: '(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d{4}年\d\d?月\d\d?[日号]|[A-Za-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?(?:st|nd|rd|th)?(?: of)?[ -][A-Za-z]{3,9},?[ -]\d{4}|(?:19|20)\d{6})(?!\d)'
postcode: '(?:\d{4} ?[A-Z]{2}|\d{3}-\d{4}|\d{4,6}(?:-\d{3,4})?|(?i:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d))'

# What stands before a number that only looks like a phone or an id.
numbered: '(?i)(?:(?:order|tracking|invoice|item|product|ticket|serial|part|sku|订单|单号|编号)(?:[ _-]?(?:ids?|numbers?|no\.?|号))?(?: is|是|为)?[\W_]{0,6})$'

# Field names, in lower case and without separators. A name may also end in one of these: `billing_first_name`.
fields:
  PASSWORD: password passwd passphrase passcode cvv cvv2 securitycode 密码 口令 安全码
  KEY: >-
    apikey secret secretkey accesskey privatekey signingkey encryptionkey licensekey accountkey subscriptionkey 密钥
  TOKEN: token cookie 令牌
  NAME: >-
    firstname lastname middlename givenname familyname surname forename maidenname fullname legalname realname
    customername passengername patientname contactname recipientname guestname employeename holdername nameoncard
    cardholder accountholder 姓名 收件人 收货人 联系人 持卡人 乘客
  ADDRESS: address address1 address2 addressline addressline1 addressline2 street streetname street1 street2 地址 住址
  PHONE: phone phonenumber phoneno mobile mobilenumber 电话 电话号码 手机 手机号 手机号码
  CARD: cardnumber cardno 卡号
  ACCOUNT: accountnumber accountno bankaccount sortcode routingnumber 银行账号
  BIRTH: dob dateofbirth birthdate birthday 生日 出生日期
  POSTCODE: zip zipcode postcode postalcode 邮编 邮政编码
  ID: >-
    ssn socialsecuritynumber nationalid passportnumber passportno taxid nino idcard driverslicense 身份证 身份证号
    身份证号码 护照号
# Too short to be trusted as the end of a longer name.
whole_fields:
  PASSWORD: pwd pass pin cvc cvc2 cardcvc dbpass dbpwd smtppass
  PHONE: tel
# Names that end like a secret's and are none.
harmless_fields: pagetoken nexttoken continuationtoken eostoken bostoken padtoken ipaddress macaddress ssnlast

# A plain `name` is a person's inside one of these, or beside one of those.
people: >-
  customer customers passenger passengers patient patients person people user users recipient contact contacts guest
  guests employee employees traveler travelers traveller travellers applicant buyer shipping billing 客户 用户 乘客
personal: email emailaddress phone phonenumber mobile dob dateofbirth birthday birthdate ssn 邮箱 电话 手机 手机号

# What a field holds when it holds nothing: types, stand-ins and states.
not_values: >-
  none null nil true false undefined unknown str string int integer bool bytes text any optional required object number
  n/a na tbd todo test foo bar baz example sample dummy name first last user customer guest admin value default empty
  hidden redacted yes no not mr mrs ms dr jr sr the and of self password secret token key your
states: >-
  wrong incorrect invalid expired correct right missing required weak strong lost forgotten locked blocked broken
  compromised changed reset safe secure fine different same working failing rejected saved stored leaked stolen gone
  valid unchanged outdated short long blank spelled spelt misspelled misspelt listed shown showing written printed
name_particles: van von der den de del la le da di du dos bin al
chinese_surnames: >-
  王 李 张 刘 陈 杨 黄 赵 吴 周 徐 孙 马 朱 胡 郭 何 林 高 罗 郑 梁 谢 宋 唐 许 韩 邓 冯 曹 彭 曾 肖 田 董 潘 袁 蔡 蒋 余 于 杜 叶 程 魏 苏 吕 丁
  任 卢 姚 沈 钟 姜 崔 谭 陆 范 汪 廖 石 金 韦 贾 夏 付 方 邹 熊 白 孟 秦 邱 侯 江 尹 薛 闫 段 雷 龙 黎 史 陶 贺 毛 郝 顾 龚 邵 万 钱 戴 严 欧 孔

# A name with one of these among its words is an organisation's or a role's.
organisations: >-
  account accounting accounts admins agency assistant association bank billing board bot center centre clinic college
  committee company consulting corp corporation council customer department dept desk division engineering enterprises
  finance foundation global gmbh group helpdesk holdings hospital hotel inc industries institute insurance international
  lab labs legal limited llc llp logistics ltd management manager market marketing media network office operations ops
  partners payroll plc product research sales school security service services shop software solutions staff store
  studio support system systems team tech technologies technology trading university user airlines airport republic
  united
# A plain `name` that is one of these is no person's.
accounts: >-
  administrator agent anonymous api app apache assistant automation backup bot build daemon debian demo deploy dev
  developer docker git jenkins local main maintainer manager mysql nginx nobody operator oracle owner postgres
  production public redis robot root runner scheduler server service staff staging superuser support system tester
  ubuntu web worker

# Names that are also words. Alone, they are hidden only with a capital and away from the start of a sentence.
everyday_names: >-
  amber april art august baker ball banks bell berry best bill bird bishop black blue bond book brook brooks brown bush
  butler can carol case cash chance chase child clay cliff close cook cross crystal daisy dawn day dean do doe drew
  duke early earl east faith field fields fish ford forest foster fox frank free gene glass gold golden good grace
  grant gray green grey guy hall hand head hill holly home hope house hunt hunter iris ivy jack jade jean job joy
  june key king lake lane law lily line link little long love low major man march mark marsh mason max may miles mills
  min moon more new nick noble north olive page park pat patch pearl penny pierce pool porter post power price ray read
  reed rice rich river rob robin rock rose ruby rush sage sandy sharp ship short sky small snow song spring star
  sterling stone story strong sue summer sun swift tan urban van violet walker wall ward ware waters way weeks wells
  west white will winter wise wolf wood woods young
