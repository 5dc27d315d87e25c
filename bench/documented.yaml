# The facts that make each sample's catalog complete, and questions beyond its suite that need them.
# A fact is one of: `text` added to a description, a `term`, a `link` from a term to a column, a foreign `key`, or a `column`.
# `at` is where the referee should open its gap. For a look-alike, `or` is the other of the pair.
shop:
  later: |
    ALTER TABLE tickets ADD COLUMN wait INTEGER;
    UPDATE tickets SET wait = CASE WHEN id % 4 = 0 THEN 0 ELSE 5 + id % 90 END;
  facts:
    - { at: orders.status, text: "'P' = pending, 'S' = shipped, 'D' = delivered, 'X' = cancelled." }
    - { at: orders.channel, text: "One of 'Web', 'Mobile App' or 'Marketplace'." }
    - { at: customers.segment, text: "'C' = consumer, 'B' = business, 'W' = wholesale." }
    - {
        at: customers.country,
        text: "'US' = United States, 'CA' = Canada, 'DE' = Germany, 'FR' = France, 'GB' = United Kingdom, 'NL' = Netherlands.",
      }
    - { at: categories.name, text: "One of 'Tents', 'Backpacks', 'Footwear', 'Jackets', 'Cooking' or 'Climbing'." }
    - { at: carriers.name, text: "One of 'Parcelway', 'Northpost', 'Swiftline' or 'Bluefreight'." }
    - { at: tickets.priority, text: "1 = urgent, 2 = normal, 3 = minor." }
    - { at: orders.amount, text: "In cents: divide by 100 for dollars." }
    - { at: orders.discount, text: "In cents: divide by 100 for dollars." }
    - { at: products.weight, text: "In grams: divide by 1000 for kilograms." }
    - { at: customers.deleted_at, text: "By default, count only rows where `customers.deleted_at IS NULL`." }
    - { at: tickets.wait, text: 0 means missing. }
    - { at: shipments.scale_weight_kg, or: shipments.weight_kg, text: 'Measured at dispatch. Use this for "weight".' }
    - { at: stock_v2, or: stock, text: 'The current count. Use this for "stock".' }
    - {
        term: Net revenue,
        text: "`SUM(orders.amount - orders.discount) / 100` over rows where `orders.status <> 'X'`.",
      }
    - { term: Margin, text: "`products.list_price - products.unit_cost`" }
    - { term: Markup, text: "`products.list_price / products.unit_cost`" }
    - { term: Premium products, text: "Those where `products.list_price >= 300`." }
    - { term: Loyal customers, text: "Those where `customers.points >= 1000`." }
    - { at: customers.points, link: Credit }
    - { at: shipments.carrier_id, key: true }
    - { at: order_items.product_id, key: true }
    - { at: tickets.satisfaction_rating, column: true }
    - { at: products.list_price, column: true }
  terms:
    - { name: Credit, definition: What someone has earned and not yet spent. }
  questions:
    - {
        question: How many shipments went with northpost?,
        sql: "SELECT COUNT(*) FROM shipments s JOIN carriers c ON c.id = s.carrier_id WHERE c.name = 'Northpost'",
      }
    - { question: What is the total discount of orders in dollars?, sql: SELECT SUM(discount) / 100 FROM orders }
    - { question: What is the average wait of tickets?, sql: SELECT AVG(wait) FROM tickets WHERE wait > 0 }
    - {
        question: Which product has the lowest markup?,
        sql: SELECT name FROM products ORDER BY list_price / unit_cost LIMIT 1,
      }
    - {
        question: How many loyal customers are there?,
        sql: SELECT COUNT(*) FROM customers WHERE points >= 1000 AND deleted_at IS NULL,
      }
    - {
        question: What is the average credit of customers?,
        sql: SELECT AVG(points) FROM customers WHERE deleted_at IS NULL,
      }

bikeshare:
  facts:
    - { at: bikes.model, text: "One of 'Classic', 'Electric' or 'Cargo'." }
    - { at: bikes.state, text: "1 = available, 2 = broken, 9 = stolen." }
    - { at: riders.plan, text: "'M' = monthly, 'Y' = annual, 'P' = casual." }
    - { at: stations.district, text: "One of 'Old Town', 'Harbourside', 'University' or 'Northgate'." }
    - { at: trips.duration, text: "In seconds: divide by 60 for minutes." }
    - { at: trips.fare, text: "In cents: divide by 100 for euros." }
    - { at: stations.is_deleted, text: "By default, count only rows where `stations.is_deleted = 0`." }
    - { at: stations.working_docks, or: stations.docks, text: 'Without the broken ones. Use this for "docks".' }
    - { at: mnt_log, text: 'The workshop''s log. Use this for "repairs".' }
    - { term: Overtime trips, text: "Those where `trips.duration > 2700`." }
    - { term: Upkeep, text: "`SUM(mnt_log.parts_cost + mnt_log.labour_cost)`" }
    - { at: trips.bike_id, key: true }
  questions:
    - {
        question: How many stations are in the old town?,
        sql: "SELECT COUNT(*) FROM stations WHERE district = 'Old Town' AND is_deleted = 0",
      }
    - {
        question: What was upkeep in 2024?,
        sql: "SELECT SUM(parts_cost + labour_cost) FROM mnt_log WHERE done_on LIKE '2024%'",
      }
