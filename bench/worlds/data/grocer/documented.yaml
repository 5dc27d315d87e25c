tables:
  - name: buy_order
    description: Purchase orders.
    owners: [buying]
    terms: [Trading year]
    columns:
      - name: raised_dt
        description: When the order was raised.
  - name: buy_order_line
    columns:
      - name: order_qty
        description:
          Quantity ordered. buy_order_line.order_qty is in cases. Multiply by rng_product.outer_size for selling units (kilograms,
          for weighed products). line_cost is already the cost of the whole line.
      - name: line_cost
        description: Cost of the line, in pounds.
  - name: buy_supplier
    description: Supplier master.
    owners: [buying]
    columns:
      - name: country
        description:
          "Where the supplier is based. buy_supplier.country is typed by hand, and Ireland is stored in three ways: 'Ireland', 'EIRE'
          and 'ROI'. Every other country has one spelling: 'UK', 'France', 'Italy', 'Netherlands' and 'Spain'."
      - name: payment_days
        description: Payment terms, in days.
      - name: contact_email
        description: Where orders are sent. NULL for suppliers who take orders through the portal.
  - name: loy_member
    description: Loyalty scheme members.
    owners: [marketing]
    columns:
      - name: email
        description: Email address. Unique.
        tags: [pii]
      - name: forename
        tags: [pii]
      - name: surname
        tags: [pii]
  - name: loy_points
    columns:
      - name: points
        description:
          Number of points. loy_points.points is always positive. 'SHOP' and 'BONUS' entries add to a member's balance, and 'VOUCHER'
          (spent) and 'SWEEP' (expired) entries take away from it.
  - name: mkt_promo
    description: Price promotions.
    owners: [marketing]
    columns:
      - name: start_dt
        description: Start of the promotion.
      - name: end_dt
        description:
          End of the promotion. mkt_promo.end_dt is the first day back at the normal price. A promotion runs from start_dt up to but
          not including end_dt, so its last day is end_dt - 1.
      - name: funded_by
        description: Who pays for the discount. One of 'Supplier' or 'Retailer'.
  - name: org_colleague
    description: Store colleagues.
    owners: [people]
    columns:
      - name: left_dt
        description: Leaving date.
      - name: weekly_hours
        description: Contracted hours a week. Between 12 and 40.
      - name: surname
        description: Family name. Never empty.
        tags: [pii]
      - name: forename
        tags: [pii]
  - name: org_door_count
    description:
      org_footfall comes from the old beam counters, which are still loaded but also count staff and trolleys. Use org_door_count.people_in
      for footfall and visitor numbers, for all dates.
  - name: org_footfall
    description:
      Daily counts by store. org_footfall comes from the old beam counters, which are still loaded but also count staff and trolleys.
      Use org_door_count.people_in for footfall and visitor numbers, for all dates.
  - name: org_store
    description: Our shops.
    owners: [retail-operations]
    columns:
      - name: store_name
        description: Name of the store.
      - name: store_format
        description: Size of shop. One of 'Superstore', 'Market' or 'Local'.
  - name: org_till
    description: Till estate.
    owners: [store-systems]
    columns:
      - name: till_kind
        description:
          Kind of till. till_kind is 'S' = staffed checkout, 'K' = staffed kiosk, 'A' = self-checkout or 'H' = pay point for handheld
          scanners. The self-service tills are 'A' and 'H'.
      - name: lane
        description:
          pos_basket.till_id is the lane number within the store, and not org_till.till_id, which is an asset number. Join on both
          pos_basket.store_no = org_till.store_no and pos_basket.till_id = org_till.lane.
  - name: pos_basket
    description: Till transactions.
    owners: [store-systems]
    terms: [Basket, Trading year]
    columns:
      - name: trade_dt
        description: Day of the transaction.
      - name: card_no
        description:
          "Loyalty card number. A card_no is the prefix 634107, the member number padded to seven digits, and a check digit. Join baskets
          to members with CAST(substr(card_no, 7, 7) AS INTEGER) = loy_member.member_no. card_no '63410799999990' is the courtesy card that
          is kept at the tills for shoppers who have none. It belongs to no member, so treat it like NULL: no loyalty card was used."
        tags: [pii]
      - name: op_mode
        description:
          Baskets with op_mode 3 were rung up in training mode and are not real. Leave them, their lines and their tenders out of every
          figure. Modes 1 (online) and 2 (the till was offline) are both real trade.
      - name: till_id
        description:
          pos_basket.till_id is the lane number within the store, and not org_till.till_id, which is an asset number. Join on both
          pos_basket.store_no = org_till.store_no and pos_basket.till_id = org_till.lane.
  - name: pos_line
    description: Lines on till receipts.
    owners: [commercial-finance]
    terms: [Net sales]
    columns:
      - name: qty
        description:
          Quantity. pos_line.qty is in grams where the product's sold_by is 'W' (weighed), and a number of items where it is 'E'. When
          items are counted, a weighed line is one item.
      - name: line_amt
        description: Value of the line, in pounds.
      - name: promo_amt
        description: Promotional discount.
      - name: sku
        description: The product. Always matches a row in rng_product.
      - name: line_ind
        description:
          A till line with line_ind 'X' was voided before payment and keeps its quantity and amounts. Leave it out of anything sold
          or discounted. 'S' (scanned) and 'K' (keyed by hand) were both sold.
  - name: pos_tender
    columns:
      - name: tender_amt
        description: Amount paid, in pounds.
      - name: tender_type
        description: How the shopper paid. One of 'CARD', 'CASH', 'VOUCHER' or 'GIFTCARD'.
  - name: rng_product
    description: Product master.
    owners: [merchandising]
    terms: [Own label]
    columns:
      - name: attribs
        description:
          Extra attributes. A product is vegan when the JSON in attribs has 'Y' at $.diet.pb (plant based). $.diet.v means vegetarian.
          Non-food products have no diet key.
      - name: shelf_price
        description: Selling price, in pounds.
      - name: barcode
        description: Barcode on the pack. The same barcode can be on more than one product.
      - name: sold_by
        description:
          pos_line.qty is in grams where the product's sold_by is 'W' (weighed), and a number of items where it is 'E'. When items
          are counted, a weighed line is one item.
      - name: outer_size
        description:
          buy_order_line.order_qty is in cases. Multiply by rng_product.outer_size for selling units (kilograms, for weighed products).
          line_cost is already the cost of the whole line.
  - name: stk_balance
    description:
      Store stock. stk_balance has a row for a store and product only on days when its closing stock changed. The stock at the close
      of a day is on the latest row on or before that day, for each store and product.
  - name: stk_writeoff
    description: Stock written off.
    owners: [supply-chain]
    terms: [Trading year, Waste]
    columns:
      - name: reason_cd
        description: Reason code. reason_cd is 11 = out of date, 14 = damaged, 17 = fridge or freezer failure, 22 = theft or 31 = donated to charity.
      - name: cost_amt
        description: Value at cost, in pounds.
  - name: v_range
    terms: [Own label]
  - name: web_drop
    description: Deliveries made.
    owners: [online]
    terms: [Drop]
    columns:
      - name: arrived_ts
        description:
          When the van reached the door. web_drop.arrived_ts comes from the vans in UTC. Delivery slots, and every time of day that
          the business talks about, are UK local time (Europe/London), which is one hour ahead of UTC in summer.
      - name: tote_count
        description: Crates handed over. Between 1 and 9.
  - name: web_order
    description:
      Home delivery orders. web_order gains a row each time a shopper amends or cancels an order, and the earlier rows stay. The order
      as it stands (its slot, its fee and whether it is cancelled) is the row with the highest seq for the order_no.
    owners: [online]
    columns:
      - name: placed_dt
        description: When the order was first placed.
      - name: delivery_fee
        description: Delivery charge, in pounds.
      - name: device
        description: What the order was placed on. One of 'App', 'Desktop' or 'Tablet'.
      - name: site_no
        description:
          The store that picks and delivers an online order, and is credited with it, is web_order.site_no, which joins to org_store.store_no.
          web_order.store_no is only the shopper's home store.
      - name: store_no
        description:
          The store that picks and delivers an online order, and is credited with it, is web_order.site_no, which joins to org_store.store_no.
          web_order.store_no is only the shopper's home store.
  - name: web_pick
    description: Picking of online orders.
    columns:
      - name: picked_qty
        description:
          Pickers enter picked_qty only when they are short. NULL means that the line was picked in full, so the quantity picked is
          COALESCE(picked_qty, ordered_qty).
  - name: web_van
    columns:
      - name: reg_plate
        description: Number plate. Unique.
terms:
  - name: Basket
    definition: One transaction at a till.
  - name: Drop
    definition: One delivery of an online order to a shopper's door.
  - name: Net sales
    definition:
      Net sales are line_amt - promo_amt - vat_amt on pos_line, in pounds. line_amt is at shelf price, with VAT in it and before the
      promotion's discount.
  - name: Trading year
    definition:
      The trading year starts on the first Sunday of February and is named for the year in which it starts. Trading year 2024 is 2024-02-04
      to 2025-02-01, and 2025 starts on 2025-02-02. Trading weeks run Sunday to Saturday and are numbered from 1 at the start of that year.
  - name: Waste
    definition:
      Waste is the cost_amt of write-offs with reason_cd 11, 14 or 17, dated by logged_dt. Write-offs with reason_cd 22 or 31 are not
      waste.
  - name: Own label
    definition: Own-label products are those whose brand is 'Tolliver', 'Pennywise' or 'Fellside Farm'. Every other brand belongs to a supplier.
