-- Tolliver Foodstores: the trading data mart, as loaded on the night of 2025-09-30.
-- Prefixes: org estate, rng range, buy buying, mkt marketing, loy loyalty, pos tills, web home delivery, stk stock.

CREATE TEMP MACRO roll(k, salt, n) AS (hash(salt || '/' || k::VARCHAR || '/tolliver') % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, items) AS items[1 + roll(k, salt, len(items))];
CREATE TEMP MACRO forename(k) AS one_of(k, 'forename', ['Aisha','Barry','Colette','Dev','Eileen','Farhan','Gemma','Harjit','Ian','Joyce',
  'Kasia','Liam','Maureen','Nadia','Owen','Priya','Rhys','Sandra','Tariq','Una','Vince','Wendy']);
CREATE TEMP MACRO surname(k) AS one_of(k, 'surname', ['Ackroyd','Begum','Clegg','Dyson','Entwistle','Firth','Gill','Hussain','Illingworth','Jowett',
  'Kowalski','Lumb','Mistry','Naylor','Okafor','Pickles','Ramsden','Sykes','Tordoff','Uttley','Verity','Whiteley','Yeadon']);

-- Estate

CREATE TABLE org_store (
  store_no INTEGER PRIMARY KEY, store_name VARCHAR NOT NULL, store_format VARCHAR NOT NULL, region VARCHAR NOT NULL, sales_area_sqft INTEGER NOT NULL, opened_dt DATE NOT NULL);
INSERT INTO org_store VALUES
  (101, 'Harrogate', 'Superstore', 'Yorkshire', 41200, '1994-03-17'), (102, 'Skipton', 'Market', 'Yorkshire', 16800, '1988-10-06'),
  (103, 'Ilkley', 'Local', 'Yorkshire', 2900, '2016-05-12'), (104, 'Preston', 'Superstore', 'North West', 46500, '2001-09-20'),
  (105, 'Kendal', 'Market', 'North West', 18300, '2007-06-14'), (106, 'Clitheroe', 'Local', 'North West', 2650, '2019-11-07'),
  (107, 'Durham', 'Superstore', 'North East', 38700, '2011-04-28'), (108, 'Hexham', 'Market', 'North East', 14900, '2013-08-22');

CREATE TEMP TABLE estate AS
SELECT store_no, CASE store_format WHEN 'Superstore' THEN 12 WHEN 'Market' THEN 8 ELSE 4 END + store_no % 3 AS lanes,
       CASE WHEN store_no <= 103 THEN 101 WHEN store_no <= 106 THEN 104 ELSE 107 END AS hub_no
FROM org_store;

CREATE TABLE org_till (till_id INTEGER PRIMARY KEY, store_no INTEGER NOT NULL, lane INTEGER NOT NULL, till_kind VARCHAR NOT NULL, maker VARCHAR NOT NULL, installed_dt DATE NOT NULL);
INSERT INTO org_till
SELECT row_number() OVER (ORDER BY store_no, lane), store_no, lane,
       CASE WHEN lane = 1 THEN 'K' WHEN lane = 2 THEN 'S' WHEN lane = 3 THEN 'A' WHEN lane = 7 THEN 'H' ELSE one_of(store_no * 100 + lane, 'kind', ['S','S','S','A','A','H']) END,
       one_of(store_no * 100 + lane, 'maker', ['Norvik', 'Norvik', 'Castell', 'Tekora']), DATE '2017-02-01' + roll(store_no * 100 + lane, 'installed', 2400)
FROM estate JOIN range(1, 15) t(lane) ON lane <= lanes ORDER BY 1;

CREATE TABLE org_colleague (
  colleague_no INTEGER PRIMARY KEY, store_no INTEGER NOT NULL, forename VARCHAR NOT NULL, surname VARCHAR NOT NULL, job_title VARCHAR NOT NULL,
  weekly_hours INTEGER NOT NULL, joined_dt DATE NOT NULL, left_dt DATE);
