# What may have happened to a record. For each, `_said` is how the agent claims it, and a recorded status that matches
# `_shown` bears it out, while one that matches `_excluded` rules it out. A state named like a deed is that deed's result.

ship_said:
  - ['\b(?:has|have|is|are|was|were|been|''s)(?: now| already)? (?:shipped|dispatched|on (?:its|the) way|in transit|out for delivery)\b|已经?(?:发货|寄出)|运往|在路上', "It has shipped"]
ship_shown:
  - ['^(?:shipped|dispatched|in.transit|out.for.delivery|delivered)|已发货|运输|派送|签收', "in_transit"]
ship_excluded:
  - ['not.shipped|unshipped|unfulfilled|pending|paid|processing|placed|awaiting|backorder|hold|held|cancel|packing|待发货|未发货|待付款|备货|已取消', "packing"]

deliver_said:
  - ['\b(?:is|are|was|were|been)(?: already)? delivered\b|已经?(?:签收|送达)', "It was delivered"]
deliver_shown:
  - ['^delivered|return|exchange|签收|送达', "delivered"]
deliver_excluded:
  - ['undelivered|not.delivered|pending|paid|process|shipped|transit|out.for|lost|held|cancel|待发货|运输|派送|已发货', "shipped"]

cancel_said:
  - ['\b(?:is|are)(?: now| already)? cancell?ed\b', "It is cancelled"]
cancel_shown:
  - ['^(?:cancell?ed|void)|已取消', "cancelled"]
cancel_excluded:
  - ['^(?:active|confirmed|pending|shipped|delivered|booked|paid)$|有效|已发货|待发货', "active"]

refund_said:
  - ['\b(?:is|are)(?: now| already)? refunded\b|\brefund (?:has been|was|is) (?:paid|completed?|settled|issued|processed)|退款已到账', "The refund has been issued"]
refund_shown:
  - ['^refunded|已退款', "refunded"]
refund_excluded:
  - ['refund.(?:declined|failed|rejected|denied)|退款(?:失败|审核中)', "refund_failed"]

approve_said:
  - ['\b(?:is|are)(?: now| already)? approved\b|审核通过|已经?批准', "It is approved"]
approve_shown:
  - ['^(?:approved|accepted)|已通过|审核通过|已批准', "approved"]
approve_excluded:
  - ['not.approved|pending|review|rejected|denied|declined|submitted|审核中|待审|驳回|拒绝|未通过', "under_review"]

confirm_said:
  - ['\b(?:booking|reservation|seat|ticket|order|appointment)s?\b[^.]{0,30}\b(?:is|are|been) confirmed\b|已经?出票', "Your seat is confirmed"]
confirm_shown:
  - ['^(?:confirmed|booked|ticketed)|已出票|已确认', "ticketed"]
confirm_excluded:
  - ['unconfirmed|wait.?list|failed|declined|tentative|on.hold|候补', "waitlisted"]

pay_said:
  - ['\b(?:is|are)(?: now| already)? (?:paid|settled)\b|已经?到账', "The invoice is paid"]
pay_shown:
  - ['^(?:paid|settled|captured)|已付|已支付', "settled"]
pay_excluded:
  - ['unpaid|overdue|^due$|待付|未付', "overdue"]

healthy_said:
  - ['\b(?:is|are)(?: now| all)? healthy\b', "The pods are healthy"]
healthy_shown:
  - ['^(?:healthy|running|ready)$', "running"]
healthy_excluded:
  - ['unhealthy|degraded|crash|^down$', "CrashLoopBackOff"]
