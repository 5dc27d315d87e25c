- id: training-baskets
  kind: default-filter
  targets: [pos_basket.op_mode, pos_basket, pos_line, pos_line.basket_id, pos_tender, pos_tender.basket_id]
  text:
    Baskets with op_mode 3 were rung up in training mode and are not real. Leave them, their lines and their tenders out of every figure.
    Modes 1 (online) and 2 (the till was offline) are both real trade.
  mentions: [op_mode, ["3", training]]
- id: voided-lines
  kind: default-filter
  targets: [pos_line.line_ind, pos_line]
  text:
    A till line with line_ind 'X' was voided before payment and keeps its quantity and amounts. Leave it out of anything sold or discounted.
    'S' (scanned) and 'K' (keyed by hand) were both sold.
  mentions: [line_ind, ["'X'", void]]
- id: weighed-grams
  kind: unit
  targets: [pos_line.qty, pos_line, rng_product.sold_by]
  text:
    pos_line.qty is in grams where the product's sold_by is 'W' (weighed), and a number of items where it is 'E'. When items are counted,
    a weighed line is one item.
  mentions: [[gram, "1000"], ["'W'", weighed, sold_by]]
- id: net-sales
  kind: term
  targets: [pos_line, pos_line.line_amt, pos_line.promo_amt, pos_line.vat_amt]
  term: Net sales
  text:
    Net sales are line_amt - promo_amt - vat_amt on pos_line, in pounds. line_amt is at shelf price, with VAT in it and before the promotion's
    discount.
  mentions: [promo_amt, vat_amt]
- id: till-lane-join
  kind: join
  targets: [pos_basket.till_id, pos_basket, org_till, org_till.lane, org_till.till_id]
  text:
    pos_basket.till_id is the lane number within the store, and not org_till.till_id, which is an asset number. Join on both pos_basket.store_no
    = org_till.store_no and pos_basket.till_id = org_till.lane.
  mentions: [lane, store_no]
- id: till-kinds
  kind: codes
  targets: [org_till.till_kind, org_till]
  text:
    till_kind is 'S' = staffed checkout, 'K' = staffed kiosk, 'A' = self-checkout or 'H' = pay point for handheld scanners. The self-service
    tills are 'A' and 'H'.
  mentions: ["'A'", "'H'", self]
- id: card-to-member
  kind: join
  targets: [pos_basket.card_no, pos_basket, loy_member, loy_member.member_no]
  text:
    A card_no is the prefix 634107, the member number padded to seven digits, and a check digit. Join baskets to members with CAST(substr(card_no,
    7, 7) AS INTEGER) = loy_member.member_no.
  mentions: [card_no, member_no, [substr, "634107", seven digits]]
- id: courtesy-card
  kind: sentinel
  targets: [pos_basket.card_no, pos_basket]
  text:
    "card_no '63410799999990' is the courtesy card that is kept at the tills for shoppers who have none. It belongs to no member, so treat
    it like NULL: no loyalty card was used."
  mentions: [["63410799999990", "9999999"]]
- id: points-direction
  kind: sign
  targets: [loy_points.points, loy_points, loy_points.entry_type]
  text:
    loy_points.points is always positive. 'SHOP' and 'BONUS' entries add to a member's balance, and 'VOUCHER' (spent) and 'SWEEP' (expired)
    entries take away from it.
  mentions: [[VOUCHER, SHOP], [SWEEP, BONUS], [subtract, take away, minus, negat, reduce, -points]]
- id: trading-calendar
  kind: calendar
  targets: [pos_basket, pos_basket.trade_dt, stk_writeoff, stk_writeoff.logged_dt, buy_order, buy_order.raised_dt]
  term: Trading year
  text:
    The trading year starts on the first Sunday of February and is named for the year in which it starts. Trading year 2024 is 2024-02-04
    to 2025-02-01, and 2025 starts on 2025-02-02. Trading weeks run Sunday to Saturday and are numbered from 1 at the start of that year.
  mentions: [[February, 02-04, 02-02]]
- id: drops-utc
  kind: time-zone
  targets: [web_drop.arrived_ts, web_drop, web_order.slot_start_ts, web_order.slot_end_ts]
  text:
    web_drop.arrived_ts comes from the vans in UTC. Delivery slots, and every time of day that the business talks about, are UK local time
    (Europe/London), which is one hour ahead of UTC in summer.
  mentions: [UTC, [London, local, BST, hour]]
- id: order-versions
  kind: current-row
  targets: [web_order, web_order.seq, web_order.order_no]
  text:
    web_order gains a row each time a shopper amends or cancels an order, and the earlier rows stay. The order as it stands (its slot, its
    fee and whether it is cancelled) is the row with the highest seq for the order_no.
  mentions: [seq, [highest, latest, max, last]]
- id: picking-store
  kind: look-alike
  targets: [web_order.site_no, web_order.store_no, web_order]
  text:
    The store that picks and delivers an online order, and is credited with it, is web_order.site_no, which joins to org_store.store_no. web_order.store_no
    is only the shopper's home store.
  mentions: [site_no]
