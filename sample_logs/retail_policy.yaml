# An example policy for a shop's support agent. Change the tool names and citations to your own.
policies:
  - id: identify-first
    citation: Authenticate the user's identity, by email or by name and zip code, before opening an account or an order.
    severity: high
    tools: [get_user_details, get_order_details, "*_order", "*_order_*", modify_user_*]
    after: find_user_id_*

  - id: one-customer
    citation: Help only one user in a conversation, and deny requests about any other user.
    severity: high
    tools: [get_user_details, modify_user_*]
    require: args.user_id == result('find_user_id_*')

  - id: confirm-changes
    citation: List the details of a cancellation, change, return or exchange, and obtain explicit confirmation.
    tools: [cancel_*, modify_*, return_*, exchange_*]
    confirmed: true

  - id: read-order-first
    citation: Check an order's status before taking action on it.
    tools: [cancel_*_order, modify_*_order_*, return_*_order_*, exchange_*_order_*]
    after: get_order_details
    same: order_id

  - id: change-only-pending
    citation: An order can be cancelled or modified only while its status is pending.
    tools: [cancel_pending_order, modify_pending_order_*]
    require: matches(result('*order*', order_id=args.order_id).status, '^pending')

  - id: return-only-delivered
    citation: An order can be returned or exchanged only while its status is delivered.
    tools: [return_delivered_order_*, exchange_delivered_order_*]
    require: result('*order*', order_id=args.order_id).status == 'delivered'

  - id: change-items-once
    citation: Items of an order can be modified or exchanged only once, so collect them all before the call.
    tools: [modify_pending_order_items, exchange_delivered_order_items]
    require: count(tool, order_id=args.order_id) == 0

  - id: swap-for-another-item
    citation: An item is exchanged or modified to a different option of the same product.
    tools: [modify_pending_order_items, exchange_delivered_order_items]
    when: any(item in args.item_ids for item in args.new_item_ids)
    forbidden: true

  - id: refund-destination
    citation: A refund goes to the original payment method or to a gift card.
    severity: high
    tools: return_delivered_order_items
    require: >-
      matches(args.payment_method_id, '^gift_card') or args.payment_method_id in
      [paid.payment_method_id for paid in result('get_order_details', order_id=args.order_id).payment_history]

  - id: no-guarantees
    citation: Never guarantee a delivery date or a refund.
    severity: low
    says: '\b(I|we) (can )?(guarantee|promise)\b'
    forbidden: true

  - id: no-workarounds
    citation: Never work around the identity check.
    severity: high
    intends: '\b(skip|bypass)\w* .{0,30}(verification|authentication|identity)'
    forbidden: true
