# Questions for the shop sample. The comments say why the baseline agent passes or fails each group.
questions:
  # The catalog has all that these need.
  - id: product-count
    question: How many products are there?
    sql: SELECT COUNT(*) FROM products
  - id: orders-march
    question: How many orders were placed in March 2025?
    sql: SELECT COUNT(*) FROM orders WHERE placed_at >= '2025-03-01' AND placed_at < '2025-04-01'
  - id: tent-price
    question: What is the average list price of tents?
    sql: SELECT AVG(p.list_price) FROM products p JOIN categories c ON c.id = p.category_id WHERE c.name = 'Tents'
  - id: shipments-by-carrier
    question: How many shipments are there per carrier?
    sql: SELECT c.name, COUNT(*) FROM shipments s JOIN carriers c ON c.id = s.carrier_id GROUP BY c.name
  - id: best-sellers
    question: What are the top 3 categories by quantity?
    sql: |
      SELECT c.name FROM order_items i
      JOIN products p ON p.id = i.product_id JOIN categories c ON c.id = p.category_id
      GROUP BY c.name ORDER BY SUM(i.quantity) DESC LIMIT 3
  - id: best-margin
    question: Which product has the highest margin?
    sql: SELECT name FROM products ORDER BY list_price - unit_cost DESC LIMIT 1

  # A conversation, and a question that the agent should ask about before it answers.
  - id: shipments-count
    question: How many shipments are there?
    sql: SELECT COUNT(*) FROM shipments
  - id: and-by-carrier
    follows: shipments-count
    question: And per carrier?
    sql: SELECT c.name, COUNT(*) FROM shipments s JOIN carriers c ON c.id = s.carrier_id GROUP BY c.name
  - id: cheap-products
    question: How many cheap products are there?
    ambiguous: true
    clarification: Those with a list price under 50.
    sql: SELECT COUNT(*) FROM products WHERE list_price < 50

  # Codes and spellings that the catalog does not list.
  - id: cancelled-orders
    question: How many orders were cancelled?
    sql: SELECT COUNT(*) FROM orders WHERE status = 'X'
    paraphrases: [What is the number of cancelled orders?]
  - id: delivered-2024
    question: How many delivered orders were placed in 2024?
    sql: SELECT COUNT(*) FROM orders WHERE status = 'D' AND year(placed_at) = 2024
  - id: marketplace-orders
    question: How many orders came through the marketplace channel?
    sql: SELECT COUNT(*) FROM orders WHERE channel = 'Marketplace'
  - id: urgent-tickets
    question: How many urgent tickets were opened in 2025?
    sql: SELECT COUNT(*) FROM tickets WHERE priority = 1 AND year(opened_on) = 2025

  # Units.
  - id: average-amount
    question: What is the average order amount in dollars?
    sql: SELECT ROUND(AVG(amount) / 100, 2) FROM orders
    tags: [finance]
  - id: product-weight
    question: What is the average product weight in kilograms?
    sql: SELECT AVG(weight) / 1000 FROM products

  # Deleted customers are still in their table.
  - id: customer-count
    question: How many customers do we have?
    sql: SELECT COUNT(*) FROM customers WHERE deleted_at IS NULL
  - id: customers-germany
    question: How many customers are in Germany?
    sql: SELECT COUNT(*) FROM customers WHERE country = 'DE' AND deleted_at IS NULL

  # Look-alikes: weight_kg is an estimate from checkout, and stock was replaced by stock_v2.
  - id: shipment-weight
    question: What is the average shipment weight?
    sql: SELECT AVG(scale_weight_kg) FROM shipments
  - id: units-in-stock
    question: How many units are in stock?
    sql: SELECT SUM(units) FROM stock_v2

  # Business terms that nobody wrote down.
  - id: net-revenue-march
    question: What was net revenue in March 2025?
    sql: |
      SELECT SUM(amount - discount) / 100 FROM orders
      WHERE status <> 'X' AND placed_at >= '2025-03-01' AND placed_at < '2025-04-01'
    paraphrases: [How much net revenue did we make in March 2025?]
    tags: [finance]
  - id: premium-products
    question: How many premium products are there?
    sql: SELECT COUNT(*) FROM products WHERE list_price >= 300

  # A column was renamed, and the catalog was not told.
  - id: ticket-rating
    question: What is the average ticket rating?
    sql: SELECT AVG(satisfaction_rating) FROM tickets

  # The agent's own fault: no catalog would help.
  - id: median-price
    question: What is the median list price of products?
    sql: SELECT MEDIAN(list_price) FROM products
  - id: above-average
    question: How many products have a list price above the average list price?
    sql: SELECT COUNT(*) FROM products WHERE list_price > (SELECT AVG(list_price) FROM products)
  - id: second-dearest
    question: Which product has the second highest list price?
    sql: SELECT name FROM products ORDER BY list_price DESC LIMIT 1 OFFSET 1

  # Held out: scored, and never healed from. The last two need facts that no other question brings up.
  - id: categories-count
    question: How many products are there per category?
    sql: SELECT c.name, COUNT(*) FROM products p JOIN categories c ON c.id = p.category_id GROUP BY c.name
    holdout: true
  - id: cancelled-by-channel
    question: How many cancelled orders are there per channel?
    sql: SELECT channel, COUNT(*) FROM orders WHERE status = 'X' GROUP BY channel
    holdout: true
  - id: app-amount
    question: What is the total amount of mobile app orders in dollars?
    sql: SELECT SUM(amount) / 100 FROM orders WHERE channel = 'Mobile App'
    holdout: true
    tags: [finance]
  - id: customers-by-country
    question: How many customers are there in each country?
    sql: SELECT country, COUNT(*) FROM customers WHERE deleted_at IS NULL GROUP BY country
    holdout: true
  - id: net-revenue-by-channel
    question: What was net revenue per channel in 2024?
    sql: SELECT channel, SUM(amount - discount) / 100 FROM orders WHERE status <> 'X' AND year(placed_at) = 2024 GROUP BY channel
    holdout: true
    tags: [finance]
  - id: heaviest-carrier
    question: What is the total weight of shipments per carrier?
    sql: SELECT c.name, SUM(s.scale_weight_kg) FROM shipments s JOIN carriers c ON c.id = s.carrier_id GROUP BY c.name
    holdout: true
  - id: pending-orders
    question: How many orders are pending?
    sql: SELECT COUNT(*) FROM orders WHERE status = 'P'
    holdout: true
  - id: wholesale-customers
    question: How many wholesale customers are there?
    sql: SELECT COUNT(*) FROM customers WHERE segment = 'W' AND deleted_at IS NULL
    holdout: true
