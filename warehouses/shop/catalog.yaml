# What the shop's data team got round to writing down.
tables:
  - name: categories
    description: The departments that products are sold under.
    owners: [merchandising]
    columns:
      - name: name
        description: "One of 'Tents', 'Backpacks', 'Footwear', 'Jackets', 'Cooking' or 'Climbing'."
  - name: products
    description: Everything that the shop sells, one row per article.
    owners: [merchandising]
    columns:
      - name: list_price
        description: The price before any discount, in dollars.
      - name: unit_cost
        description: What the shop pays its supplier, in dollars.
  - name: customers
    description: People and businesses with an account.
    owners: [growth]
    columns:
      - name: email
        tags: [pii]
      - name: country
        description: >-
          Billing country: 'US' = United States, 'CA' = Canada, 'DE' = Germany, 'FR' = France,
          'GB' = United Kingdom, 'NL' = Netherlands.
      - name: points
        description: Balance in the rewards programme.
      - name: joined_on
        description: The day on which the account was opened.
  - name: orders
    description: One row per checkout.
    owners: [finance]
    columns:
      - name: placed_at
        description: When the checkout was completed, in UTC.
      - name: status
        description: How far the order has got.
      - name: amount
        description: The sum of the order's items, before the discount.
  - name: order_items
    description: The lines of each order.
    owners: [finance]
    columns:
      - name: quantity
        description: How many units were sold on this line.
  - name: carriers
    description: The companies that deliver parcels.
    owners: [logistics]
  - name: shipments
    description: One row per parcel that left the warehouse.
    owners: [logistics]
    checks:
      - name: Sample check, made to fail
        check: range
        column: scale_weight_kg
        max: 10
  - name: tickets
    description: Requests to customer support.
    columns:
      - name: rating
        description: The customer's satisfaction afterwards, from 1 to 5. Empty if they gave none.

terms:
  - name: Margin
    definition: What the shop earns on one unit of a product, `products.list_price - products.unit_cost`.

documents:
  - title: Reporting calendar
    text: The shop reports by calendar year and month, in UTC. Orders before 2024 are archived elsewhere.
    tables: [orders]
