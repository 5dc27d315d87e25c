tables:
  - name: erp_carrier
    description: Trucking firms.
    owners: [logistics]
  - name: erp_customer
    description: Customer master.
    owners: [sales-ops]
    columns:
      - name: cust_no
        description: Customer number.
      - name: segment
        description: One of 'Grocery', 'Foodservice' or 'Wholesale'.
      - name: ap_email
        description: Accounts payable contact. Never empty.
        tags: [pii]
  - name: erp_goods_receipt
    description: Deliveries received against purchase orders.
    owners: [purchasing]
    columns:
      - name: received_qty
        description: Quantity in the item's base unit.
      - name: recv_site
        description: The plant_id of the order. Always match it along with po_no (and line_no, for erp_po_line).
  - name: erp_item
    description: Item master.
    owners: [master-data]
    columns:
      - name: item_name
        description: Unique.
      - name: item_class
        description: One of 'finished', 'ingredient' or 'packaging'.
      - name: family
        description: Product group, such as Soups, Sauces, Dressings or Dips.
      - name: base_uom
        description: "Stock unit: case for finished goods, kg for ingredients, each for packaging."
      - name: allergens
        description:
          Declared allergens. Taken from the French side of the label, as a list like 'BLE;LAIT'. Milk is LAIT, egg OEUF, wheat BLE,
          soy SOJA, mustard MOUTARDE, sesame SESAME. NULL if none.
  - name: erp_plant
    description: Our factories.
    owners: [master-data]
    columns:
      - name: plant_name
        description: "Named for the city: Regina, Saskatoon, Moose Jaw."
  - name: erp_po_header
    description: Purchase orders.
    owners: [purchasing]
    columns:
      - name: po_no
        description: Purchase order number. Every plant runs the same number range, so an order is plant_id plus po_no. Use both to join to erp_po_line.
      - name: supplier_no
        description: Always matches a row in erp_supplier.
  - name: erp_po_line
    description: Purchase order lines.
    owners: [purchasing]
    columns:
      - name: order_qty
        description: Quantity in the item's base unit.
      - name: net_price
        description: "Agreed price in Canadian dollars. Quoted per hundred kg or per hundred pieces: line value = order_qty * net_price / 100."
      - name: line_ind
        description:
          "'LK' means the buyer deleted the line; never count those in quantities, prices or spend. 'EX' only means expedited.
          Ordinary lines are NULL, so take care not to filter them out."
  - name: erp_prod_order
    description: Production orders.
    owners: [planning]
    columns:
      - name: order_no
        description: Order number. Unique.
      - name: due_dt
        description:
          Due date. In the ERP's Julian format, CYYDDD. Years since 1900 come first and the last three digits are the day of the year,
          so 126001 is 1 January 2026.
  - name: erp_quality_notice
    description:
      The register of quality holds, one row each, including those carried over from mes_quality_hold. raised_on is the day of the
      hold, and closed_on the day of release (NULL while still held).
    owners: [quality]
  - name: erp_recipe
    description:
      Recipe headers. The plants make each product to its top version among those at stage 'PRD'. Retired versions keep that stage.
      'LAB' and 'PLT' (pilot) versions are not approved yet.
    owners: [product-development]
    columns:
      - name: item_no
        description: The product that the recipe makes.
      - name: version
        description: Version number.
  - name: erp_recipe_line
    description: Ingredients of each recipe.
    owners: [product-development]
    columns:
      - name: component_no
        description: The ingredient's item number.
      - name: qty
        description: Quantity in kg. Recipes are written for 50 cases of finished product, so kg per case is qty / 50.
  - name: erp_shipment
    description: Outbound shipments.
    owners: [logistics]
    columns:
      - name: ship_to
        description: Receiving customer. Look it up in erp_customer.partner_no. Matching on cust_no also finds a row, but the wrong customer.
      - name: carrier_id
        description: Refers to erp_carrier, except for 9, a spot hire used in 2026 that has no row there.
      - name: freight_cost
        description: Freight in Canadian dollars.
      - name: doc_type
        description:
          "Anything reported as sold is 'ZN' (normal) plus 'ZR' (rush). 'ZF' is free goods and 'ZK' tops up consignment stock:
          they leave on a truck and show a price, but are not sales."
  - name: erp_shipment_line
    description: Products on each shipment.
    owners: [logistics]
    columns:
      - name: shipped_cases
        description: Cases shipped. The dock keys this only for a short shipment. When it is NULL, all of ordered_cases went out.
      - name: case_price
        description: Price of one case in Canadian dollars.
  - name: erp_stock_balance
    description:
      "Month-end stock of ingredients. The extract includes its own subtotals: plant_id '1000' is no plant but the three plants added
      up, for each item and month. Take '1000' alone or leave it out."
    owners: [finance]
    columns:
      - name: on_hand_qty
        description: Stock in kg.
  - name: erp_stock_move
    description: Stock movements of ingredients.
    owners: [finance]
    columns:
      - name: move_type
        description:
          Movement type. 110 = supplier receipt, 240 = issued to production, 520 = thrown out as expired, 530 = thrown out as damaged,
          540 = given to the food bank, 810 = correction after a stock count.
      - name: qty
        description: Quantity in kg. Never signed. To net movements, add rows with dc_ind 'S' and subtract rows with dc_ind 'H'.
      - name: dc_ind
        description: "'S' is stock up, 'H' is stock down. Count corrections go either way."
  - name: erp_supplier
    description: Supplier master.
    owners: [purchasing]
    columns:
      - name: pay_terms
        description: Payment terms. One of 'NET15', 'NET30', 'NET60' or 'NET90'.
  - name: mes_batch
    description: Batches run on the lines.
    owners: [operations]
    terms: [Lot, Clean run]
    columns:
      - name: lot_code
        description: Code printed on the pack. Consecutive batches of an order may share one, since November 2025.
      - name: started_at
        description:
          "Start of the batch, plant time. Batches are reported by production day, which turns over at 06:00: use the date of started_at
          less six hours for any day, week or month."
      - name: crew_size
        description: People on the line. Between 3 and 10.
      - name: output_cases
        description: Case count. From the filler, before rejects. Not the production figure; see pal_cases.
      - name: plc_data
        description:
          Data from the kettle controller. JSON, temperatures in Celsius. pv.t2 is how hot the product itself got in the cook. pv.t1
          is the steam jacket, pv.t3 the filler bowl, and temp only the set point.
      - name: job_ref
        description:
          "How to get to the production order, and so to the product: 'WO410123-2' is the second batch of erp_prod_order.order_no
          '0000410123'. Take the digits before the dash and compare as numbers."
      - name: pal_cases
        description: Good cases on pallets. This is what we mean by cases made or produced.
  - name: mes_downtime
    description: Line stops.
    owners: [operations]
    terms: [Lost time]
    columns:
      - name: start_ts
        description:
          "Start of the stop. Unix milliseconds, UTC. We report in plant time, which is UTC-6 summer and winter: epoch_ms(start_ts)
          - INTERVAL 6 HOUR."
      - name: duration_min
        description: Length of the stop in minutes. Between 1 and 120.
  - name: mes_line
    description: Filling lines.
    owners: [operations]
    columns:
      - name: pack_format
        description: One of 'can', 'jar', 'bottle' or 'tub'.
  - name: mes_qc_check
    description:
      Lab checks on batches. One row per attempt, as the lab retests after a fail. A batch's verdict on a test is its last attempt
      (highest seq); earlier fails do not stand.
    owners: [quality]
    columns:
      - name: test_name
        description: One of 'pH', 'Brix' or 'Salt'.
      - name: reading
        description: Measured value. The meters write 99.99 when they fault. That is not a measurement, so drop it from any statistic on readings.
      - name: result
        description: Either 'pass' or 'fail'.
      - name: technician
        description: Who ran the check.
        tags: [pii]
  - name: mes_quality_hold
    description: Batches put on quality hold. Frozen since 6 October 2025; do not use. Go to erp_quality_notice.
    owners: [quality]
  - name: mes_stop_reason
    owners: [operations]
    terms: [Changeover]
  - name: v_batch_log
    description: Batches with line and plant names.
    columns:
      - name: started_at
        description: Plant time. The production day turns over at 06:00.
      - name: output_cases
        description: Filler count, before rejects. Report mes_batch.pal_cases instead.
  - name: v_line_stops
    columns:
      - name: start_ts
        description: Unix milliseconds, UTC. Take off six hours for plant time.
terms:
  - name: Lot
    definition: The packs from a batch that carry the same printed code.
  - name: Changeover
    definition: Switching a line from one product to another.
  - name: Lost time
    definition: Minutes of line stops, counting only stops that last at least 10 minutes, and leaving out the reason groups 'Sanitation' and 'Changeover'.
  - name: Clean run
    definition:
      A batch that needed no rework (rework_kg is 0) and never had a 'fail' in mes_qc_check, on any attempt and for any cause. Quality
      holds play no part.