INSERT INTO org_colleague
SELECT 5000 + i, 101 + i % 8, forename(i + 70000), surname(i + 70000),
       CASE WHEN i < 8 THEN 'Store Manager' WHEN i < 56 THEN 'Checkout Assistant' ELSE one_of(i, 'job', ['Replenisher','Replenisher','Counter Assistant','Team Leader','Baker']) END,
       CASE WHEN i < 8 THEN 40 ELSE one_of(i, 'hours', [12, 16, 20, 24, 30, 37]) END, DATE '2020-01-06' + roll(i, 'joined', 1400),
       CASE WHEN i >= 56 AND roll(i, 'leaver', 5) = 0 THEN DATE '2024-01-15' + roll(i, 'left', 600) END
FROM range(190) t(i);

CREATE TABLE org_door_count (store_no INTEGER NOT NULL, count_dt DATE NOT NULL, people_in INTEGER NOT NULL);
INSERT INTO org_door_count
SELECT store_no, DATE '2024-01-01' + d::INTEGER, lanes // 2 + 2 + roll(store_no * 1000 + d, 'door', lanes) + CASE WHEN d % 7 IN (4, 5) THEN 3 ELSE 0 END
FROM estate, range(639) t(d) ORDER BY 2, 1;

CREATE TABLE org_footfall (store_no INTEGER NOT NULL, count_dt DATE NOT NULL, visitors INTEGER NOT NULL);
INSERT INTO org_footfall
SELECT store_no, count_dt, people_in + 1 + roll(store_no || count_dt::VARCHAR, 'beam', 4 + store_no % 4 * 2) FROM org_door_count ORDER BY 2, 1;

-- Suppliers and range

CREATE TABLE buy_supplier (
  supplier_no INTEGER PRIMARY KEY, supplier_name VARCHAR NOT NULL, country VARCHAR NOT NULL, contact_email VARCHAR, payment_days INTEGER NOT NULL, onboarded_dt DATE NOT NULL);
INSERT INTO buy_supplier
SELECT 700 + i, nm || ' ' || one_of(i, 'trade', ['Foods', 'Wholesale', 'Trading', 'Provisions']),
       ['UK','Ireland','UK','EIRE','Spain','UK','ROI','France','UK','Netherlands','UK','Italy'][1 + i % 12],
       CASE WHEN i < 30 OR i = 33 THEN 'orders@' || lower(nm) || '.example' END, one_of(i, 'terms', [14, 30, 30, 45, 60]), DATE '2012-03-01' + (i * 121)::INTEGER
