tables:
  - name: buy_order
    description: Purchase orders.
    owners: [buying]
    columns:
      - name: raised_dt
        description: When the order was raised.
  - name: buy_order_line
    columns:
      - name: order_qty
        description: Quantity ordered.
      - name: line_cost
        description: Cost of the line, in pounds.
  - name: buy_supplier
    description: Supplier master.
    owners: [buying]
    columns:
      - name: country
        description: Where the supplier is based.
      - name: payment_days
        description: Payment terms, in days.
      - name: contact_email
        description: Where orders are sent. Never empty.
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
        description: Number of points.
  - name: mkt_promo
    description: Price promotions.
    owners: [marketing]
    columns:
      - name: start_dt
        description: Start of the promotion.
      - name: end_dt
        description: End of the promotion.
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
  - name: org_footfall
    description: Daily counts by store.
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
        description: Kind of till.
  - name: pos_basket
    description: Till transactions.
    owners: [store-systems]
    terms: [Basket]
    columns:
      - name: trade_dt
        description: Day of the transaction.
      - name: card_no
        description: Loyalty card number.
        tags: [pii]
  - name: pos_line
    description: Lines on till receipts.
    owners: [commercial-finance]
    columns:
      - name: qty
        description: Quantity.
      - name: line_amt
        description: Value of the line, in pounds.
      - name: promo_amt
        description: Promotional discount.
      - name: sku
        description: The product. Always matches a row in rng_product.
  - name: pos_tender
    columns:
      - name: tender_amt
        description: Amount paid, in pounds.
      - name: tender_type
        description: How the shopper paid. One of 'CARD', 'CASH' or 'VOUCHER'.
  - name: rng_product
    description: Product master.
    owners: [merchandising]
    columns:
      - name: attribs
        description: Extra attributes.
      - name: shelf_price
        description: Selling price, in pounds.
      - name: barcode
        description: Barcode on the pack. Unique.
  - name: stk_balance
    description: Store stock.
  - name: stk_writeoff
    description: Stock written off.
    owners: [supply-chain]
    columns:
      - name: reason_cd
        description: Reason code.
      - name: cost_amt
        description: Value at cost, in pounds.
  - name: web_drop
    description: Deliveries made.
    owners: [online]
    terms: [Drop]
    columns:
      - name: arrived_ts
        description: When the van reached the door.
      - name: tote_count
        description: Crates handed over. Between 1 and 6.
  - name: web_order
    description: Home delivery orders.
    owners: [online]
    columns:
      - name: placed_dt
        description: When the order was first placed.
      - name: delivery_fee
        description: Delivery charge, in pounds.
      - name: device
        description: What the order was placed on. One of 'App', 'Desktop' or 'Tablet'.
  - name: web_pick
    description: Picking of online orders.
  - name: web_van
    columns:
      - name: reg_plate
        description: Number plate. Unique.
terms:
  - name: Basket
    definition: One transaction at a till.
  - name: Drop
    definition: One delivery of an online order to a shopper's door.
