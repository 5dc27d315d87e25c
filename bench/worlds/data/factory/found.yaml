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
        description: Declared allergens.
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
        description: Purchase order number.
      - name: supplier_no
        description: Always matches a row in erp_supplier.
  - name: erp_po_line
    description: Purchase order lines.
    owners: [purchasing]
    columns:
      - name: order_qty
        description: Quantity in the item's base unit.
      - name: net_price
        description: Agreed price in Canadian dollars.
  - name: erp_prod_order
    description: Production orders.
    owners: [planning]
    columns:
      - name: order_no
        description: Order number. Unique.
      - name: due_dt
        description: Due date.
  - name: erp_quality_notice
    owners: [quality]
  - name: erp_recipe
    description: Recipe headers.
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
        description: Quantity in kg.
  - name: erp_shipment
    description: Outbound shipments.
    owners: [logistics]
    columns:
      - name: ship_to
        description: Receiving customer.
      - name: carrier_id
        description: Always matches a row in erp_carrier.
      - name: freight_cost
        description: Freight in Canadian dollars.
  - name: erp_shipment_line
    description: Products on each shipment.
    owners: [logistics]
    columns:
      - name: shipped_cases
        description: Cases shipped.
      - name: case_price
        description: Price of one case in Canadian dollars.
  - name: erp_stock_balance
    description: Month-end stock of ingredients.
    owners: [finance]
    columns:
      - name: on_hand_qty
        description: Stock in kg.
  - name: erp_stock_move
    description: Stock movements of ingredients.
    owners: [finance]
    columns:
      - name: move_type
        description: Movement type.
      - name: qty
        description: Quantity in kg.
  - name: erp_supplier
    description: Supplier master.
    owners: [purchasing]
    columns:
      - name: pay_terms
        description: Payment terms. One of 'NET15', 'NET30' or 'NET60'.
  - name: mes_batch
    description: Batches run on the lines.
    owners: [operations]
    terms: [Lot]
    columns:
      - name: lot_code
        description: Code printed on the pack. Unique.
      - name: started_at
        description: Start of the batch, plant time.
      - name: crew_size
        description: People on the line. Between 3 and 8.
      - name: output_cases
        description: Case count.
      - name: plc_data
        description: Data from the kettle controller.
  - name: mes_downtime
    description: Line stops.
    owners: [operations]
    columns:
      - name: start_ts
        description: Start of the stop.
      - name: duration_min
        description: Length of the stop in minutes. Between 1 and 120.
  - name: mes_line
    description: Filling lines.
    owners: [operations]
    columns:
      - name: pack_format
        description: One of 'can', 'jar', 'bottle' or 'tub'.
  - name: mes_qc_check
    description: Lab checks on batches.
    owners: [quality]
    columns:
      - name: test_name
        description: One of 'pH', 'Brix' or 'Salt'.
      - name: reading
        description: Measured value.
      - name: result
        description: Either 'pass' or 'fail'.
      - name: technician
        description: Who ran the check.
        tags: [pii]
  - name: mes_quality_hold
    description: Batches put on quality hold.
    owners: [quality]
  - name: mes_stop_reason
    owners: [operations]
    terms: [Changeover]
  - name: v_batch_log
    description: Batches with line and plant names.
terms:
  - name: Lot
    definition: The packs from a batch that carry the same printed code.
  - name: Changeover
    definition: Switching a line from one product to another.
