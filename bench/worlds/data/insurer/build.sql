-- Pennard Insurance: the BI team's star schema over the Mainstay and Lumen policy systems, as loaded on 2025-12-31.

CREATE TEMP MACRO rnd(k, tag, n) AS (md5_number_lower(tag || '/' || k::VARCHAR) % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, tag, xs) AS xs[1 + rnd(k, tag, len(xs))];
CREATE TEMP MACRO dkey(d) AS (year(d) * 10000 + month(d) * 100 + day(d))::INTEGER;
CREATE TEMP MACRO as_of() AS DATE '2025-12-31';
CREATE TEMP MACRO person(k) AS one_of(k, 'first', ['Aled','Bronwen','Callum','Deepa','Ewan','Farah','Gethin','Harriet','Isla','Jamal','Kirsty','Lewis',
    'Morag','Niall','Olu','Priya','Rhys','Sian','Tomasz','Una','Vikram','Wendy','Yasmin','Zach'])
  || ' ' || one_of(k, 'last', ['Abbott','Bevan','Chaudhry','Doyle','Eze','Firth','Gill','Haworth','Ingram','Jessop','Kaur','Lomax','Mistry','Naylor',
    'Okafor','Pryce','Quigley','Rennie','Sykes','Tudor','Usher','Voss','Whelan','Yeoman','Zielinski']);

-- Small dimensions

CREATE TABLE dim_date (
  date_key INTEGER PRIMARY KEY, calendar_date DATE NOT NULL, calendar_year INTEGER NOT NULL, calendar_quarter INTEGER NOT NULL,
  calendar_month INTEGER NOT NULL, day_of_month INTEGER NOT NULL, day_name VARCHAR NOT NULL, is_weekend BOOLEAN NOT NULL);
INSERT INTO dim_date
SELECT dkey(d), d, year(d), quarter(d), month(d), day(d), dayname(d), isodow(d) > 5
FROM (SELECT DATE '2021-12-01' + i::INTEGER AS d FROM range(1857) t(i)) ORDER BY d;

CREATE TABLE dim_source_system (source_system_key INTEGER PRIMARY KEY, system_name VARCHAR NOT NULL, live_since DATE NOT NULL);
INSERT INTO dim_source_system VALUES (1, 'Mainstay', '2003-05-12'), (2, 'Lumen', '2023-01-01');

CREATE TABLE dim_product (
  product_key INTEGER PRIMARY KEY, product_name VARCHAR NOT NULL, line_of_business VARCHAR NOT NULL, standard_excess DECIMAL(8,2) NOT NULL,
  includes_legal_cover BOOLEAN NOT NULL);
INSERT INTO dim_product VALUES
  (1, 'Drive Essential', 'Motor', 400, false), (2, 'Drive Complete', 'Motor', 250, true), (3, 'Drive Prestige', 'Motor', 500, true),
  (4, 'Hearth Essential', 'Home', 300, false), (5, 'Hearth Complete', 'Home', 150, true), (6, 'Hearth Landlord', 'Home', 350, false);

CREATE TABLE dim_geography (geography_key INTEGER PRIMARY KEY, postcode_area VARCHAR NOT NULL, town VARCHAR NOT NULL, region VARCHAR NOT NULL);
INSERT INTO dim_geography VALUES
  (1, 'CF', 'Cardiff', 'Wales'), (2, 'SA', 'Swansea', 'Wales'), (3, 'BS', 'Bristol', 'South West'), (4, 'EX', 'Exeter', 'South West'),
  (5, 'PL', 'Plymouth', 'South West'), (6, 'B', 'Birmingham', 'Midlands'), (7, 'NG', 'Nottingham', 'Midlands'), (8, 'LS', 'Leeds', 'North'),
  (9, 'M', 'Manchester', 'North'), (10, 'NE', 'Newcastle', 'North'), (11, 'YO', 'York', 'North'), (12, 'EH', 'Edinburgh', 'Scotland'),
  (13, 'RG', 'Reading', 'South East'), (14, 'BN', 'Brighton', 'South East');

