- id: move-types
  kind: codes
  targets: [erp_stock_move.move_type, erp_stock_move]
  text:
    move_type 110 is a receipt from a supplier, 240 an issue to production, 520 a write-off of expired stock, 530 a write-off of damaged stock,
    540 a donation to the food bank and 810 a stock count correction.
  mentions: ["520", "530", [expired, expiry]]
- id: move-direction
  kind: sign
  targets: [erp_stock_move.qty, erp_stock_move.dc_ind, erp_stock_move]
  text: erp_stock_move.qty is always positive. dc_ind 'S' adds to stock and 'H' takes from it, so a net change counts the 'H' rows as negative.
  mentions: [dc_ind, ["'H'", "'S'"]]
- id: balance-rollup
  kind: grain
  targets: [erp_stock_balance, erp_stock_balance.plant_id, erp_stock_balance.on_hand_qty]
  text:
    For each month and item, erp_stock_balance has a row per plant and also a company total under plant_id '1000'. Use either the total or
    the plants, since summing both doubles the stock.
  mentions: ["1000"]
- id: batch-order-link
  kind: join
  targets: [mes_batch.job_ref, mes_batch, erp_prod_order.order_no, erp_prod_order]
  text:
    mes_batch.job_ref is 'WO', the production order number without its leading zeros, a dash and the batch's sequence. Join to erp_prod_order
    by casting the part between 'WO' and the dash, and order_no, to integers. It is the only way from a batch to its product.
  mentions: [job_ref, order_no]
- id: po-per-plant
  kind: join
  targets:
    [
      erp_po_header,
      erp_po_line,
      erp_goods_receipt,
      erp_po_header.po_no,
      erp_po_line.po_no,
      erp_goods_receipt.po_no,
      erp_goods_receipt.recv_site,
    ]
  text:
    Each plant numbers its own purchase orders, so po_no repeats across plants. Headers and lines join on plant_id and po_no. Receipts join
    on recv_site = plant_id and po_no, and on line_no too for lines.
  mentions: [po_no, [plant_id, recv_site]]
- id: ship-to-partner
  kind: join
  targets: [erp_shipment.ship_to, erp_shipment, erp_customer.partner_no, erp_customer]
  text: erp_shipment.ship_to joins to erp_customer.partner_no. It does not join to cust_no, although the two number ranges overlap.
  mentions: [ship_to, partner_no]
- id: recipe-in-force
  kind: current-row
  targets: [erp_recipe, erp_recipe.version, erp_recipe.stage]
  text:
    The recipe in force for a product is its highest version with stage 'PRD'. Older versions stay 'PRD', and higher ones at 'LAB' or 'PLT'
    are still in development.
  mentions: [PRD, version]
- id: recipe-basis
  kind: unit
  targets: [erp_recipe_line.qty, erp_recipe_line]
  text: erp_recipe_line.qty is the kilograms needed for 50 cases of the product. Divide by 50 for one case.
  mentions: ["50"]
- id: price-per-hundred
  kind: unit
  targets: [erp_po_line.net_price, erp_po_line]
  text: erp_po_line.net_price is the price of 100 base units (100 kg or 100 pieces). A line's value is order_qty * net_price / 100.
  mentions: [["100", hundred]]
- id: struck-po-lines
  kind: default-filter
  targets: [erp_po_line, erp_po_line.line_ind]
  text:
    Purchase order lines with line_ind 'LK' were deleted by the buyer and are left out of every purchasing figure. Lines with 'EX' (expedited)
    or NULL count.
  mentions: [LK]
- id: sales-doc-types
  kind: default-filter
  targets: [erp_shipment, erp_shipment.doc_type]
  text:
    Only shipments with doc_type 'ZN' (normal) or 'ZR' (rush) are sales. 'ZF' (free goods) and 'ZK' (consignment stock) carry prices but are
    left out of sales figures.
  mentions: [[ZN, ZF], [ZR, ZK]]
- id: shipped-in-full
  kind: null-meaning
  targets: [erp_shipment_line.shipped_cases, erp_shipment_line]
  text:
    shipped_cases is filled in only when a line ships short. NULL means that it shipped in full, so the cases shipped are COALESCE(shipped_cases,
    ordered_cases).
  mentions: [ordered_cases, ["null", coalesce]]
- id: stop-clock
  kind: time
  targets: [mes_downtime.start_ts, mes_downtime, v_line_stops.start_ts]
  text: start_ts is milliseconds since 1970 in UTC. The plants are six hours behind UTC all year, and stops are reported in plant time.
  mentions: [[millisecond, epoch_ms], [6 hour, six hour, UTC-6, Regina]]
- id: julian-due-date
  kind: time
  targets: [erp_prod_order.due_dt, erp_prod_order]
  text: "due_dt is a Julian date, CYYDDD: the years since 1900 times 1000, plus the day of the year. 125032 is 2025-02-01."
  mentions: [[julian, CYYDDD, day of the year, day of year]]
