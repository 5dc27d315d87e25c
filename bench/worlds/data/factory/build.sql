-- Coteau Kitchens (Saskatchewan): copies of the ERP (erp_) and of the shop-floor system (mes_), as of 2026-03-31.

CREATE TEMP MACRO roll(k, salt, n) AS (md5_number_lower(salt || '/' || k::VARCHAR) % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, xs) AS xs[1 + roll(k, salt, len(xs))];

-- Master data

CREATE TABLE erp_plant (plant_id VARCHAR PRIMARY KEY, plant_name VARCHAR NOT NULL, opened_year INTEGER NOT NULL);
INSERT INTO erp_plant VALUES ('1100', 'Regina', 1987), ('1200', 'Saskatoon', 2004), ('1300', 'Moose Jaw', 2016);

CREATE TABLE erp_item (
  item_no INTEGER PRIMARY KEY, item_name VARCHAR NOT NULL, item_class VARCHAR NOT NULL, family VARCHAR NOT NULL,
  base_uom VARCHAR NOT NULL, shelf_life_days INTEGER, allergens VARCHAR);
INSERT INTO erp_item
SELECT 1000 + i, n, 'finished', ['Soups', 'Sauces', 'Dressings', 'Dips'][1 + (i - 1) // 5], 'case',
       [540, 365, 180, 45][1 + (i - 1) // 5] + 15 * roll(i, 'life', 5), a
FROM (VALUES (1, 'Tomato Basil Soup', NULL), (2, 'Cream of Mushroom Soup', 'BLE;LAIT'), (3, 'Red Lentil Soup', NULL), (4, 'Barley Vegetable Soup', 'BLE'),
  (5, 'Potato Leek Soup', 'LAIT'), (6, 'Marinara Sauce', NULL), (7, 'Alfredo Sauce', 'BLE;LAIT;OEUF'), (8, 'Teriyaki Sauce', 'BLE;SESAME;SOJA'),
  (9, 'Smoky Barbecue Sauce', 'MOUTARDE'), (10, 'Butter Masala Sauce', 'LAIT'), (11, 'Ranch Dressing', 'LAIT;OEUF'), (12, 'Caesar Dressing', 'LAIT;MOUTARDE;OEUF'),
  (13, 'Honey Dijon Dressing', 'MOUTARDE;OEUF'), (14, 'Herb Vinaigrette', 'MOUTARDE'), (15, 'Ginger Miso Dressing', 'SESAME;SOJA'), (16, 'Classic Hummus', 'SESAME'),
  (17, 'Spinach Dip', 'LAIT;OEUF;SOJA'), (18, 'Garden Salsa', NULL), (19, 'Dill Pickle Dip', 'LAIT;MOUTARDE'), (20, 'Black Bean Dip', NULL)) v(i, n, a);
INSERT INTO erp_item
SELECT 2000 + i, n, 'ingredient', f, 'kg', life, a
FROM (VALUES (1, 'Tomato Paste', 'Produce', 540, NULL), (2, 'Diced Onion', 'Produce', 14, NULL), (3, 'Garlic Puree', 'Produce', 90, NULL),
  (4, 'Carrots', 'Produce', 30, NULL), (5, 'Heavy Cream', 'Chilled', 21, 'LAIT'), (6, 'Butter', 'Chilled', 120, 'LAIT'), (7, 'Liquid Yolk', 'Chilled', 28, 'OEUF'),
  (8, 'Red Lentils', 'Dry Goods', 720, NULL), (9, 'Chickpeas', 'Dry Goods', 720, NULL), (10, 'Flour', 'Dry Goods', 270, 'BLE'), (11, 'Sugar', 'Dry Goods', 900, NULL),
  (12, 'Canola Oil', 'Liquids', 365, NULL), (13, 'White Vinegar', 'Liquids', 900, NULL), (14, 'Tamari', 'Liquids', 540, 'SOJA'), (15, 'Tahini', 'Liquids', 365, 'SESAME'),
  (16, 'Sea Salt', 'Seasonings', 1800, NULL), (17, 'Dijon Base', 'Seasonings', 365, 'MOUTARDE'), (18, 'Herb Blend', 'Seasonings', 540, NULL)) v(i, n, f, life, a);
INSERT INTO erp_item
SELECT 3000 + i, n, 'packaging', 'Packaging', 'each', NULL, NULL
FROM (VALUES (1, 'Glass Jar 650 ml'), (2, 'Steel Can 540 ml'), (3, 'Bottle 475 ml'), (4, 'Tub 280 g'), (5, 'Twist Lid'), (6, 'Shipping Carton')) v(i, n);

CREATE TABLE erp_supplier (supplier_no INTEGER PRIMARY KEY, supplier_name VARCHAR NOT NULL, province VARCHAR NOT NULL, pay_terms VARCHAR NOT NULL);
INSERT INTO erp_supplier
SELECT 700 + i, ['Wascana Growers', 'Tisdale Farm Supply', 'Red Coat Commodities', 'Bow Bend Foods', 'Pembina Provisions', 'Northgate Trading', 'Qu Valley Co-op',
                 'Lakehead Wholesale', 'Cypress Ridge Supply', 'Fraser Delta Imports', 'Batoche Brothers', 'Ironwood Industrial'][i],
       one_of(i, 'prov', ['SK', 'SK', 'AB', 'MB', 'ON', 'BC']), CASE WHEN i > 10 THEN 'NET90' ELSE ['NET15', 'NET30', 'NET60'][1 + i % 3] END
FROM range(1, 13) t(i);

CREATE TABLE erp_customer (cust_no INTEGER PRIMARY KEY, cust_name VARCHAR NOT NULL, segment VARCHAR NOT NULL, province VARCHAR NOT NULL, partner_no INTEGER NOT NULL, ap_email VARCHAR);
INSERT INTO erp_customer
SELECT 5001 + i, n || ' ' || ['Markets', 'Catering', 'Distribution'][1 + i // 8], ['Grocery', 'Foodservice', 'Wholesale'][1 + i // 8],
       one_of(i, 'cprov', ['SK', 'AB', 'MB', 'BC', 'ON']), 5001 + (i * 7 + 5) % 24, 'payables' || (5001 + i) || '@' || lower(n) || '.example'
FROM (SELECT i, ['Aspen', 'Bluestem', 'Chinook', 'Drumlin', 'Esker', 'Foxtail', 'Goldeye', 'Harrow'][1 + i % 8] AS n FROM range(24) t(i));

CREATE TABLE erp_carrier (carrier_id INTEGER PRIMARY KEY, carrier_name VARCHAR NOT NULL, refrigerated BOOLEAN NOT NULL);
INSERT INTO erp_carrier VALUES (1, 'Yellowhead Haulage', false), (2, 'Polar Mile', true), (3, 'Gridroad Transport', false), (4, 'Snowgoose Cold Chain', true), (5, 'Meridian Cartage', false);

-- Recipes

CREATE TABLE erp_recipe (recipe_id INTEGER PRIMARY KEY, item_no INTEGER NOT NULL REFERENCES erp_item (item_no), version INTEGER NOT NULL,
  stage VARCHAR NOT NULL, cook_minutes INTEGER NOT NULL, created_on DATE NOT NULL);
INSERT INTO erp_recipe
SELECT row_number() OVER (ORDER BY v, item_no), item_no, v, CASE WHEN v > released THEN one_of(item_no, 'stage', ['LAB', 'PLT']) ELSE 'PRD' END,
       20 + roll(item_no * 10 + v, 'cook', 55), DATE '2022-01-10' + (v::INTEGER - 1) * 330 + roll(item_no * 10 + v, 'made', 200)
FROM (SELECT item_no, 1 + roll(item_no, 'rel', 3) AS released FROM erp_item WHERE item_class = 'finished')
JOIN range(1, 5) t(v) ON v <= released + (item_no % 2) ORDER BY 1;

CREATE TABLE erp_recipe_line (recipe_id INTEGER NOT NULL REFERENCES erp_recipe (recipe_id), component_no INTEGER NOT NULL REFERENCES erp_item (item_no), qty DECIMAL(10, 2) NOT NULL);
INSERT INTO erp_recipe_line
SELECT r.recipe_id, c.item_no, CASE WHEN c.family = 'Seasonings' THEN 100 + roll(r.recipe_id * 9000 + c.item_no, 'q', 300) ELSE 800 + roll(r.recipe_id * 9000 + c.item_no, 'q', 4500) END / 100.0
FROM erp_recipe r JOIN erp_item p ON p.item_no = r.item_no JOIN erp_item c ON c.item_class = 'ingredient'
WHERE CASE WHEN c.allergens IS NOT NULL THEN contains(p.allergens, c.allergens)
           ELSE c.item_no = 2016 OR roll(r.item_no * 9000 + c.item_no, 'uses', 100) < 35 OR roll(r.recipe_id * 9000 + c.item_no, 'tweak', 100) < 12 END
ORDER BY 1, 2;

-- Production

CREATE TABLE mes_line (line_id INTEGER PRIMARY KEY, line_name VARCHAR NOT NULL, plant_id VARCHAR NOT NULL REFERENCES erp_plant (plant_id), pack_format VARCHAR NOT NULL, rated_cases_per_hour INTEGER NOT NULL);
INSERT INTO mes_line VALUES (1, 'Canning 1', '1100', 'can', 260), (2, 'Canning 2', '1200', 'can', 220), (3, 'Jar North', '1100', 'jar', 180), (4, 'Jar South', '1300', 'jar', 210),
  (5, 'Bottling A', '1200', 'bottle', 240), (6, 'Bottling B', '1300', 'bottle', 170), (7, 'Tub Filler', '1100', 'tub', 150);

CREATE TEMP TABLE job AS
SELECT *, least(7, 1 + 2 * ((item_no - 1001) // 5) + roll(i, 'line', 2)) AS line_id
FROM (SELECT i, 410000 + i AS num, 1001 + roll(i, 'item', 20) AS item_no, DATE '2025-01-02' + (i * 480 // 900)::INTEGER AS run_on, 1 + roll(i, 'n', 4) AS batches FROM range(1, 901) t(i));

CREATE TABLE erp_prod_order (order_no VARCHAR PRIMARY KEY, item_no INTEGER NOT NULL REFERENCES erp_item (item_no), plant_id VARCHAR NOT NULL REFERENCES erp_plant (plant_id),
  planned_cases INTEGER NOT NULL, due_dt INTEGER NOT NULL, planner VARCHAR NOT NULL);
INSERT INTO erp_prod_order
SELECT lpad(num::VARCHAR, 10, '0'), item_no, plant_id, batches * 400 + 20 * roll(i, 'plan', 6), (year(due) - 1900) * 1000 + dayofyear(due),
       one_of(i, 'planner', ['D. Kowalchuk', 'M. Desjarlais', 'P. Sandhu', 'T. Friesen'])
FROM (SELECT *, run_on + 2 + roll(i, 'due', 5) AS due FROM job JOIN mes_line USING (line_id)) ORDER BY 1;

CREATE TEMP TABLE run AS
SELECT row_number() OVER (ORDER BY i, s)::INTEGER AS b, *, run_on::TIMESTAMP + to_minutes(360 + roll(i, 'start', 1200) + (s - 1) * 170) AS t0
FROM job JOIN range(1, 5) t(s) ON s <= batches WHERE run_on <= DATE '2026-03-29';

CREATE TABLE mes_batch (batch_id INTEGER PRIMARY KEY, lot_code VARCHAR NOT NULL, job_ref VARCHAR NOT NULL, line_id INTEGER NOT NULL REFERENCES mes_line (line_id),
  started_at TIMESTAMP NOT NULL, ended_at TIMESTAMP NOT NULL, crew_size INTEGER NOT NULL, output_cases INTEGER NOT NULL, pal_cases INTEGER NOT NULL, rework_kg INTEGER NOT NULL, plc_data VARCHAR NOT NULL);
INSERT INTO mes_batch
SELECT b, 'L' || (20000 + CASE WHEN run_on >= DATE '2025-11-01' AND s > 1 AND b % 9 = 0 THEN b - 1 ELSE b END), 'WO' || num || '-' || s, line_id, t0, t0 + to_minutes(95 + roll(b, 'len', 70)),
       CASE WHEN line_id = 1 AND run_on >= DATE '2026-01-01' THEN 7 + roll(b, 'crew', 4) ELSE 3 + roll(b, 'crew', 6) END,
       380 + roll(b, 'out', 70), 380 + roll(b, 'out', 70) - roll(b, 'rej', 22 + line_id * 2), CASE WHEN roll(b, 'rw', 100) < 11 THEN 15 + roll(b, 'rwkg', 160) ELSE 0 END,
       printf('{"kettle":"K%d","rpm":%d,"temp":%d,"pv":{"t1":%.1f,"t2":%.1f,"t3":%.1f}}', 1 + roll(b, 'k', 3), 20 + roll(b, 'rpm', 25), one_of(item_no, 'sp', [90, 92, 95]),
              108 + roll(b, 't1', 120) / 10.0, 84 + roll(b, 't2', 130) / 10.0, 68 + roll(b, 't3', 140) / 10.0)
FROM run ORDER BY b;

CREATE TABLE mes_stop_reason (reason_id INTEGER PRIMARY KEY, reason_name VARCHAR NOT NULL, reason_group VARCHAR NOT NULL);
INSERT INTO mes_stop_reason VALUES (1, 'Filler jam', 'Equipment'), (2, 'Seamer or capper fault', 'Equipment'), (3, 'Labeller fault', 'Equipment'), (4, 'Waiting for ingredients', 'Supply'),
  (5, 'Waiting for packaging', 'Supply'), (6, 'Steam pressure low', 'Utilities'), (7, 'Power dip', 'Utilities'), (8, 'Washdown', 'Sanitation'), (9, 'Product change', 'Changeover'), (10, 'Short crew', 'Labour');

CREATE TABLE mes_downtime (stop_id INTEGER PRIMARY KEY, line_id INTEGER NOT NULL REFERENCES mes_line (line_id), reason_id INTEGER NOT NULL REFERENCES mes_stop_reason (reason_id),
  start_ts BIGINT NOT NULL, duration_min INTEGER NOT NULL);
INSERT INTO mes_downtime
SELECT i, 1 + roll(i, 'dl', 7), one_of(i, 'why', [1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 8, 9, 9, 10]),
       (1735797600 + i * 13000 + roll(i, 'at', 12000)) * 1000, CASE WHEN roll(i, 'short', 100) < 38 THEN 1 + roll(i, 'd', 9) ELSE 10 + roll(i, 'd', 85) END
FROM range(3000) t(i) WHERE i > 0;

-- Quality

CREATE TABLE mes_qc_check (check_id INTEGER PRIMARY KEY, batch_id INTEGER NOT NULL REFERENCES mes_batch (batch_id), test_name VARCHAR NOT NULL, seq INTEGER NOT NULL,
  reading DECIMAL(6, 2) NOT NULL, result VARCHAR NOT NULL, technician VARCHAR NOT NULL);
INSERT INTO mes_qc_check
SELECT row_number() OVER (ORDER BY b, t, a), b, test_name, a,
       CASE WHEN failed AND roll(k * 4 + a, 'probe', 100) < 22 THEN 99.99
            WHEN failed THEN (lo + span + 5 + roll(k * 4 + a, 'r', span // 2)) / 100.0 ELSE (lo + roll(k * 4 + a, 'r', span)) / 100.0 END,
       CASE WHEN failed THEN 'fail' ELSE 'pass' END, one_of(k * 4 + a, 'tech', ['A. Okafor', 'J. Bellerose', 'L. Tran', 'R. Hrycak', 'S. Mehta'])
FROM (SELECT *, a < tries OR (tries > 1 AND roll(k, 'still', 100) < 25) AS failed
      FROM (SELECT b, t, test_name, lo, span, b * 3 + t AS k, CASE WHEN roll(b * 3 + t, 'try', 100) < 2 THEN 3 WHEN roll(b * 3 + t, 'try', 100) < 9 THEN 2 ELSE 1 END AS tries
            FROM run, (VALUES (0, 'pH', 380, 70), (1, 'Brix', 900, 700), (2, 'Salt', 80, 90)) v(t, test_name, lo, span))
      JOIN range(1, 4) r(a) ON a <= tries)
ORDER BY 1;

CREATE TABLE erp_quality_notice (notice_no INTEGER PRIMARY KEY, batch_id INTEGER NOT NULL REFERENCES mes_batch (batch_id), cause VARCHAR NOT NULL, raised_on DATE NOT NULL, cases_affected INTEGER NOT NULL, closed_on DATE);
INSERT INTO erp_quality_notice
SELECT 90000 + row_number() OVER (ORDER BY b), b, one_of(b, 'cause', ['Foreign material', 'Label error', 'Label error', 'Seal defect', 'Seal defect', 'Off flavour', 'Underweight']),
       t0::DATE + 1, 20 + roll(b, 'held', 320), CASE WHEN roll(b, 'open', 100) >= 6 AND t0::DATE + 3 + roll(b, 'rel', 30) <= DATE '2026-03-31' THEN t0::DATE + 3 + roll(b, 'rel', 30) END
FROM run WHERE roll(b, 'hold', 100) < 9 AND t0::DATE < DATE '2026-03-31' ORDER BY 1;

CREATE TABLE mes_quality_hold (hold_id INTEGER PRIMARY KEY, batch_id INTEGER NOT NULL REFERENCES mes_batch (batch_id), hold_reason VARCHAR NOT NULL, held_on DATE NOT NULL, cases_held INTEGER NOT NULL, released_on DATE);
INSERT INTO mes_quality_hold
SELECT notice_no - 90000, batch_id, cause, raised_on, cases_affected, CASE WHEN closed_on < DATE '2025-10-06' THEN closed_on END
FROM erp_quality_notice WHERE raised_on < DATE '2025-10-06' ORDER BY 1;

-- Purchasing

CREATE TABLE erp_po_header (plant_id VARCHAR NOT NULL REFERENCES erp_plant (plant_id), po_no INTEGER NOT NULL, supplier_no INTEGER NOT NULL REFERENCES erp_supplier (supplier_no), ordered_on DATE NOT NULL, buyer VARCHAR NOT NULL);
INSERT INTO erp_po_header
SELECT plant_id, 45000 + i, 701 + roll(plant_id || i, 'sup', 12), DATE '2025-01-02' + (i * 450 // n)::INTEGER, one_of(plant_id || i, 'buyer', ['C. Wiebe', 'H. Nguyen', 'K. Lafond'])
FROM (VALUES ('1100', 260), ('1200', 190), ('1300', 140)) v(plant_id, n) JOIN range(1, 261) t(i) ON i <= n ORDER BY 4, 1, 2;

CREATE TABLE erp_po_line (plant_id VARCHAR NOT NULL, po_no INTEGER NOT NULL, line_no INTEGER NOT NULL, item_no INTEGER NOT NULL REFERENCES erp_item (item_no),
  order_qty INTEGER NOT NULL, net_price DECIMAL(10, 2) NOT NULL, line_ind VARCHAR);
INSERT INTO erp_po_line
SELECT plant_id, po_no, l * 10, item_no, CASE WHEN item_no > 3000 THEN 1000 * (5 + roll(k, 'qty', 40)) ELSE 50 * (4 + roll(k, 'qty', 90)) END,
       CASE WHEN item_no > 3000 THEN 9 + roll(item_no, 'base', 40) ELSE 80 + roll(item_no, 'base', 520) END * (92 + roll(k, 'var', 17)) / 100.0,
       CASE WHEN roll(k, 'ind', 100) < 9 THEN 'LK' WHEN roll(k, 'ind', 100) < 17 THEN 'EX' END
FROM (SELECT *, CASE WHEN roll(k, 'pack', 4) = 0 THEN 3001 + roll(k, 'it', 6) ELSE 2001 + roll(k, 'it', 18) END AS item_no
      FROM (SELECT *, plant_id || po_no || l AS k FROM erp_po_header JOIN range(1, 5) t(l) ON l <= 1 + roll(plant_id || po_no, 'lines', 4)))
ORDER BY 1, 2, 3;

CREATE TABLE erp_goods_receipt (receipt_no INTEGER PRIMARY KEY, recv_site VARCHAR NOT NULL, po_no INTEGER NOT NULL, line_no INTEGER NOT NULL, received_on DATE NOT NULL, received_qty INTEGER NOT NULL);
INSERT INTO erp_goods_receipt
SELECT 600000 + row_number() OVER (ORDER BY d, k, p), plant_id, po_no, line_no, d, (order_qty * one_of(k || p, 'fill', [100, 100, 100, 98, 94])) // (100 * parts)
FROM (SELECT *, ordered_on + 3 + roll(k, 'lead', 8 + supplier_no % 12) + (p::INTEGER - 1) * 6 AS d
      FROM (SELECT *, plant_id || po_no || line_no AS k, one_of(plant_id || po_no || line_no, 'parts', [1, 1, 1, 2]) AS parts
            FROM erp_po_line JOIN erp_po_header USING (plant_id, po_no) WHERE line_ind IS DISTINCT FROM 'LK')
      JOIN range(1, 3) t(p) ON p <= parts)
WHERE d <= DATE '2026-03-31' ORDER BY 1;

-- Stock (ingredients only)

CREATE TABLE erp_stock_move (move_id INTEGER PRIMARY KEY, plant_id VARCHAR NOT NULL REFERENCES erp_plant (plant_id), item_no INTEGER NOT NULL REFERENCES erp_item (item_no),
  posted_on DATE NOT NULL, move_type INTEGER NOT NULL, dc_ind VARCHAR NOT NULL, qty INTEGER NOT NULL);
INSERT INTO erp_stock_move
WITH got AS (
  SELECT receipt_no AS k, l.plant_id, item_no, received_on AS d, received_qty AS q
  FROM erp_goods_receipt g JOIN erp_po_line l ON l.plant_id = g.recv_site AND l.po_no = g.po_no AND l.line_no = g.line_no WHERE item_no < 3000),
moves AS (
  SELECT k, plant_id, item_no, d, 110 AS ty, 'S' AS dc, q FROM got
  UNION ALL SELECT k, plant_id, item_no, d + 2 + roll(k, 'use', 12), 240, 'H', q * (78 + roll(k, 'used', 10)) // 100 FROM got
  UNION ALL SELECT k, plant_id, item_no, d + 15 + roll(k, 'loss', 20), one_of(k, 'how', [520, 520, 530, 540]), 'H', q * (2 + roll(k, 'lost', 7)) // 100 FROM got WHERE roll(k, 'lose', 100) < 35
  UNION ALL SELECT k, plant_id, item_no, last_day(d), 810, one_of(k, 'dir', ['S', 'H', 'H']), 1 + q * roll(k, 'diff', 4) // 100 FROM got WHERE roll(k, 'count', 100) < 25)
SELECT row_number() OVER (ORDER BY d, k, ty), plant_id, item_no, d, ty, dc, q FROM moves WHERE d <= DATE '2026-03-31' ORDER BY 1;

CREATE TABLE erp_stock_balance (month_end DATE NOT NULL, plant_id VARCHAR NOT NULL, item_no INTEGER NOT NULL REFERENCES erp_item (item_no), on_hand_qty INTEGER NOT NULL);
INSERT INTO erp_stock_balance
SELECT e, coalesce(plant_id, '1000'), item_no, sum(CASE dc_ind WHEN 'S' THEN qty ELSE -qty END)
FROM (SELECT last_day(DATE '2025-01-01' + to_months(m::INTEGER)) AS e FROM range(15) t(m)) JOIN erp_stock_move ON posted_on <= e
GROUP BY GROUPING SETS ((e, item_no, plant_id), (e, item_no)) ORDER BY 1, 2, 3;

-- Shipments

CREATE TABLE erp_shipment (shipment_no INTEGER PRIMARY KEY, doc_type VARCHAR NOT NULL, plant_id VARCHAR NOT NULL REFERENCES erp_plant (plant_id), ship_to INTEGER NOT NULL,
  carrier_id INTEGER NOT NULL, shipped_on DATE NOT NULL, freight_cost DECIMAL(9, 2) NOT NULL);
INSERT INTO erp_shipment
SELECT 800000 + i, one_of(i, 'doc', ['ZN', 'ZN', 'ZN', 'ZN', 'ZN', 'ZN', 'ZN', 'ZR', 'ZR', 'ZF', 'ZK']), one_of(i, 'from', ['1100', '1100', '1200', '1300']),
       5001 + least(roll(i, 'to', 24), roll(i, 'to2', 30)), CASE WHEN i > 1250 AND i % 17 = 0 THEN 9 ELSE 1 + roll(i, 'car', 5) END,
       DATE '2025-01-10' + (i * 445 // 1400)::INTEGER, (28000 + roll(i, 'frt', 140000)) / 100.0
FROM range(1, 1401) t(i);

CREATE TABLE erp_shipment_line (shipment_no INTEGER NOT NULL REFERENCES erp_shipment (shipment_no), line_no INTEGER NOT NULL, item_no INTEGER NOT NULL REFERENCES erp_item (item_no),
  ordered_cases INTEGER NOT NULL, shipped_cases INTEGER, case_price DECIMAL(7, 2) NOT NULL);
INSERT INTO erp_shipment_line
SELECT shipment_no, l, item_no, q, CASE WHEN roll(k, 'cut', 100) < 2 THEN 0 WHEN roll(k, 'cut', 100) < 16 THEN q * (50 + roll(k, 'part', 45)) // 100 END, (1800 + roll(item_no, 'list', 2200)) / 100.0
FROM (SELECT shipment_no, l, shipment_no * 10 + l AS k, 1001 + (roll(shipment_no, 'first', 20) + l * 7) % 20 AS item_no, 10 * (4 + roll(shipment_no * 10 + l, 'cases', 36)) AS q
      FROM erp_shipment JOIN range(1, 5) t(l) ON l <= 1 + roll(shipment_no, 'sl', 4))
ORDER BY 1, 2;

-- Views

CREATE VIEW v_batch_log AS
SELECT b.batch_id, b.lot_code, p.plant_name, l.line_name, b.started_at, b.ended_at, b.output_cases
FROM mes_batch b JOIN mes_line l USING (line_id) JOIN erp_plant p USING (plant_id);

CREATE VIEW v_line_stops AS
SELECT d.stop_id, l.line_name, r.reason_name, r.reason_group, d.start_ts, d.duration_min
FROM mes_downtime d JOIN mes_line l USING (line_id) JOIN mes_stop_reason r USING (reason_id);