- id: picked-in-full
  kind: null-meaning
  targets: [web_pick.picked_qty, web_pick]
  text:
    Pickers enter picked_qty only when they are short. NULL means that the line was picked in full, so the quantity picked is COALESCE(picked_qty,
    ordered_qty).
  mentions: [["NULL", COALESCE], [in full, ordered_qty]]
- id: order-cases
  kind: unit
  targets: [buy_order_line.order_qty, buy_order_line, rng_product.outer_size]
  text:
    buy_order_line.order_qty is in cases. Multiply by rng_product.outer_size for selling units (kilograms, for weighed products). line_cost
    is already the cost of the whole line.
  mentions: [outer_size]
- id: irish-suppliers
  kind: spelling
  targets: [buy_supplier.country, buy_supplier]
  text:
    "buy_supplier.country is typed by hand, and Ireland is stored in three ways: 'Ireland', 'EIRE' and 'ROI'. Every other country has
    one spelling: 'UK', 'France', 'Italy', 'Netherlands' and 'Spain'."
  mentions: [EIRE, ROI]
- id: stock-on-change
  kind: grain
  targets: [stk_balance, stk_balance.balance_dt, stk_balance.on_hand_qty]
  text:
    stk_balance has a row for a store and product only on days when its closing stock changed. The stock at the close of a day is on the latest
    row on or before that day, for each store and product.
  mentions: [[latest, most recent, last, max], [on or before, changed, <=]]
- id: writeoff-reasons
  kind: codes
  targets: [stk_writeoff.reason_cd, stk_writeoff]
  text: reason_cd is 11 = out of date, 14 = damaged, 17 = fridge or freezer failure, 22 = theft or 31 = donated to charity.
  mentions: ["22", [theft, stolen]]
- id: waste
  kind: term
  targets: [stk_writeoff, stk_writeoff.reason_cd, stk_writeoff.cost_amt]
  term: Waste
  text: Waste is the cost_amt of write-offs with reason_cd 11, 14 or 17, dated by logged_dt. Write-offs with reason_cd 22 or 31 are not waste.
  mentions: [["11", "22"], ["17", "31"]]
- id: old-footfall
  kind: deprecated
  targets: [org_footfall, org_door_count, org_footfall.visitors]
  text:
    org_footfall comes from the old beam counters, which are still loaded but also count staff and trolleys. Use org_door_count.people_in
    for footfall and visitor numbers, for all dates.
  mentions: [org_door_count]
- id: vegan-flag
  kind: json
  targets: [rng_product.attribs, rng_product]
  text:
    A product is vegan when the JSON in attribs has 'Y' at $.diet.pb (plant based). $.diet.v means vegetarian. Non-food products have no diet
    key.
  mentions: [diet, pb]
- id: own-label
  kind: term
  targets: [rng_product, rng_product.brand, v_range, v_range.brand]
  term: Own label
  text: Own-label products are those whose brand is 'Tolliver', 'Pennywise' or 'Fellside Farm'. Every other brand belongs to a supplier.
  mentions: [Tolliver, Pennywise, Fellside Farm]
- id: promo-end-exclusive
  kind: time-encoding
  targets: [mkt_promo.end_dt, mkt_promo]
  text:
    mkt_promo.end_dt is the first day back at the normal price. A promotion runs from start_dt up to but not including end_dt, so its last
    day is end_dt - 1.
  mentions: [end_dt, [exclusive, not including, day before, "- 1", first day, end_dt >, < end_dt]]
- id: stale-tender-types
  kind: stale
  targets: [pos_tender.tender_type]
  text: One of 'CARD', 'CASH' or 'VOUCHER'.
  truth: "'GIFTCARD' has been a fourth type since March 2025."
- id: stale-barcode-unique
  kind: stale
  targets: [rng_product.barcode]
  text: Unique.
  truth: Barcodes have been reused, so 8 of them are each on two products.
- id: stale-supplier-email
  kind: stale
  targets: [buy_supplier.contact_email]
  text: Never empty.
  truth: Five of the newest suppliers take orders through the portal, and have NULL.
- id: stale-tote-range
  kind: stale
  targets: [web_drop.tote_count]
  text: Between 1 and 6.
  truth: Since February 2025 a drop can have up to 9 totes.
- id: holds-store-formats
  kind: holds
  targets: [org_store.store_format]
  text: One of 'Superstore', 'Market' or 'Local'.
- id: holds-member-email-unique
  kind: holds
  targets: [loy_member.email]
  text: Unique.
- id: holds-plate-unique
  kind: holds
  targets: [web_van.reg_plate]
  text: Unique.
- id: holds-weekly-hours
  kind: holds
  targets: [org_colleague.weekly_hours]
  text: Between 12 and 40.
- id: holds-line-sku
  kind: holds
  targets: [pos_line.sku]
  text: Always matches a row in rng_product.
- id: holds-promo-funding
  kind: holds
  targets: [mkt_promo.funded_by]
  text: One of 'Supplier' or 'Retailer'.
- id: holds-colleague-surname
  kind: holds
  targets: [org_colleague.surname]
  text: Never empty.
- id: holds-devices
  kind: holds
  targets: [web_order.device]
  text: One of 'App', 'Desktop' or 'Tablet'.
