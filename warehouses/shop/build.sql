-- An online shop for outdoor gear. Every value comes from a hash of the seed, so each build is the same.
--
-- Its flaws, on purpose: coded statuses and segments, money in cents, soft-deleted customers,
-- two weights for a shipment, two stock tables, and business terms that nobody wrote down.

CREATE TEMP MACRO draw(id, salt, n) AS (('0x' || md5('seed-7/' || salt || '/' || id)[:8])::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(id, salt, items) AS items[1 + draw(id, salt, len(items))];

CREATE TABLE categories (id INTEGER PRIMARY KEY, name VARCHAR NOT NULL);
INSERT INTO categories
VALUES (1, 'Tents'), (2, 'Backpacks'), (3, 'Footwear'), (4, 'Jackets'), (5, 'Cooking'), (6, 'Climbing');

CREATE TABLE products (
  id INTEGER PRIMARY KEY,
  name VARCHAR NOT NULL,
  category_id INTEGER NOT NULL REFERENCES categories (id),
  list_price DECIMAL(8, 2) NOT NULL,
  unit_cost DECIMAL(8, 2) NOT NULL,
  weight INTEGER NOT NULL
);
INSERT INTO products
SELECT i,
  ['Ridge', 'Fjord', 'Summit', 'Meadow', 'Canyon', 'Tundra', 'Delta', 'Boreal', 'Mesa', 'Glacier'][1 + i % 10] || ' '
    || ['Dome', 'Pack', 'Boot', 'Shell', 'Stove', 'Harness'][1 + (i // 10) % 6] || ' ' || (1 + i // 60),
  1 + (i // 10) % 6, price / 100, price * (40 + draw(i, 'cost', 30)) // 100 / 100, 150 + draw(i, 'weight', 3800)
FROM (SELECT i, 1500 + draw(i, 'price', 40000) AS price FROM range(1, 181) t (i));

CREATE TABLE customers (
  id INTEGER PRIMARY KEY,
  name VARCHAR NOT NULL,
  email VARCHAR NOT NULL,
  country VARCHAR NOT NULL,
  segment VARCHAR NOT NULL,
  points INTEGER NOT NULL,
  joined_on DATE NOT NULL,
  deleted_at TIMESTAMP
);
INSERT INTO customers
SELECT i, 'Customer ' || i, 'customer' || i || '@example.com',
  pick(i, 'country', ['US', 'US', 'US', 'CA', 'DE', 'DE', 'FR', 'GB', 'NL']),
  pick(i, 'segment', ['C', 'C', 'C', 'C', 'C', 'B', 'B', 'W']),
  draw(i, 'points', 1500),
  DATE '2022-01-01' + draw(i, 'joined', 730),
  CASE WHEN draw(i, 'deleted', 100) < 7 THEN TIMESTAMP '2024-01-01' + to_hours(draw(i, 'when', 12000)) END
FROM range(1, 4001) t (i);

CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer_id INTEGER NOT NULL REFERENCES customers (id),
  placed_at TIMESTAMP NOT NULL,
  status VARCHAR NOT NULL,
  channel VARCHAR NOT NULL,
  amount INTEGER NOT NULL,
  discount INTEGER NOT NULL
);

CREATE TEMP TABLE lines AS
SELECT o AS order_id, n, 1 + draw(o * 10 + n, 'product', 180) AS product_id, 1 + draw(o * 10 + n, 'quantity', 3) AS quantity
FROM range(1, 16001) a (o), range(1, 4) b (n)
WHERE n <= 1 + draw(o, 'lines', 3);

INSERT INTO orders
SELECT order_id, 1 + draw(order_id, 'customer', 4000),
  TIMESTAMP '2024-01-01' + to_minutes(order_id * 49 + draw(order_id, 'minute', 49)),
  pick(order_id, 'status', ['D', 'D', 'D', 'D', 'D', 'D', 'S', 'S', 'P', 'X']),
  pick(order_id, 'channel', ['Web', 'Web', 'Web', 'Mobile App', 'Mobile App', 'Marketplace']),
  cents, cents * pick(order_id, 'discount', [0, 0, 0, 5, 10, 20]) // 100
FROM (
  SELECT order_id, sum(quantity * list_price * 100)::INTEGER AS cents
  FROM lines JOIN products ON products.id = product_id GROUP BY order_id
)
ORDER BY order_id;

CREATE TABLE order_items (
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL REFERENCES orders (id),
  product_id INTEGER NOT NULL REFERENCES products (id),
  quantity INTEGER NOT NULL
);
INSERT INTO order_items SELECT row_number() OVER (ORDER BY order_id, n), order_id, product_id, quantity FROM lines;

CREATE TABLE carriers (id INTEGER PRIMARY KEY, name VARCHAR NOT NULL);
INSERT INTO carriers VALUES (1, 'Parcelway'), (2, 'Northpost'), (3, 'Swiftline'), (4, 'Bluefreight');

CREATE TABLE shipments (
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL REFERENCES orders (id),
  carrier_id INTEGER NOT NULL REFERENCES carriers (id),
  shipped_on DATE NOT NULL,
  weight_kg DECIMAL(6, 2) NOT NULL,
  scale_weight_kg DECIMAL(6, 2) NOT NULL
);
INSERT INTO shipments
SELECT id, id, pick(id, 'carrier', [1, 1, 1, 2, 2, 3, 3, 4]), placed_at::DATE + 1 + draw(id, 'delay', 3),
  1 + draw(id, 'kg', 9), 1 + draw(id, 'kg', 9) + draw(id, 'packing', 140) / 100
FROM orders WHERE status IN ('S', 'D');

CREATE TABLE tickets (
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL REFERENCES orders (id),
  opened_on DATE NOT NULL,
  priority INTEGER NOT NULL,
  rating INTEGER
);
INSERT INTO tickets
SELECT id, id, placed_at::DATE + draw(id, 'opened', 20), pick(id, 'priority', [1, 2, 2, 3, 3, 3]),
  nullif(draw(id, 'rating', 6), 0)
FROM orders WHERE draw(id, 'ticket', 100) < 9;

CREATE TABLE stock (product_id INTEGER PRIMARY KEY REFERENCES products (id), units INTEGER NOT NULL, counted_on DATE NOT NULL);
INSERT INTO stock SELECT id, draw(id, 'old stock', 300), DATE '2023-12-31' FROM products;

CREATE TABLE stock_v2 (product_id INTEGER PRIMARY KEY REFERENCES products (id), units INTEGER NOT NULL, counted_on DATE NOT NULL);
INSERT INTO stock_v2 SELECT id, draw(id, 'stock', 400), DATE '2025-06-30' FROM products;