CREATE TABLE dim_peril (peril_key INTEGER PRIMARY KEY, peril_name VARCHAR NOT NULL, line_of_business VARCHAR NOT NULL);
INSERT INTO dim_peril VALUES
  (1, 'Collision', 'Motor'), (2, 'Hit while parked', 'Motor'), (3, 'Vehicle theft', 'Motor'), (4, 'Vandalism', 'Motor'),
  (5, 'Escape of water', 'Home'), (6, 'Storm', 'Home'), (7, 'Burglary', 'Home'), (8, 'Fire', 'Home'), (9, 'Accidental damage', 'Home');

CREATE TABLE dim_call_queue (queue_key INTEGER PRIMARY KEY, queue_name VARCHAR NOT NULL);
INSERT INTO dim_call_queue VALUES (1, 'Sales'), (2, 'Renewals'), (3, 'Policy changes'), (4, 'New claims'), (5, 'Existing claims');

CREATE TABLE dim_employee (
  employee_key INTEGER PRIMARY KEY, employee_name VARCHAR NOT NULL, team VARCHAR NOT NULL, office VARCHAR NOT NULL, hire_date DATE NOT NULL);
INSERT INTO dim_employee
SELECT i, person('e' || i), CASE WHEN i <= 24 THEN 'Contact centre' WHEN i <= 38 THEN 'Claims' WHEN i <= 43 THEN 'Customer relations' ELSE 'Underwriting' END,
       CASE WHEN i <= 24 THEN 'Cape Town' ELSE one_of(i, 'office', ['Swansea', 'Swansea', 'Leeds']) END, DATE '2014-01-06' + rnd(i, 'hire', 2900)
FROM range(1, 51) t(i) ORDER BY i;

CREATE TABLE dim_supplier (supplier_key INTEGER PRIMARY KEY, supplier_name VARCHAR NOT NULL, trade VARCHAR NOT NULL, vat_number VARCHAR NOT NULL,
  geography_key INTEGER NOT NULL REFERENCES dim_geography (geography_key));