- id: production-day
  kind: calendar
  targets: [mes_batch.started_at, mes_batch, v_batch_log.started_at]
  text:
    The production day runs from 06:00 to 06:00. A batch belongs to the day on which it started, and one started before 06:00 belongs to the
    day before. All daily, weekly and monthly batch figures go by it.
  mentions: [["06:00", 6 hour, six hour, 6 am, "6:00"]]
- id: good-cases
  kind: look-alike
  targets: [mes_batch.pal_cases, mes_batch.output_cases, mes_batch, v_batch_log.output_cases]
  text:
    Cases produced are pal_cases, counted at the palletiser. output_cases is the filler's counter, which includes packs rejected further down
    the line.
  mentions: [pal_cases]
- id: retests
  kind: grain
  targets: [mes_qc_check, mes_qc_check.seq, mes_qc_check.result]
  text:
    A failed test is repeated, and each attempt is a row of mes_qc_check. Whether a batch passed or failed a test is decided by the row with
    the highest seq for that batch and test_name.
  mentions: [seq, [highest, latest, last, max]]
- id: probe-fault
  kind: sentinel
  targets: [mes_qc_check.reading, mes_qc_check]
  text: A reading of 99.99 means that the instrument gave no value. Leave it out of averages, maximums and other statistics on readings.
  mentions: ["99.99"]
- id: old-hold-table
  kind: deprecated
  targets: [mes_quality_hold, erp_quality_notice]
  text:
    mes_quality_hold stopped being updated on 2025-10-06. Quality holds, with all their history, are in erp_quality_notice, where closed_on
    is the release.
  mentions: [erp_quality_notice]
- id: core-temperature
  kind: json
  targets: [mes_batch.plc_data, mes_batch]
  text:
    The temperature that the product reached in cooking is $.pv.t2 in plc_data, in Celsius. $.temp is the set point, t1 the steam jacket and
    t3 the filler bowl.
  mentions: [t2]
- id: french-allergens
  kind: spelling
  targets: [erp_item.allergens, erp_item]
  text:
    "Allergens are stored in French capitals, separated by semicolons: LAIT (milk), OEUF (egg), BLE (wheat), SOJA (soy), MOUTARDE (mustard)
    and SESAME."
  mentions: [[LAIT, OEUF]]
- id: lost-time
  kind: term
  targets: [mes_downtime, mes_downtime.duration_min, mes_stop_reason, mes_stop_reason.reason_group, v_line_stops]
  term: Lost time
  text: Lost time is the duration of stops of 10 minutes or more whose reason_group is neither 'Sanitation' nor 'Changeover'.
  mentions: [["10", ten minutes, "> 9"], [Sanitation, Equipment]]
- id: clean-run
  kind: term
  targets: [mes_batch, mes_batch.rework_kg, mes_qc_check]
  term: Clean run
  text: A clean run is a batch with rework_kg = 0 and no failed row in mes_qc_check, even one that later passed on a retest. Holds do not matter.
  mentions: [rework_kg, fail]
- id: stale-pay-terms
  kind: stale
  targets: [erp_supplier.pay_terms]
  text: One of 'NET15', 'NET30' or 'NET60'.
  truth: Two suppliers are on 'NET90'.
- id: stale-lot-unique
  kind: stale
  targets: [mes_batch.lot_code]
  text: Unique.
  truth: Since November 2025, consecutive batches of an order sometimes share a lot code.
- id: stale-crew-range
  kind: stale
  targets: [mes_batch.crew_size]
  text: Between 3 and 8.
  truth: Canning 1 has run with up to 10 people since January 2026.
- id: stale-carrier-match
  kind: stale
  targets: [erp_shipment.carrier_id]
  text: Always matches a row in erp_carrier.
  truth: Some shipments in 2026 have carrier_id 9, which is not in erp_carrier.
- id: holds-segments
  kind: holds
  targets: [erp_customer.segment]
  text: One of 'Grocery', 'Foodservice' or 'Wholesale'.
- id: holds-customer-email
  kind: holds
  targets: [erp_customer.ap_email]
  text: Never empty.
- id: holds-item-name
  kind: holds
  targets: [erp_item.item_name]
  text: Unique.
- id: holds-item-classes
  kind: holds
  targets: [erp_item.item_class]
  text: One of 'finished', 'ingredient' or 'packaging'.
- id: holds-po-supplier
  kind: holds
  targets: [erp_po_header.supplier_no]
  text: Always matches a row in erp_supplier.
- id: holds-order-unique
  kind: holds
  targets: [erp_prod_order.order_no]
  text: Unique.
- id: holds-stop-range
  kind: holds
  targets: [mes_downtime.duration_min]
  text: Between 1 and 120.
- id: holds-pack-formats
  kind: holds
  targets: [mes_line.pack_format]
  text: One of 'can', 'jar', 'bottle' or 'tub'.
- id: holds-test-names
  kind: holds
  targets: [mes_qc_check.test_name]
  text: One of 'pH', 'Brix' or 'Salt'.