FROM (SELECT i, ['Alder','Birch','Corran','Drum','Esk','Foyle'][1 + i % 6] || ['bank','field','gate','moor','side','vale'][1 + i // 6] AS nm FROM range(36) t(i));

CREATE TEMP TABLE aisle AS
SELECT * FROM (VALUES
  (1, 'Fruit', 'Produce', 'W', 0, 190, 100, ['Apples','Bananas','Pears','Plums']),
  (2, 'Vegetables', 'Produce', 'W', 0, 110, 100, ['Carrots','Onions','Potatoes','Leeks']),
  (3, 'Salads', 'Produce', 'E', 0, 90, 80, ['Rocket Bag','Salad Bowl','Cucumber','Cherry Tomatoes']),
  (4, 'Deli Counter', 'Chilled', 'W', 0, 950, 0, ['Roast Ham','Wensleydale','Salami','Pork Pie']),
  (5, 'Dairy', 'Chilled', 'E', 0, 130, 0, ['Whole Milk','Butter','Yoghurt','Double Cream']),
  (6, 'Ready Meals', 'Chilled', 'E', 0, 320, 30, ['Dhal','Mushroom Risotto','Bean Chilli','Vegetable Lasagne']),
  (7, 'Bread', 'Bakery', 'E', 0, 95, 65, ['White Loaf','Seeded Loaf','Teacakes','Crumpets']),
  (8, 'Cakes', 'Bakery', 'E', 0, 170, 20, ['Parkin','Lemon Drizzle','Flapjack','Scones']),
  (9, 'Tins and Jars', 'Grocery', 'E', 0, 70, 60, ['Baked Beans','Tomato Soup','Pesto','Curry Sauce']),
  (10, 'Cereals', 'Grocery', 'E', 0, 160, 50, ['Porridge Oats','Corn Flakes','Granola','Muesli']),
  (11, 'Snacks', 'Grocery', 'E', 20, 110, 40, ['Crisps','Chocolate Bar','Popcorn','Salted Nuts']),
  (12, 'Frozen Desserts', 'Frozen', 'E', 20, 230, 30, ['Vanilla Ice','Sorbet','Ice Lollies','Choc Ices']),
  (13, 'Frozen Sides', 'Frozen', 'E', 0, 140, 65, ['Oven Chips','Garden Peas','Onion Rings','Hash Browns']),
  (14, 'Soft Drinks', 'Drinks', 'E', 20, 100, 70, ['Cola','Lemonade','Orange Squash','Tonic Water']),
  (15, 'Beer and Wine', 'Drinks', 'E', 20, 560, 40, ['Pale Ale','Lager','Red Wine','White Wine']),
  (16, 'Cleaning', 'Household', 'E', 20, 180, 0, ['Washing Up Liquid','Bleach','Laundry Powder','Bin Bags'])
) v(cat_id, cat_name, department, sold_by, vat_pct, base_pence, vegan_pct, items);

CREATE TABLE rng_category (cat_id INTEGER PRIMARY KEY, cat_name VARCHAR NOT NULL, department VARCHAR NOT NULL);
INSERT INTO rng_category SELECT cat_id, cat_name, department FROM aisle;

CREATE TEMP TABLE article AS
SELECT n, 40000 + n AS sku, cat_id, sold_by, vat_pct, vegan_pct, items[1 + n % 12 // 3] AS item, base_pence + roll(n, 'price', base_pence) AS pence,
       CASE WHEN n % 3 = 0 THEN CASE WHEN cat_id <= 5 THEN one_of(n, 'own', ['Tolliver','Fellside Farm','Fellside Farm']) ELSE one_of(n, 'own', ['Tolliver','Tolliver','Pennywise']) END
            WHEN n % 3 = 1 THEN one_of(n, 'brand', ['Ambrook','Goodacre','Dalesman']) ELSE one_of(n, 'brand', ['Marlowe','Thrifty Jack','Orchard Lane']) END AS brand
FROM range(192) t(n) JOIN aisle ON cat_id = 1 + n // 12;

CREATE TABLE rng_product (
  sku INTEGER PRIMARY KEY, product_name VARCHAR NOT NULL, brand VARCHAR NOT NULL, cat_id INTEGER NOT NULL, supplier_no INTEGER NOT NULL, barcode VARCHAR NOT NULL,
  sold_by VARCHAR NOT NULL, shelf_price DECIMAL(8,2) NOT NULL, vat_pct INTEGER NOT NULL, outer_size INTEGER NOT NULL, attribs JSON NOT NULL);
INSERT INTO rng_product
SELECT sku, brand || ' ' || item, brand, cat_id, 700 + (n * 7 + n // 36) % 36,
       (5012340000000 + 137 * CASE WHEN n % 24 = 23 THEN n - 1 ELSE n END)::VARCHAR, sold_by, pence / 100.0, vat_pct, one_of(n, 'outer', [6, 8, 10, 12, 12, 24]),
       CASE WHEN cat_id = 16 THEN '{"storage":"ambient"}'
            ELSE '{"storage":"' || CASE WHEN cat_id BETWEEN 3 AND 6 THEN 'chilled' WHEN cat_id IN (12, 13) THEN 'frozen' ELSE 'ambient' END
              || '","diet":{"v":"' || CASE WHEN item IN ('Roast Ham','Salami','Pork Pie') THEN 'N' ELSE 'Y' END
              || '","pb":"' || CASE WHEN roll(n, 'vegan', 100) < vegan_pct THEN 'Y' ELSE 'N' END || '"}}' END
FROM article ORDER BY sku;

CREATE TABLE buy_order (po_no INTEGER PRIMARY KEY, supplier_no INTEGER NOT NULL, store_no INTEGER NOT NULL, raised_dt DATE NOT NULL, due_dt DATE NOT NULL, received_dt DATE);
INSERT INTO buy_order
SELECT 880000 + i, 700 + roll(i, 'supplier', 36), 101 + roll(i, 'po store', 8), raised, raised + 5, CASE WHEN got <= DATE '2025-09-30' THEN got END
FROM (SELECT i, DATE '2024-01-01' + (i * 639 // 2000)::INTEGER AS raised, raised + one_of(i, 'lead', [3, 4, 5, 5, 5, 5, 6, 9]) AS got FROM range(2000) t(i));

CREATE TABLE buy_order_line (po_no INTEGER NOT NULL, sku INTEGER NOT NULL, order_qty INTEGER NOT NULL, line_cost DECIMAL(10,2) NOT NULL);
INSERT INTO buy_order_line
SELECT po_no, sku, q, q * outer_size * shelf_price * 0.58
FROM (SELECT po_no, sku, outer_size, shelf_price, 1 + roll(po_no || '-' || sku, 'cases', 4) AS q, row_number() OVER (PARTITION BY po_no ORDER BY roll(po_no || '-' || sku, 'want', 1000), sku) AS pos
      FROM buy_order JOIN rng_product USING (supplier_no))
WHERE pos <= 1 + roll(po_no, 'po lines', 3) ORDER BY 1, 2;

-- Promotions and loyalty

CREATE TABLE mkt_promo (promo_id INTEGER PRIMARY KEY, sku INTEGER NOT NULL, mechanic VARCHAR NOT NULL, funded_by VARCHAR NOT NULL, start_dt DATE NOT NULL, end_dt DATE NOT NULL);
INSERT INTO mkt_promo
SELECT row_number() OVER (ORDER BY starts, sku), sku, one_of(k, 'mechanic', ['Half Price','Third Off','Quarter Off','Quarter Off']), one_of(k, 'funded', ['Supplier','Supplier','Retailer']),
       starts, starts + one_of(k, 'length', [7, 14, 21, 28])
FROM (SELECT sku, sku * 100 + w AS k, DATE '2024-01-03' + (w * 56)::INTEGER + 7 * ((sku % 8)::INTEGER + roll(k, 'start', 4)) AS starts FROM article, range(12) t(w))
WHERE roll(k, 'runs', 100) < 45 AND starts <= DATE '2025-09-30' ORDER BY 1;

CREATE TABLE loy_member (
  member_no INTEGER PRIMARY KEY, forename VARCHAR NOT NULL, surname VARCHAR NOT NULL, email VARCHAR NOT NULL, age_band VARCHAR NOT NULL,
  home_store_no INTEGER NOT NULL, enrolled_dt DATE NOT NULL, marketing_ok BOOLEAN NOT NULL);
INSERT INTO loy_member
SELECT 21000 + i, forename(i), surname(i), lower(forename(i) || '.' || surname(i)) || i || '@mail.example', one_of(i, 'age', ['18-29','30-44','30-44','45-59','45-59','60+','60+']),
       101 + i % 8, DATE '2019-04-01' + roll(i, 'enrolled', 1730), roll(i, 'optin', 100) < 62
FROM range(1200) t(i);

-- Tills

CREATE TABLE pos_basket (
  basket_id INTEGER PRIMARY KEY, store_no INTEGER NOT NULL, till_id INTEGER NOT NULL, trade_dt DATE NOT NULL, rung_ts TIMESTAMP NOT NULL, op_mode INTEGER NOT NULL, card_no VARCHAR);
INSERT INTO pos_basket
SELECT i + 1, store_no, 1 + roll(i, 'lane', lanes), d, d::TIMESTAMP + to_seconds(7 * 3600 + roll(i, 'clock', 15 * 3600)),
       CASE WHEN roll(i, 'mode', 100) < 5 THEN 3 WHEN roll(i, 'mode', 100) < 12 THEN 2 ELSE 1 END,
       CASE WHEN roll(i, 'card', 100) < 52 THEN '634107' || lpad(m::VARCHAR, 7, '0') || (m * 7 % 10) WHEN roll(i, 'card', 100) < 58 + store_no % 4 * 2 THEN '63410799999990' END
FROM (SELECT i, DATE '2024-01-01' + (i * 639 // 22000)::INTEGER AS d, one_of(i, 'store', [101,101,101,102,102,103,104,104,104,105,105,106,107,107,107,108,108]) AS store_no,
             21000 + 8 * roll(i, 'member', 150) + CASE WHEN roll(i, 'away', 10) = 0 THEN roll(i, 'home', 8) ELSE store_no - 101 END AS m
      FROM range(22000) t(i)) JOIN estate USING (store_no)
ORDER BY 1;

CREATE TABLE pos_line (
  basket_id INTEGER NOT NULL, line_no INTEGER NOT NULL, sku INTEGER NOT NULL, qty INTEGER NOT NULL, line_amt DECIMAL(8,2) NOT NULL,
  promo_id INTEGER, promo_amt DECIMAL(8,2) NOT NULL, vat_amt DECIMAL(8,2) NOT NULL, line_ind VARCHAR NOT NULL);
INSERT INTO pos_line
WITH scanned AS MATERIALIZED (
  SELECT basket_id, line_no, trade_dt, basket_id * 10 + line_no AS k, 40000 + roll(k, 'sku', 192) AS sku
  FROM (SELECT basket_id, trade_dt, unnest(range(1, 2 + roll(basket_id, 'lines', 6))) AS line_no FROM pos_basket)
), priced AS MATERIALIZED (
  SELECT s.*, vat_pct, CASE sold_by WHEN 'W' THEN 120 + roll(k, 'grams', 900) ELSE one_of(k, 'qty', [1, 1, 1, 1, 2, 2, 3]) END AS qty,
         CASE sold_by WHEN 'W' THEN pence * qty // 1000 ELSE pence * qty END AS gross
  FROM scanned s JOIN article USING (sku)
), offered AS (
  SELECT p.*, m.promo_id, CASE m.mechanic WHEN 'Half Price' THEN gross // 2 WHEN 'Third Off' THEN gross // 3 WHEN 'Quarter Off' THEN gross // 4 ELSE 0 END AS saving
  FROM priced p LEFT JOIN mkt_promo m ON m.sku = p.sku AND p.trade_dt >= m.start_dt AND p.trade_dt < m.end_dt
)
SELECT basket_id, line_no, sku, qty, gross / 100.0, promo_id, saving / 100.0, (gross - saving) * vat_pct // (100 + vat_pct) / 100.0,
       CASE WHEN line_no > 1 AND roll(k, 'ind', 100) < 6 THEN 'X' WHEN roll(k, 'ind', 100) > 90 THEN 'K' ELSE 'S' END
FROM offered ORDER BY 1, 2;

CREATE TABLE pos_tender (basket_id INTEGER NOT NULL, tender_type VARCHAR NOT NULL, tender_amt DECIMAL(8,2) NOT NULL);
INSERT INTO pos_tender
SELECT basket_id, CASE WHEN trade_dt >= DATE '2025-03-10' AND roll(basket_id, 'gift', 100) < 6 THEN 'GIFTCARD'
                       ELSE one_of(basket_id, 'tender', ['CARD','CARD','CARD','CARD','CARD','CARD','CASH','CASH','CASH','VOUCHER']) END, due
FROM (SELECT basket_id, sum(line_amt - promo_amt) AS due FROM pos_line WHERE line_ind <> 'X' GROUP BY 1) JOIN pos_basket USING (basket_id) ORDER BY 1;

CREATE TABLE loy_points (entry_id INTEGER PRIMARY KEY, member_no INTEGER NOT NULL, entry_dt DATE NOT NULL, entry_type VARCHAR NOT NULL, points INTEGER NOT NULL);
INSERT INTO loy_points
WITH earned AS MATERIALIZED (
  SELECT basket_id, substr(card_no, 7, 7)::INTEGER AS member_no, trade_dt, ceil(tender_amt * 4)::INTEGER AS points
  FROM pos_basket JOIN pos_tender USING (basket_id) WHERE op_mode <> 3 AND card_no <> '63410799999990'
), entries AS (
  SELECT basket_id, member_no, trade_dt AS entry_dt, 'SHOP' AS entry_type, points FROM earned
  UNION ALL SELECT basket_id, member_no, trade_dt, 'BONUS', one_of(basket_id, 'bonus', [25, 50, 100]) FROM earned WHERE roll(basket_id, 'lucky', 10) = 0
  UNION ALL SELECT basket_id, member_no, trade_dt + 20 + roll(basket_id, 'wait', 90), CASE WHEN roll(basket_id, 'fate', 100) < 30 THEN 'VOUCHER' ELSE 'SWEEP' END, points
            FROM earned WHERE roll(basket_id, 'fate', 100) < 38
)
SELECT row_number() OVER (ORDER BY entry_dt, basket_id, entry_type), member_no, entry_dt, entry_type, points FROM entries WHERE entry_dt <= DATE '2025-09-30' ORDER BY 1;

-- Home delivery

CREATE TABLE web_order (
  order_no INTEGER NOT NULL, seq INTEGER NOT NULL, member_no INTEGER NOT NULL, store_no INTEGER NOT NULL, site_no INTEGER NOT NULL, device VARCHAR NOT NULL,
  placed_dt DATE NOT NULL, slot_start_ts TIMESTAMP NOT NULL, slot_end_ts TIMESTAMP NOT NULL, delivery_fee DECIMAL(5,2) NOT NULL, is_cancelled BOOLEAN NOT NULL);
INSERT INTO web_order
SELECT 300000 + i, seq, m.member_no, home_store_no, CASE WHEN home_store_no IN (102, 105) AND roll(i, 'site', 3) = 0 THEN home_store_no ELSE hub_no END,
       one_of(i, 'device', ['App','App','App','Desktop','Desktop','Tablet']), placed,
       (placed + 1 + roll(i * 10 + seq, 'ahead', 4))::TIMESTAMP + to_hours(8 + roll(i * 10 + seq, 'slot', 13)) AS slot, slot + INTERVAL 1 HOUR,
       one_of(i * 10 + seq, 'fee', [1.50, 2.50, 3.50, 4.00, 5.50]), seq = last_seq AND seq > 1 AND roll(i, 'cancel', 100) < 18
FROM (SELECT i, DATE '2024-01-01' + (i * 635 // 4500)::INTEGER AS placed, one_of(i, 'edits', [1, 1, 1, 1, 2, 2, 3]) AS last_seq, 21000 + roll(i, 'shopper', 700) AS shopper FROM range(4500) t(i))
JOIN range(1, 4) s(seq) ON seq <= last_seq JOIN loy_member m ON m.member_no = shopper JOIN estate e ON e.store_no = home_store_no
ORDER BY 1, 2;

CREATE TEMP TABLE dispatched AS
SELECT * FROM (SELECT * FROM web_order QUALIFY seq = max(seq) OVER (PARTITION BY order_no)) WHERE NOT is_cancelled;

CREATE TABLE web_pick (order_no INTEGER NOT NULL, sku INTEGER NOT NULL, pick_dt DATE NOT NULL, ordered_qty INTEGER NOT NULL, picked_qty INTEGER);
INSERT INTO web_pick
SELECT order_no, sku, slot_start_ts::DATE, q, CASE WHEN roll(k, 'short', 100) < 7 + cat_id % 5 * 2 THEN roll(k, 'found', q) END
FROM (SELECT *, order_no * 10 + j AS k, (roll(order_no, 'first', 192) + j * 29) % 192 AS n, one_of(k, 'web qty', [1, 1, 2, 2, 3, 4]) AS q
      FROM (SELECT order_no, slot_start_ts, unnest(range(4 + roll(order_no, 'items', 5))) AS j FROM dispatched))
JOIN article USING (n) WHERE sold_by = 'E' ORDER BY 1, 2;

CREATE TABLE web_van (van_id INTEGER PRIMARY KEY, reg_plate VARCHAR NOT NULL, base_store_no INTEGER NOT NULL, fuel VARCHAR NOT NULL, payload_kg INTEGER NOT NULL);
INSERT INTO web_van
SELECT i + 1, 'YT' || (19 + i % 5) || ' TL' || chr(65 + i::INTEGER), [101, 102, 104, 105, 107][1 + i // 2], CASE WHEN i % 3 = 1 THEN 'Electric' ELSE 'Diesel' END, 850 + 50 * roll(i, 'payload', 7)
FROM range(10) t(i);

CREATE TABLE web_drop (drop_id INTEGER PRIMARY KEY, order_no INTEGER NOT NULL, van_id INTEGER NOT NULL, arrived_ts TIMESTAMP NOT NULL, tote_count INTEGER NOT NULL, distance_miles DECIMAL(4,1) NOT NULL);
INSERT INTO web_drop
SELECT row_number() OVER (ORDER BY slot_start_ts, order_no), order_no, 2 * list_position([101, 102, 104, 105, 107], site_no) - roll(order_no, 'van', 2),
       slot_start_ts + to_seconds(7 + 60 * CASE WHEN roll(order_no, 'late', 100) < 14 THEN 60 + roll(order_no, 'minute', 70) ELSE roll(order_no, 'minute', 59) END)
         - to_hours(CASE WHEN slot_start_ts::DATE BETWEEN '2024-03-31' AND '2024-10-26' OR slot_start_ts >= '2025-03-30' THEN 1 ELSE 0 END),
       1 + roll(order_no, 'totes', CASE WHEN slot_start_ts >= '2025-02-01' THEN 9 ELSE 6 END), (5 + roll(order_no, 'miles', 140)) / 10.0
FROM dispatched ORDER BY 1;

-- Stock

CREATE TABLE stk_balance (store_no INTEGER NOT NULL, sku INTEGER NOT NULL, balance_dt DATE NOT NULL, on_hand_qty INTEGER NOT NULL);
INSERT INTO stk_balance
SELECT store_no, sku, DATE '2025-06-01' + d::INTEGER, CASE WHEN roll(k, 'gap', 100) < 8 THEN 0 ELSE 1 + roll(sku * 1000 + store_no, 'facing', 20) + d % 61 END AS qty
FROM (SELECT store_no, sku, d, (sku * 1000 + store_no) * 1000 + d AS k FROM estate, article, range(122) t(d) WHERE sold_by = 'E')
WHERE d = 0 OR roll(k, 'moved', 100) < 17
QUALIFY qty IS DISTINCT FROM lag(qty) OVER (PARTITION BY store_no, sku ORDER BY d)
ORDER BY 3, 1, 2;

CREATE TABLE stk_writeoff (writeoff_id INTEGER PRIMARY KEY, store_no INTEGER NOT NULL, sku INTEGER NOT NULL, logged_dt DATE NOT NULL, reason_cd INTEGER NOT NULL, cost_amt DECIMAL(8,2) NOT NULL);
INSERT INTO stk_writeoff
SELECT i + 1, 101 + roll(i, 'wo store', 8), sku, DATE '2024-01-01' + (i * 639 // 6000)::INTEGER,
       one_of(i, 'reason', [11, 11, 11, 11, 14, 14, 17, 22, 22, 31, 31]), (1 + roll(i, 'packs', 6)) * pence * 58 // 100 / 100.0
FROM range(6000) t(i) JOIN article ON n = roll(i, 'wo sku', 192) ORDER BY 1;

-- Views

CREATE VIEW v_range AS
SELECT p.sku, p.product_name, p.brand, c.cat_name, c.department, s.supplier_name, p.shelf_price
FROM rng_product p JOIN rng_category c USING (cat_id) JOIN buy_supplier s USING (supplier_no);

CREATE VIEW v_po_outstanding AS
SELECT o.po_no, s.supplier_name, t.store_name, o.raised_dt, o.due_dt
FROM buy_order o JOIN buy_supplier s USING (supplier_no) JOIN org_store t USING (store_no)
WHERE o.received_dt IS NULL;