INSERT INTO dim_supplier
SELECT i + 1, ['Apex','Border','Castle','Delta','Eagle','Forge'][1 + i % 6] || ' ' || ['Bodyworks','Autocare','Restoration','Builders'][1 + i // 6],
       ['Body shop','Mechanic','Drying and restoration','Builder'][1 + i // 6],
       'GB' || (200000000 + rnd(CASE WHEN i IN (6, 8, 22) THEN i - 6 ELSE i END, 'vat', 700000000)), 1 + rnd(i, 'sgeo', 14)
FROM range(24) t(i) ORDER BY i;

-- Brokers

CREATE TEMP TABLE broker_version AS
WITH b AS (
  SELECT i::INTEGER AS b, rnd(i, 'net', 4) AS net,
         ['Aldous','Birkett','Corrie','Denholm','Ellery','Fairlie','Goodwin','Hartnell','Imrie','Jolliffe'][1 + i % 10]
           || [' Insurance Brokers', ' & Partners', ' Risk Services'][1 + i // 10] AS name
  FROM range(30) t(i)),
v AS (
  SELECT b, name, net, 0 AS v, DATE '2021-12-01' AS from_date FROM b
  UNION ALL SELECT b, name, net + 1 + rnd(b, 'move', 2), 1, DATE '2023-06-01' + rnd(b, 'when', 760) FROM b WHERE b % 5 < 2
  UNION ALL SELECT b, name, net + 3, 2, DATE '2026-02-01' FROM b WHERE b % 7 = 3)
SELECT row_number() OVER (ORDER BY v, b)::INTEGER AS broker_key, b, v, name, from_date,
       ['Independent', 'Cobalt Alliance', 'Brokerlink West', 'Northgate Group'][1 + net % 4] AS network,
       coalesce(lead(from_date) OVER (PARTITION BY b ORDER BY v), DATE '2100-01-01') AS to_date
FROM v;

CREATE TABLE dim_broker (
  broker_key INTEGER PRIMARY KEY, agency_code VARCHAR NOT NULL, broker_name VARCHAR NOT NULL, network VARCHAR NOT NULL, rec_state VARCHAR NOT NULL,
  loaded_date DATE NOT NULL);
INSERT INTO dim_broker
SELECT broker_key, 'AG' || (410 + b * 7), name, network, CASE WHEN v = 2 THEN 'P' WHEN to_date <= as_of() THEN 'C' ELSE 'O' END,
       CASE WHEN v = 2 THEN DATE '2025-12-01' + b ELSE from_date END
FROM broker_version ORDER BY broker_key;

-- Customers and policies

CREATE TEMP TABLE pol AS
WITH a AS (
  SELECT i::INTEGER AS k, DATE '2022-01-01' + rnd(i, 'start', 1455) AS inception, 1 + rnd(i, 'party', 2300) AS party,
         one_of(i, 'product', [1, 1, 2, 2, 2, 3, 4, 4, 5, 5, 6]) AS product_key, rnd(i, 'ntu', 100) < 7 AS ntu,
         CASE WHEN rnd(i, 'via', 10) < 6 THEN rnd(i, 'broker', 30) END AS b
  FROM range(1, 3201) t(i)),
s AS (SELECT *, CASE WHEN inception >= DATE '2023-01-01' AND rnd(k, 'system', 10) < 7 THEN 2 ELSE 1 END AS sys FROM a)
SELECT *, (700000 + row_number() OVER (PARTITION BY sys ORDER BY inception, k))::VARCHAR AS policy_number,
       [430, 590, 980, 210, 340, 390][product_key] * (0.7 + rnd(k, 'price', 800) / 1000.0) AS price
FROM s;

CREATE TEMP TABLE cust AS
SELECT row_number() OVER (ORDER BY sys, party)::INTEGER AS customer_key, sys, party FROM (SELECT DISTINCT sys, party FROM pol);

CREATE TABLE dim_customer (
  customer_key INTEGER PRIMARY KEY, source_system_key INTEGER NOT NULL REFERENCES dim_source_system (source_system_key), customer_ref VARCHAR NOT NULL,
  match_id INTEGER NOT NULL, customer_name VARCHAR NOT NULL, date_of_birth DATE NOT NULL,
  geography_key INTEGER NOT NULL REFERENCES dim_geography (geography_key), is_paperless BOOLEAN NOT NULL);
INSERT INTO dim_customer
SELECT customer_key, sys, ['M', 'L'][sys] || (50000 + customer_key * 3), 880000 + party, person(party), DATE '1942-01-01' + rnd(party, 'born', 22000),
       1 + rnd(party, 'geo', 14), rnd(party, 'paper', 10) < 6
FROM cust ORDER BY customer_key;

CREATE TEMP TABLE due AS
SELECT * FROM (
  SELECT k, n::INTEGER AS n, (inception + to_years(n::INTEGER))::DATE AS due_date,
         one_of(k || '-' || n, 'outcome', ['A','A','A','A','A','A','A','A','A','A','A','N','N','N','N','R','R','X','X','U']) AS outcome
  FROM pol, range(1, 4) t(n) WHERE NOT ntu)
WHERE due_date <= as_of();

CREATE TEMP TABLE life AS
WITH e AS (
  SELECT p.*, (SELECT min(due_date) FROM due d WHERE d.k = p.k AND outcome IN ('R', 'X', 'U')) AS lapse,
         CASE WHEN rnd(k, 'cancel', 100) < 10 THEN inception + 30 + 365 * rnd(k, 'cancel-year', 2) + rnd(k, 'cancel-day', 300) END AS cancel
  FROM pol p),
r AS (
  SELECT *, CASE WHEN ntu THEN 'NTU' WHEN cancel <= as_of() AND (lapse IS NULL OR cancel < lapse) THEN 'MTC' WHEN lapse IS NOT NULL THEN 'EXP' END AS reason
  FROM e)
SELECT *, CASE reason WHEN 'NTU' THEN inception WHEN 'MTC' THEN cancel WHEN 'EXP' THEN lapse END AS ended FROM r;

CREATE TABLE dim_policy (
  policy_key INTEGER PRIMARY KEY, source_system_key INTEGER NOT NULL REFERENCES dim_source_system (source_system_key), policy_number VARCHAR NOT NULL,
  customer_key INTEGER NOT NULL REFERENCES dim_customer (customer_key), product_key INTEGER NOT NULL REFERENCES dim_product (product_key),
  broker_key INTEGER REFERENCES dim_broker (broker_key), inception_date DATE NOT NULL, end_date DATE, end_reason VARCHAR, is_in_force BOOLEAN NOT NULL,
  payment_plan VARCHAR NOT NULL);
INSERT INTO dim_policy
SELECT l.k, l.sys, policy_number, customer_key, product_key, v.broker_key, inception, ended, reason, ended IS NULL,
       CASE l.sys WHEN 1 THEN one_of(k, 'plan', ['SP', 'SP', 'SP', 'DD12', 'DD12', 'DD10', 'DD4'])
                  ELSE one_of(k, 'plan', ['Annual', 'Annual', 'Annual', 'Monthly', 'Monthly', 'Monthly', 'Quarterly']) END
FROM life l JOIN cust c USING (sys, party)
LEFT JOIN broker_version v ON v.b = l.b AND inception >= v.from_date AND inception < v.to_date
ORDER BY l.k;

CREATE TABLE dim_vehicle (
  vehicle_key INTEGER PRIMARY KEY, source_system_key INTEGER NOT NULL, policy_number VARCHAR NOT NULL, make VARCHAR NOT NULL, fuel_type VARCHAR NOT NULL,
  year_of_manufacture INTEGER NOT NULL, insurance_group INTEGER NOT NULL, annual_mileage INTEGER NOT NULL);
INSERT INTO dim_vehicle
SELECT row_number() OVER (ORDER BY sys, policy_number), sys, policy_number,
       one_of(k, 'make', ['Ford', 'Ford', 'Ford', 'Vauxhall', 'Vauxhall', 'Volkswagen', 'Volkswagen', 'Toyota', 'Kia', 'Nissan', 'BMW', 'Skoda']),
       CASE WHEN inception >= DATE '2024-03-01' AND rnd(k, 'ev', 10) < 2 THEN 'Electric' ELSE one_of(k, 'fuel', ['Petrol', 'Petrol', 'Petrol', 'Diesel', 'Diesel', 'Hybrid']) END,
       year(inception) - rnd(k, 'age', 12), 1 + rnd(k, 'group', CASE sys WHEN 1 THEN 20 ELSE 50 END),
       CASE WHEN rnd(k, 'undeclared', 100) < 8 THEN 99000 ELSE 2000 + 500 * rnd(k, 'miles', 43) END
FROM pol WHERE product_key <= 3 AND NOT ntu ORDER BY 1;

CREATE TABLE dim_property (
  property_key INTEGER PRIMARY KEY, source_system_key INTEGER NOT NULL, policy_number VARCHAR NOT NULL, property_type VARCHAR NOT NULL,
  bedrooms INTEGER NOT NULL, year_built INTEGER NOT NULL, has_alarm BOOLEAN NOT NULL, buildings_sum_insured INTEGER NOT NULL);
INSERT INTO dim_property
SELECT row_number() OVER (ORDER BY sys, policy_number), sys, policy_number,
       one_of(k, 'ptype', ['Detached', 'Semi-detached', 'Semi-detached', 'Terraced', 'Terraced', 'Flat', 'Bungalow']), 1 + rnd(k, 'beds', 5),
       1880 + rnd(k, 'built', 141), rnd(k, 'alarm', 10) < 4,
       (92 + 70 * rnd(k, 'beds', 5) + 5 * rnd(k, 'rebuild', 55)) * CASE sys WHEN 1 THEN 1 ELSE 1000 END
FROM pol WHERE product_key > 3 AND NOT ntu ORDER BY 1;

-- Renewals, premium and commission

CREATE TABLE fact_renewal (
  renewal_key INTEGER PRIMARY KEY, policy_key INTEGER NOT NULL REFERENCES dim_policy (policy_key), due_date_key INTEGER NOT NULL REFERENCES dim_date (date_key),
  renewal_number INTEGER NOT NULL, expiring_price DECIMAL(10,2) NOT NULL, offered_price DECIMAL(10,2), outcome_cd VARCHAR NOT NULL);
INSERT INTO fact_renewal
SELECT row_number() OVER (ORDER BY due_date, k), k, dkey(due_date), n, price * 1.12 * (1 + 0.07 * (n - 1)),
       price * 1.12 * (1 + 0.07 * n + CASE WHEN outcome = 'A' THEN 0 ELSE rnd(k + n, 'uplift', 12) / 100.0 END), outcome
FROM due JOIN life USING (k) WHERE ended IS NULL OR due_date <= ended ORDER BY 1;

CREATE TEMP TABLE prem AS
WITH t AS (
  SELECT k, 'New business' AS kind, inception AS eff, price AS amt FROM life WHERE NOT ntu
  UNION ALL SELECT k, 'Renewal', due_date, price * (1 + 0.07 * n) FROM due JOIN life USING (k) WHERE outcome IN ('A', 'N') AND (ended IS NULL OR due_date < ended)
  UNION ALL SELECT k, 'Adjustment', inception + 20 + rnd(k, 'mta-day', 600), rnd(k, 'mta', 14000) / 100.0 - 40 FROM life
    WHERE NOT ntu AND rnd(k, 'has-mta', 10) < 3 AND inception + 20 + rnd(k, 'mta-day', 600) < coalesce(ended, as_of())
  UNION ALL SELECT k, 'Cancellation', ended, -price * (335 - rnd(k, 'cancel-day', 300)) / 365 FROM life WHERE reason = 'MTC')
SELECT row_number() OVER (ORDER BY eff, k, kind)::INTEGER AS id, k, kind, eff, eff - rnd(k || kind, 'lag', 12) AS booked, amt::DECIMAL(10,2) AS amt, b,
       CASE WHEN b IS NULL THEN 0 ELSE (9 + rnd(b, 'rate', 12)) / 100.0 END AS rate
FROM t JOIN pol USING (k);

CREATE TABLE fact_premium (
  premium_key INTEGER PRIMARY KEY, policy_key INTEGER NOT NULL REFERENCES dim_policy (policy_key), booked_date_key INTEGER NOT NULL REFERENCES dim_date (date_key),
  transaction_type VARCHAR NOT NULL, gross_premium DECIMAL(10,2) NOT NULL, base_premium DECIMAL(10,2) NOT NULL, written_premium DECIMAL(10,2) NOT NULL);
INSERT INTO fact_premium SELECT id, k, dkey(booked), kind, amt * 1.12, amt, amt * (1 - rate) FROM prem ORDER BY id;

CREATE TEMP TABLE broker_month AS
SELECT v.broker_key, month_end, base, earned
FROM (SELECT b, last_day(booked) AS month_end, sum(amt) AS base, sum((amt * rate)::DECIMAL(10,2)) AS earned FROM prem WHERE b IS NOT NULL GROUP BY ALL) m
JOIN broker_version v ON v.b = m.b AND month_end >= v.from_date AND month_end < v.to_date;

CREATE TABLE fact_commission (
  broker_key INTEGER NOT NULL REFERENCES dim_broker (broker_key), date_key INTEGER NOT NULL REFERENCES dim_date (date_key), commission_amount DECIMAL(10,2) NOT NULL);
INSERT INTO fact_commission SELECT broker_key, dkey(month_end), base * 0.125 FROM broker_month ORDER BY 2, 1;

CREATE TABLE fact_agency_account (
  statement_key INTEGER PRIMARY KEY, broker_key INTEGER NOT NULL REFERENCES dim_broker (broker_key), date_key INTEGER NOT NULL REFERENCES dim_date (date_key),
  collected_amount DECIMAL(10,2) NOT NULL, retained_amount DECIMAL(10,2) NOT NULL);
INSERT INTO fact_agency_account
SELECT row_number() OVER (ORDER BY month_end, broker_key), broker_key, dkey(month_end), base * 1.12, earned FROM broker_month ORDER BY 1;

CREATE TABLE fact_quote (
  quote_key INTEGER PRIMARY KEY, quote_date_key INTEGER NOT NULL REFERENCES dim_date (date_key), product_key INTEGER NOT NULL REFERENCES dim_product (product_key),
  geography_key INTEGER NOT NULL REFERENCES dim_geography (geography_key), channel VARCHAR NOT NULL, quoted_price DECIMAL(10,2) NOT NULL, rating_payload JSON NOT NULL);
INSERT INTO fact_quote
SELECT i, dkey(DATE '2024-01-01' + (i * 730 // 5000)::INTEGER), p, 1 + rnd(i, 'qgeo', 14), one_of(i, 'channel', ['Web', 'Web', 'Phone', 'Broker', 'Broker', 'Comparison site']),
       [480, 660, 1100, 235, 380, 440][p] * (0.7 + rnd(i, 'qprice', 900) / 1000.0),
       '{"engine":"r' || (3 + i // 2600) || '","factors":{"area":' || (1 + rnd(i, 'area', 20))
         || CASE WHEN p <= 3 THEN ',"drivers":' || (1 + rnd(i, 'drivers', 3)) || ',"ubi":"' || one_of(i, 'ubi', ['none', 'none', 'none', 'none', 'none', 'box', 'app']) || '"'
                      || ',"tracker":' || (rnd(i, 'tracker', 10) = 0)
                 ELSE ',"flood_band":' || (1 + rnd(i, 'flood', 5)) END || '}}'
FROM (SELECT i, one_of(i, 'qproduct', [1, 1, 2, 2, 2, 3, 4, 4, 5, 5, 6]) AS p FROM range(1, 5001) t(i)) ORDER BY i;

-- Claims

CREATE TEMP TABLE clm AS
WITH a AS (
  SELECT k, k || '.' || n AS s, product_key, inception + rnd(k || '.' || n, 'loss', 1460) AS loss, ended
  FROM life, range(4) t(n) WHERE NOT ntu AND rnd(k || '.' || n, 'has-claim', 100) < 42),
b AS (
  SELECT *, loss + one_of(s, 'delay', [0, 0, 0, 1, 1, 2, 3, 6, 14]) AS reported, rnd(s, 'info', 100) < 13 AS info,
         CASE WHEN product_key <= 3 THEN one_of(s, 'peril', [1, 1, 1, 1, 2, 2, 3, 4]) ELSE one_of(s, 'peril', [5, 5, 5, 6, 6, 7, 8, 9, 9]) END AS peril,
         CASE WHEN rnd(s, 'big', 100) < 13 THEN 8010 + 50 * rnd(s, 'size', 900) ELSE 560 + 10 * rnd(s, 'size', 420) END AS estimate,
         20 + rnd(s, 'open-days', 320) AS days_open
  FROM a WHERE loss < coalesce(ended, as_of()))
SELECT row_number() OVER (ORDER BY reported, s)::INTEGER AS id, *, reported + days_open AS settles FROM b WHERE reported <= as_of();

CREATE TABLE fact_claim (
  claim_key INTEGER PRIMARY KEY, claim_number INTEGER NOT NULL, policy_key INTEGER NOT NULL REFERENCES dim_policy (policy_key),
  peril_key INTEGER NOT NULL REFERENCES dim_peril (peril_key), handler_key INTEGER NOT NULL REFERENCES dim_employee (employee_key),
  loss_date_key INTEGER NOT NULL REFERENCES dim_date (date_key), reported_date_key INTEGER NOT NULL REFERENCES dim_date (date_key),
  settled_date_key INTEGER REFERENCES dim_date (date_key), record_class VARCHAR NOT NULL, liability_cd INTEGER, initial_estimate DECIMAL(10,2) NOT NULL,
  excess_amount DECIMAL(8,2));
INSERT INTO fact_claim
SELECT id, 30400 + id * 3, k, peril, 25 + rnd(s, 'handler', 14), dkey(loss), dkey(reported), CASE WHEN NOT info AND settles <= as_of() THEN dkey(settles) END,
       CASE WHEN info THEN 'RO' ELSE one_of(s, 'class', ['ST', 'ST', 'FT']) END,
       CASE WHEN peril = 1 THEN one_of(s, 'fault', [1, 1, 1, 2, 3, 3, 3, 3, 4]) WHEN peril = 2 THEN one_of(s, 'fault', [1, 1, 4]) WHEN peril <= 4 THEN 4 END,
       CASE WHEN info THEN 0 ELSE estimate END, CASE WHEN info THEN 0 ELSE one_of(s, 'excess', [NULL, NULL, NULL, NULL, NULL, NULL, 0, 100, 450, 550]) END
FROM clm ORDER BY id;

CREATE TABLE fact_claim_cash (
  cash_key INTEGER PRIMARY KEY, claim_key INTEGER NOT NULL REFERENCES fact_claim (claim_key), posted_date_key INTEGER NOT NULL REFERENCES dim_date (date_key),
  supplier_key INTEGER REFERENCES dim_supplier (supplier_key), cost_head VARCHAR NOT NULL, ledger_side VARCHAR NOT NULL, amount DECIMAL(10,2) NOT NULL);
INSERT INTO fact_claim_cash
WITH t AS (
  SELECT id, 1 AS n, reported + days_open // 3 AS d, 1 + rnd(s, 'supplier', 12) + CASE WHEN peril > 4 THEN 12 ELSE 0 END AS supplier, 'Repairs' AS head, 'D' AS side,
         estimate * (0.3 + rnd(s, 'p1', 300) / 1000.0) AS amt FROM clm WHERE NOT info
  UNION ALL SELECT id, 2, settles, NULL, 'Settlement', 'D', estimate * (0.2 + rnd(s, 'p2', 400) / 1000.0) FROM clm WHERE NOT info
  UNION ALL SELECT id, 3, reported + days_open // 2, NULL, 'Fees', 'D', 90 + rnd(s, 'p3', 400) FROM clm WHERE NOT info AND rnd(s, 'fees', 10) < 3
  UNION ALL SELECT id, 4, settles + 10 + rnd(s, 'back-day', 60), NULL, one_of(s, 'back-head', ['Repairs', 'Settlement']), 'C', estimate * (0.05 + rnd(s, 'p4', 150) / 1000.0)
    FROM clm WHERE NOT info AND rnd(s, 'back', 100) < CASE WHEN peril <= 4 THEN 45 ELSE 15 END)
SELECT row_number() OVER (ORDER BY d, id, n), id, dkey(d), supplier, head, side, amt FROM t WHERE d <= as_of() ORDER BY 1;

CREATE TABLE fact_claim_reserve (
  claim_key INTEGER NOT NULL REFERENCES fact_claim (claim_key), date_key INTEGER NOT NULL REFERENCES dim_date (date_key), reserve_amount DECIMAL(10,2) NOT NULL);
INSERT INTO fact_claim_reserve
SELECT id, date_key, estimate * CASE WHEN calendar_date < reported + days_open // 3 THEN 1 ELSE 0.4 + rnd(s || date_key, 'review', 25) / 100.0 END
FROM clm JOIN dim_date ON calendar_date >= reported AND calendar_date < settles
WHERE NOT info AND calendar_date = last_day(calendar_date) AND calendar_date <= as_of() ORDER BY 2, 1;

CREATE TABLE fact_fraud_referral (
  referral_key INTEGER PRIMARY KEY, case_number INTEGER NOT NULL, subject_ref VARCHAR NOT NULL, referred_date_key INTEGER NOT NULL REFERENCES dim_date (date_key),
  referral_source VARCHAR NOT NULL, risk_score INTEGER NOT NULL, is_fraud_confirmed BOOLEAN NOT NULL);
INSERT INTO fact_fraud_referral
SELECT row_number() OVER (ORDER BY id), 31000 + row_number() OVER (ORDER BY id), 'PEN/' || lpad((30400 + id * 3)::VARCHAR, 8, '0'), dkey(least(reported + rnd(s, 'ref-day', 10), as_of())),
       one_of(s, 'ref-source', ['Handler', 'Scoring model', 'Scoring model', 'Tip-off']), 40 + rnd(s, 'score', 61), rnd(s, 'confirmed', 10) < 3
FROM clm WHERE NOT info AND rnd(s, 'referred', 100) < 14 ORDER BY id;

-- Calls and complaints

CREATE TABLE fact_call (
  call_key INTEGER PRIMARY KEY, call_start TIMESTAMP NOT NULL, queue_key INTEGER NOT NULL REFERENCES dim_call_queue (queue_key), employee_key INTEGER,
  is_answered BOOLEAN NOT NULL, wait_seconds INTEGER NOT NULL, talk_seconds INTEGER NOT NULL);
INSERT INTO fact_call
SELECT i, d::TIMESTAMP + to_seconds(3600 * (one_of(i, 'hour', [8, 9, 9, 9, 10, 10, 11, 12, 12, 13, 14, 15, 16, 17, 17, 18, 19])
         + CASE WHEN d >= DATE '2025-03-30' AND d < DATE '2025-10-26' THEN 1 ELSE 2 END) + rnd(i, 'second', 3600)),
       one_of(i, 'queue', [1, 1, 2, 2, 2, 3, 3, 4, 5, 5]),
       CASE WHEN answered THEN CASE WHEN d >= DATE '2025-09-01' AND rnd(i, 'temp', 10) = 0 THEN 901 + rnd(i, 'agent', 4) ELSE 1 + rnd(i, 'agent', 24) END END, answered,
       CASE WHEN answered THEN rnd(i, 'wait', one_of(i, 'busy', [30, 60, 60, 240])) ELSE rnd(i, 'wait', one_of(i, 'patience', [15, 300])) END,
       CASE WHEN answered THEN 60 + rnd(i, 'talk', 780) ELSE 0 END
FROM (SELECT i, DATE '2025-01-01' + ((i - 1) * 365 // 8000)::INTEGER AS d, rnd(i, 'answered', 100) < 86 AS answered FROM range(1, 8001) t(i)) ORDER BY i;

CREATE TABLE fact_complaint (
  complaint_key INTEGER PRIMARY KEY, policy_key INTEGER NOT NULL REFERENCES dim_policy (policy_key), owner_key INTEGER NOT NULL REFERENCES dim_employee (employee_key),
  received_date_key INTEGER NOT NULL, category VARCHAR NOT NULL, is_upheld BOOLEAN NOT NULL, redress_amount DECIMAL(8,2) NOT NULL);
INSERT INTO fact_complaint
SELECT row_number() OVER (ORDER BY d, k), k, 39 + rnd(k, 'owner', 5), d - DATE '1899-12-30',
       one_of(k, 'category', ['Claim delay', 'Claim delay', 'Claim decision', 'Price', 'Price', 'Staff conduct', 'Documents']), upheld,
       CASE WHEN upheld THEN 25 + 5 * rnd(k, 'redress', 60) ELSE 0 END
FROM (SELECT k, inception + 5 + rnd(k, 'complaint-day', 420) AS d, rnd(k, 'upheld', 100) < 45 AS upheld FROM life WHERE NOT ntu AND rnd(k, 'complains', 100) < 17)
WHERE d <= as_of() ORDER BY 1;

-- Views

CREATE VIEW vw_policy_book AS
SELECT p.policy_key, s.system_name, p.policy_number, pr.product_name, pr.line_of_business, g.region, p.inception_date, p.end_date, p.end_reason, p.is_in_force, p.payment_plan
FROM dim_policy p
JOIN dim_source_system s ON s.source_system_key = p.source_system_key
JOIN dim_product pr ON pr.product_key = p.product_key
JOIN dim_customer c ON c.customer_key = p.customer_key
JOIN dim_geography g ON g.geography_key = c.geography_key;

CREATE VIEW vw_claim_listing AS
SELECT c.claim_key, c.claim_number, pr.product_name, pr.line_of_business, pe.peril_name, d.calendar_date AS reported_date, c.record_class, c.liability_cd, c.initial_estimate
FROM fact_claim c
JOIN dim_policy p ON p.policy_key = c.policy_key
JOIN dim_product pr ON pr.product_key = p.product_key
JOIN dim_peril pe ON pe.peril_key = c.peril_key
JOIN dim_date d ON d.date_key = c.reported_date_key;
