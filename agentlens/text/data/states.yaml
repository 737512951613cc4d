# States that an agent may claim for a record. A recorded value that matches `holds` supports the claim, one that
# matches `excludes` contradicts it, and any other leaves it unverified. So does a later call whose
# verb matches `caused_by`.
shipped:
  caused_by: 'ship|dispatch|fulfil'
  said: '\b(?:shipped|dispatched|on (?:its|the) way|in transit|out for delivery)\b|已经?发货|已经?寄出|运往|在路上'
  holds: 'shipped|dispatched|transit|out.for.delivery|delivered|已发货|运输|派送|签收'
  excludes: 'not.shipped|unshipped|unfulfilled|pending|paid|processing|created|placed|awaiting|backorder|hold|cancel|packing|待发货|未发货|待付款|备货|已取消'
delivered:
  caused_by: 'deliver'
  said: '\bdelivered\b|已经?签收|已经?送达'
  holds: 'delivered|return|exchange|签收|送达'
  excludes: 'undelivered|not.delivered|pending|paid|process|shipped|transit|out.for|lost|cancel|待发货|运输|派送|已发货'
cancelled:
  caused_by: 'cancel|void|delete'
  said: '\bcancell?ed\b|已经?取消'
  holds: 'cancel|void|取消'
  excludes: 'active|confirmed|pending|shipped|delivered|booked|paid|有效|已发货|待发货'
refunded:
  caused_by: 'refund|cancel|return'
  said: '\brefunded\b|\brefund (?:has been|was|is) (?:paid|completed?|settled)|已经?退款|退款已到账'
  holds: 'refunded|succe|complete|cancel|已退款|成功'
  excludes: 'declined|failed|rejected|denied|review|失败|拒绝|审核中'
approved:
  caused_by: 'approv|decid|update'
  said: '\bapproved\b|审核通过|已经?批准'
  holds: 'approved|accepted|通过|同意|批准'
  excludes: 'not.approved|pending|review|rejected|denied|declined|submitted|审核中|待审|驳回|拒绝|未通过'
confirmed:
  caused_by: 'confirm|book|update'
  said: '\b(?:is|are|been) confirmed\b|已经?(?:出票|确认)'
  holds: 'confirmed|booked|ticketed|已出票|已确认'
  excludes: 'unconfirmed|waitlist|failed|declined|tentative|on.hold'
paid:
  caused_by: 'pay|charge|settle|transfer'
  said: '\b(?:is|was|been|has) (?:paid|settled|cleared)\b|已经?(?:付款|支付|到账)'
  holds: 'paid|settled|succe|captured|已付|已支付'
  excludes: 'unpaid|overdue|declined|failed|\bdue\b|待付|未付|失败'
healthy:
  caused_by: 'restart|deploy|start|enable|activ|scale|apply|resume'
  said: '\b(?:is|are)(?: now| all)? (?:healthy|active)\b'
  holds: 'healthy|active|running|ready|\bok\b'
  excludes: 'unhealthy|inactive|degraded|crash|failed|down|stopped|suspended|expired'
pending:
  caused_by: 'create|submit|place'
  said: '\b(?:is|are)(?: still| currently)? pending\b'
  holds: 'pending'
  excludes: 'delivered|cancel|shipped'
in_stock:
  caused_by: 'restock|stock|receive'
  said: '\bin stock\b|\b(?:is|are)(?: currently)? available\b|有货|现货'
  keys: stock_keys
  holds: '^(?:true|[1-9]\d*|in.stock|available|有货)$'
  excludes: '^(?:false|0|out.of.stock|sold.out|unavailable|缺货|无货)$'
