-- Brolga Connect, a Queensland mobile and broadband operator: reporting warehouse as of the night of 2026-03-31.
-- Tables are prefixed by source: ref (reference), crm, bil (billing), med (mediation), care (support), net (network), fld (field force).

CREATE TEMP MACRO rnd(k, salt, n) AS (hash(salt || '/' || k::VARCHAR || '/brolga') % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, items) AS items[1 + rnd(k, salt, len(items))];
CREATE TEMP MACRO office_ts(d, k) AS d::TIMESTAMP + to_seconds(8 * 3600 + rnd(k, 'clock', 11 * 3600));
CREATE TEMP MACRO person(k) AS
  one_of(k, 'first', ['Aiden','Bronwyn','Callum','Darcy','Eleni','Flynn','Gemma','Hamish','Isla','Jarrah','Kylie','Lachlan','Mei','Nikhil','Orla','Priya','Rhys','Shona','Tane','Willa'])
  || ' ' || one_of(k, 'last', ['Abbott','Bianchi','Costello','Doyle','Egan','Farrugia','Grech','Hennessy','Irwin','Jensen','Kovac','Lam','McBride','Nguyen','Oakes','Pappas','Rowe','Singh','Tierney','Vella','Walsh']);

-- Reference

CREATE TABLE ref_region (region_id INTEGER PRIMARY KEY, region_nm VARCHAR NOT NULL, hub_town VARCHAR NOT NULL);
INSERT INTO ref_region VALUES (1, 'Far North', 'Cairns'), (2, 'Dry Tropics', 'Townsville'), (3, 'Whitsunday', 'Mackay'),
  (4, 'Capricornia', 'Rockhampton'), (5, 'Wide Bay', 'Bundaberg'), (6, 'Darling Downs', 'Toowoomba');

CREATE TABLE ref_plan (plan_cd VARCHAR PRIMARY KEY, plan_nm VARCHAR NOT NULL, product_line VARCHAR NOT NULL, monthly_fee DECIMAL(8,2) NOT NULL, launch_dt DATE NOT NULL);
INSERT INTO ref_plan VALUES
  ('M1', 'Pocket', 'Mobile', 19, '2020-02-03'), ('M2', 'Everyday', 'Mobile', 35, '2020-02-03'),
  ('M3', 'Roadtrip', 'Mobile', 52, '2020-08-10'), ('M4', 'Big Sky', 'Mobile', 69, '2021-03-01'),
  ('F1', 'Fibre 25', 'Fibre', 65, '2020-02-03'), ('F2', 'Fibre 50', 'Fibre', 82, '2020-02-03'),
  ('F3', 'Fibre 100', 'Fibre', 99, '2020-11-02'), ('F4', 'Fibre Gigabit', 'Fibre', 149, '2021-11-01'),
  ('W1', 'Paddock Lite', 'Fixed Wireless', 55, '2020-05-04'), ('W2', 'Paddock', 'Fixed Wireless', 74, '2020-05-04'),
  ('W3', 'Homestead', 'Fixed Wireless', 92, '2021-02-01'), ('W4', 'Station', 'Fixed Wireless', 118, '2021-07-05');

CREATE TABLE ref_dealer (dealer_id INTEGER PRIMARY KEY, dealer_nm VARCHAR NOT NULL, dealer_type VARCHAR NOT NULL);
INSERT INTO ref_dealer VALUES (1, 'Brolga Online', 'online'), (2, 'Brolga Telesales', 'telesales'), (3, 'Cairns Esplanade Store', 'store'),
  (4, 'Townsville Strand Store', 'store'), (5, 'Toowoomba Range Store', 'store'), (6, 'Canefield Electrical', 'partner'), (7, 'Outback Comms', 'partner');

-- CRM

CREATE TABLE crm_account (
  acct_no INTEGER PRIMARY KEY, acct_nm VARCHAR NOT NULL, email_addr VARCHAR NOT NULL, segment VARCHAR NOT NULL, brand_cd VARCHAR NOT NULL,
  region_id INTEGER NOT NULL, bill_cycle INTEGER NOT NULL, open_dt DATE NOT NULL);
INSERT INTO crm_account
SELECT 700000 + i, person(i), lower(replace(person(i), ' ', '.')) || i || '@mail.example',
       one_of(i, 'segment', ['consumer','consumer','consumer','consumer','business','business','farm']),
       one_of(i, 'brand', ['BR','BR','BR','BR','BR','ZP','ZP','KM']),
       one_of(i, 'region', [1,1,1,2,2,2,2,3,3,4,4,5,6,6,6]), 1 + rnd(i, 'cycle', 2), DATE '2022-01-10' + rnd(i, 'opened', 1500)
FROM range(1, 1801) t(i);

CREATE TEMP TABLE svc AS
WITH a AS (
  SELECT 10000 + row_number() OVER (ORDER BY acct_no, n) AS svc_id, acct_no, brand_cd, region_id AS acct_region, bill_cycle, open_dt, n
  FROM crm_account JOIN range(3) t(n) ON n <= rnd(acct_no, 'services', 3)
), b AS (
  SELECT *, CASE WHEN brand_cd = 'KM' THEN 'Mobile' ELSE one_of(svc_id, 'line', ['Mobile','Mobile','Mobile','Fibre','Fibre','Fixed Wireless']) END AS product_line,
         open_dt + CASE WHEN n = 0 THEN 0 ELSE rnd(svc_id, 'added', DATE '2026-03-20' - open_dt) END AS order_dt,
         rnd(svc_id, 'fate', 100) AS fate, one_of(svc_id, 'reason', ['PORT','PORT','CUST','CUST','DEBT','MIGR','MIGR','RELO','COOL']) AS rsn
  FROM a
), c AS (
  SELECT *, CASE WHEN order_dt < DATE '2026-02-15' OR rnd(svc_id, 'waiting', 2) = 0 THEN order_dt + 1 + rnd(svc_id, 'lead', 9) END AS start_dt FROM b
), d AS (
  SELECT *, CASE WHEN fate < 27 AND start_dt < DATE '2026-02-01' THEN
              start_dt + CASE WHEN rsn = 'COOL' THEN 2 + rnd(svc_id, 'cool', 8) ELSE 30 + rnd(svc_id, 'life', greatest(1, DATE '2026-03-01' - start_dt)) END END AS end_dt
  FROM c
)
SELECT * EXCLUDE (n), CASE WHEN start_dt IS NULL THEN 10 WHEN end_dt IS NOT NULL THEN 90 WHEN fate >= 94 THEN 30 WHEN fate >= 90 THEN 40 ELSE 20 END AS svc_stat,
       CASE WHEN product_line = 'Mobile' THEN 491000000 + svc_id * 37 END AS nsn,
       CASE product_line WHEN 'Mobile' THEN 'M' WHEN 'Fibre' THEN 'F' ELSE 'W' END AS family, one_of(svc_id, 'tier', [0,0,1,1,1,2,2,3]) AS tier
FROM d;

CREATE TABLE crm_service (
  svc_id INTEGER PRIMARY KEY, acct_no INTEGER NOT NULL REFERENCES crm_account (acct_no), product_line VARCHAR NOT NULL, msisdn VARCHAR,
  svc_stat INTEGER NOT NULL, region_id INTEGER, start_dt DATE, contract_end_dt DATE NOT NULL, end_dt DATE, disc_rsn_cd VARCHAR);
INSERT INTO crm_service
SELECT svc_id, acct_no, product_line, '0' || nsn::VARCHAR, svc_stat,
       CASE WHEN rnd(svc_id, 'elsewhere', 4) = 0 THEN 1 + (acct_region + rnd(svc_id, 'where', 5)) % 6 END, start_dt,
       CASE WHEN rnd(svc_id, 'contract', 5) < 2 THEN DATE '2099-12-31' ELSE (coalesce(start_dt, order_dt) + to_months(one_of(svc_id, 'term', [12,24,24,36])))::DATE END,
       end_dt, CASE WHEN end_dt IS NOT NULL THEN CASE WHEN rsn = 'PORT' AND product_line <> 'Mobile' THEN 'CUST' ELSE rsn END END
FROM svc ORDER BY svc_id;

CREATE TABLE crm_service_plan (svc_id INTEGER NOT NULL, hist_seq INTEGER NOT NULL, plan_cd VARCHAR NOT NULL, request_dt DATE NOT NULL);
INSERT INTO crm_service_plan
SELECT svc_id, s, family || (1 + (tier + 4 - s) % 4), order_dt + ((coalesce(end_dt, DATE '2026-03-31') - order_dt) * (depth - s) // (depth + 2))::INTEGER
FROM (SELECT *, CASE WHEN start_dt IS NULL THEN 0 ELSE one_of(svc_id, 'changes', [0,0,1,1,2]) END AS depth FROM svc)
JOIN range(-1, 3) t(s) ON s <= depth AND (s >= 0 OR rnd(svc_id, 'stuck', 7) = 0)
ORDER BY svc_id, s;

CREATE TABLE crm_order (
  order_no INTEGER PRIMARY KEY, svc_id INTEGER NOT NULL, dealer_id INTEGER NOT NULL REFERENCES ref_dealer (dealer_id), order_dt DATE NOT NULL, order_doc JSON NOT NULL);
INSERT INTO crm_order
SELECT 300000 + row_number() OVER (ORDER BY order_dt, svc_id), svc_id, one_of(svc_id, 'dealer', [1,1,1,1,2,2,3,3,4,5,6,7]), order_dt,
       ('{"delivery":"' || one_of(svc_id, 'delivery', ['post','courier','pickup']) || '"'
        || CASE WHEN product_line = 'Mobile' AND rnd(svc_id, 'ported', 5) < 3
                THEN ',"mnp":{"donor":"' || one_of(svc_id, 'donor', ['Austel','Austel','Austel','Austel','Southern Star','Southern Star','Vantel','Reef Mobile']) || '","attempts":' || (1 + rnd(svc_id, 'tries', 2)) || '}' ELSE '' END
        || '}')::JSON
FROM svc WHERE brand_cd <> 'KM' ORDER BY 1;

CREATE TABLE crm_device (device_id INTEGER PRIMARY KEY, svc_id INTEGER NOT NULL, imei VARCHAR NOT NULL, maker VARCHAR NOT NULL, sale_price DECIMAL(8,2) NOT NULL, sold_dt DATE NOT NULL);
INSERT INTO crm_device
SELECT i, svc_id, (350000000000000 + CASE WHEN i % 23 = 0 THEN i - 11 ELSE i END * 7919)::VARCHAR,
       one_of(CASE WHEN i % 23 = 0 THEN i - 11 ELSE i END, 'maker', ['Apple','Apple','Apple','Samsung','Samsung','Google','Motorola']), 249 + 50 * rnd(i, 'price', 30), order_dt
FROM (SELECT row_number() OVER (ORDER BY order_dt, svc_id) AS i, * FROM svc WHERE brand_cd <> 'KM' AND product_line = 'Mobile' AND rnd(svc_id, 'handset', 2) = 0)
ORDER BY i;

-- Billing

CREATE TABLE bil_run (run_id INTEGER PRIMARY KEY, run_dt DATE NOT NULL, bill_cycle INTEGER NOT NULL, run_mode VARCHAR NOT NULL);
INSERT INTO bil_run
SELECT 500 + row_number() OVER (ORDER BY m, c, q DESC), (DATE '2025-01-01' + to_months(m))::DATE + (CASE c WHEN 1 THEN 3 ELSE 17 END - q)::INTEGER, c, CASE q WHEN 1 THEN 'P' ELSE 'L' END
FROM range(15) a(m), range(1, 3) b(c), range(2) d(q) WHERE q = 0 OR (m + c) % 3 = 0 ORDER BY 1;

CREATE TEMP TABLE charge AS
WITH x AS (
  SELECT r.run_id, r.run_dt, s.acct_no, s.svc_id, s.svc_id * 100 + month(r.run_dt) + 12 * (year(r.run_dt) - 2025) AS k, p.monthly_fee, s.product_line
  FROM svc s JOIN bil_run r ON r.bill_cycle = s.bill_cycle AND r.run_dt >= s.start_dt AND r.run_dt <= coalesce(s.end_dt, DATE '2026-12-31')
  JOIN ref_plan p ON p.plan_cd = s.family || (1 + s.tier) WHERE s.brand_cd <> 'KM'
), y AS (
  SELECT run_id, run_dt, acct_no, svc_id, 'plan' AS charge_type, monthly_fee AS amt FROM x
  UNION ALL SELECT run_id, run_dt, acct_no, svc_id, 'usage', (50 + rnd(k, 'usage', 2400)) * 0.01 FROM x WHERE rnd(k, 'has usage', 6) = 0
  UNION ALL SELECT run_id, run_dt, acct_no, svc_id, 'roaming', 5 * (1 + rnd(k, 'roam', 14)) FROM x WHERE product_line = 'Mobile' AND rnd(k, 'has roaming', 14) = 0
  UNION ALL SELECT run_id, run_dt, acct_no, svc_id, 'equipment', 12.5 FROM x WHERE rnd(svc_id, 'rents', 9) = 0
)
SELECT 8000000 + dense_rank() OVER (ORDER BY run_id, acct_no) AS invoice_no, * FROM y;

CREATE TABLE bil_invoice (
  invoice_no INTEGER PRIMARY KEY, run_id INTEGER NOT NULL, acct_no INTEGER NOT NULL, invoice_dt DATE NOT NULL, due_dt DATE NOT NULL,
  invoice_amt DECIMAL(10,2) NOT NULL, cycle_amt DECIMAL(10,2) NOT NULL);
INSERT INTO bil_invoice
SELECT invoice_no, run_id, acct_no, run_dt, run_dt + 14, sum(amt) + CASE WHEN rnd(invoice_no, 'arrears', 5) = 0 THEN (1500 + rnd(invoice_no, 'owed', 19000)) * 0.01 ELSE 0 END, sum(amt)
FROM charge GROUP BY invoice_no, run_id, acct_no, run_dt ORDER BY invoice_no;

CREATE TABLE bil_invoice_line (invoice_no INTEGER NOT NULL, line_no INTEGER NOT NULL, svc_id INTEGER NOT NULL, charge_type VARCHAR NOT NULL, line_amt DECIMAL(10,2) NOT NULL);
INSERT INTO bil_invoice_line
SELECT invoice_no, row_number() OVER (PARTITION BY invoice_no ORDER BY svc_id, charge_type), svc_id, charge_type, amt FROM charge ORDER BY 1, 2;

CREATE TABLE bil_payment (receipt_no INTEGER PRIMARY KEY, acct_no INTEGER NOT NULL, paid_dt DATE NOT NULL, pay_method VARCHAR NOT NULL, paid_amt DECIMAL(10,2) NOT NULL);
INSERT INTO bil_payment
SELECT row_number() OVER (ORDER BY invoice_no), acct_no, invoice_dt + rnd(invoice_no, 'paid', 20),
       one_of(acct_no, 'method', ['direct_debit','direct_debit','direct_debit','card','card','bpay']), invoice_amt
FROM bil_invoice JOIN bil_run USING (run_id)
WHERE run_mode = 'L' AND rnd(invoice_no, 'unpaid', 6) > 0 AND invoice_dt + rnd(invoice_no, 'paid', 20) <= DATE '2026-03-31' ORDER BY 1;

CREATE TABLE bil_adjustment (adj_id INTEGER PRIMARY KEY, acct_no INTEGER NOT NULL, adj_dt DATE NOT NULL, adj_reason VARCHAR NOT NULL, adj_amt DECIMAL(10,2) NOT NULL);
INSERT INTO bil_adjustment
SELECT row_number() OVER (ORDER BY invoice_no), acct_no, invoice_dt + rnd(invoice_no, 'adjusted', 12),
       one_of(invoice_no, 'why', ['rating error','rating error','plan change','plan change','equipment','dispute']),
       (300 + rnd(invoice_no, 'size', 8500)) * CASE WHEN rnd(invoice_no, 'way', 5) < 2 THEN -0.01 ELSE 0.01 END
FROM bil_invoice JOIN bil_run USING (run_id) WHERE run_mode = 'L' AND rnd(invoice_no, 'has adjustment', 11) = 0 ORDER BY 1;

-- Mediation (the last three months are kept)

CREATE TABLE med_voice_cdr (
  cdr_id INTEGER PRIMARY KEY, call_ref BIGINT NOT NULL, a_number BIGINT NOT NULL, dest_class VARCHAR NOT NULL, start_tm BIGINT NOT NULL,
  duration_sec INTEGER NOT NULL, rated_amt INTEGER NOT NULL);
INSERT INTO med_voice_cdr
WITH c AS (
  SELECT svc_id * 100 + n AS k, nsn, start_dt, end_dt, DATE '2026-01-01' + rnd(svc_id * 100 + n, 'day', 90) AS d
  FROM svc JOIN range(44) t(n) ON n < 6 + rnd(svc_id, 'chatty', 38) WHERE product_line = 'Mobile' AND brand_cd <> 'KM'
), e AS (
  SELECT k, nsn, one_of(k, 'dest', ['mobile','mobile','mobile','mobile','mobile','landline','landline','international','premium']) AS dest,
         epoch_ms(d::TIMESTAMP) + (rnd(k, 'second', 15 * 3600) + (6 - 10) * 3600)::BIGINT * 1000 + rnd(k, 'milli', 1000) AS t0,
         CASE WHEN rnd(k, 'long', 8) = 0 THEN 700 + rnd(k, 'secs', 4200) ELSE 8 + rnd(k, 'secs', 500) END AS secs
  FROM c WHERE d >= start_dt AND d <= coalesce(end_dt, d)
)
SELECT row_number() OVER (ORDER BY t0 + p * 900000, k), 40000000000 + k * 13, 61000000000 + nsn, dest, t0 + p * 900000, least(900, secs - p * 900),
       least(900, secs - p * 900) * CASE dest WHEN 'international' THEN 65 WHEN 'premium' THEN 180 WHEN 'landline' THEN 12 ELSE 9 END
FROM e JOIN range(6) t(p) ON p * 900 < secs ORDER BY 1;

CREATE TEMP TABLE traffic AS
SELECT svc_id, d AS usage_dt, CASE product_line WHEN 'Fibre' THEN 'fibre' ELSE one_of(k, 'bearer', ['4G','4G','5G']) END AS bearer,
       (20000 + rnd(k, 'down', 2500000))::BIGINT * CASE product_line WHEN 'Mobile' THEN 1 WHEN 'Fibre' THEN 14 ELSE 6 END AS dl, k
FROM (SELECT *, svc_id * 100 + n AS k, DATE '2026-01-01' + n::INTEGER AS d FROM svc, range(90) t(n) WHERE brand_cd <> 'KM' AND (svc_id + n) % 6 = 0)
WHERE d >= start_dt AND d <= coalesce(end_dt, d);

CREATE TABLE med_data_daily (svc_id INTEGER NOT NULL, usage_dt DATE NOT NULL, bearer VARCHAR NOT NULL, dl_vol BIGINT NOT NULL, ul_vol BIGINT NOT NULL);
INSERT INTO med_data_daily
SELECT svc_id, usage_dt, bearer, dl, dl // (6 + rnd(k, 'up', 9)) FROM traffic WHERE rnd(k, 'late file', 7) > 0 ORDER BY usage_dt, svc_id;

CREATE TABLE med_data_daily_nx (svc_id INTEGER NOT NULL, usage_dt DATE NOT NULL, bearer VARCHAR NOT NULL, dl_vol BIGINT NOT NULL, ul_vol BIGINT NOT NULL);
INSERT INTO med_data_daily_nx
SELECT svc_id, usage_dt, bearer, dl, dl // (6 + rnd(k, 'up', 9)) FROM traffic ORDER BY usage_dt, svc_id;

-- Support

CREATE TABLE care_agent (agent_id INTEGER PRIMARY KEY, agent_nm VARCHAR NOT NULL, team_nm VARCHAR NOT NULL, hire_dt DATE NOT NULL);
INSERT INTO care_agent
SELECT i, person(i + 50000), one_of(i, 'team', ['Frontline','Frontline','Frontline','Tech Desk','Tech Desk','Saves','Accounts']), DATE '2020-03-02' + rnd(i, 'hired', 1700)
FROM range(1, 43) t(i);

CREATE TABLE care_case (
  case_id INTEGER PRIMARY KEY, acct_no INTEGER NOT NULL, agent_id INTEGER NOT NULL REFERENCES care_agent (agent_id), contact_chan VARCHAR NOT NULL,
  topic VARCHAR NOT NULL, open_ts TIMESTAMP NOT NULL, close_ts TIMESTAMP, close_cd VARCHAR);
INSERT INTO care_case
WITH a AS (
  SELECT acct_no * 10 + n AS k, acct_no, open_dt, office_ts(DATE '2025-01-01' + rnd(acct_no * 10 + n, 'raised', 455), acct_no * 10 + n) AS ts
  FROM crm_account JOIN range(8) t(n) ON n < rnd(acct_no, 'cases', 9) WHERE brand_cd <> 'KM'
), b AS (
  SELECT *, one_of(k, 'channel', [1,1,1,1,2,2,2,3,4]) AS ch, one_of(k, 'closure', ['RES','RES','RES','RES','RES','NFA','WDN','MRG']) AS cd FROM a WHERE ts >= open_dt
), c AS (
  SELECT *, ts + to_minutes(CASE WHEN cd = 'MRG' THEN 3 + rnd(k, 'took', 50) ELSE 20 + rnd(k, 'took', 9000) END) AS done FROM b
)
SELECT 20000 + row_number() OVER (ORDER BY ts, k), acct_no, 1 + rnd(k, 'agent', 42),
       CASE WHEN ts < TIMESTAMP '2025-08-11' THEN ['PHONE','WEBCHAT','EMAIL','STORE'][ch] ELSE ['voice','messaging','EMAIL','STORE'][ch] END,
       one_of(k, 'topic', ['billing','billing','billing','coverage','coverage','speed','speed','handset','moving']), ts,
       CASE WHEN done < TIMESTAMP '2026-04-01' THEN done END, CASE WHEN done < TIMESTAMP '2026-04-01' THEN cd END
FROM c ORDER BY 1;

CREATE TABLE care_survey (survey_id INTEGER PRIMARY KEY, case_id INTEGER NOT NULL, response_dt DATE NOT NULL, csat_score INTEGER NOT NULL);
INSERT INTO care_survey
SELECT row_number() OVER (ORDER BY d, case_id), case_id, d, one_of(case_id, 'score', [1,2,3,3,4,4,4,5,5,5])
FROM (SELECT case_id, close_ts::DATE AS d FROM care_case WHERE close_cd <> 'MRG' AND rnd(case_id, 'answered', 3) = 0
      UNION ALL SELECT 19000 + i * 7, DATE '2024-11-01' + rnd(i, 'old', 60) FROM range(90) t(i))
ORDER BY 1;

-- Network and field force

CREATE TABLE net_site (
  region_id INTEGER NOT NULL, site_no INTEGER NOT NULL, site_nm VARCHAR NOT NULL, structure VARCHAR NOT NULL, backhaul VARCHAR NOT NULL,
  height_m INTEGER NOT NULL, on_air_dt DATE NOT NULL);
INSERT INTO net_site
SELECT region_id, n, ['Ironbark','Cassowary','Gidgee','Wattle','Bunya','Coolibah','Pandanus','Mulga','Quandong','Tallow','Saltbush','Kurrajong','Lignum','Boab','Yarran','Myall','Belah','Wilga'][n]
         || ' ' || ['Ridge','Creek','Gap','Flat','Point','Hill'][1 + (region_id + n) % 6],
       one_of(region_id * 100 + n, 'structure', ['lattice tower','monopole','monopole','rooftop','water tower']),
       CASE WHEN (region_id * 5 + n) % 13 = 0 THEN 'satellite' ELSE one_of(region_id * 100 + n, 'backhaul', ['fibre','fibre','microwave']) END,
       15 + rnd(region_id * 100 + n, 'height', 46),
       CASE WHEN (region_id * 5 + n) % 13 = 0 THEN DATE '2024-09-02' + rnd(region_id * 100 + n, 'air', 100) ELSE DATE '2018-01-15' + rnd(region_id * 100 + n, 'air', 2100) END
FROM ref_region JOIN range(1, 19) t(n) ON n <= 19 - region_id ORDER BY 1, 2;

CREATE TABLE net_fault (
  fault_id INTEGER PRIMARY KEY, region_id INTEGER NOT NULL, site_no INTEGER NOT NULL, cause VARCHAR NOT NULL, severity VARCHAR NOT NULL,
  down_ts TIMESTAMP NOT NULL, restore_ts TIMESTAMP NOT NULL, svcs_affected INTEGER NOT NULL);
INSERT INTO net_fault
SELECT row_number() OVER (ORDER BY ts, k), region_id, site_no, one_of(k, 'cause', ['power','power','power','storm','storm','cable cut','hardware','hardware','software']),
       one_of(k, 'severity', ['minor','minor','minor','major','major','critical']), ts,
       ts + to_minutes(7 + 10 * rnd(k, 'out', one_of(k, 'tail', [12, 40, 110]))), 11 + 2 * rnd(k, 'hit', 320)
FROM (SELECT *, TIMESTAMP '2025-01-01' + to_minutes(rnd(k, 'down', 453 * 1440)) AS ts
      FROM (SELECT region_id, site_no, region_id * 10000 + site_no * 100 + n AS k FROM net_site JOIN range(30) t(n) ON n < 2 + rnd(region_id * 100 + site_no, 'flaky', 28)))
ORDER BY 1;

CREATE TABLE fld_job (job_id INTEGER PRIMARY KEY, svc_id INTEGER NOT NULL, job_type VARCHAR NOT NULL, contractor_nm VARCHAR NOT NULL, appt_dt DATE NOT NULL, result_cd VARCHAR NOT NULL);
INSERT INTO fld_job
SELECT row_number() OVER (ORDER BY d, k), svc_id, CASE n WHEN 0 THEN 'install' ELSE 'repair' END,
       one_of(k, 'crew', ['Linesmith','Linesmith','Northern Splice','Northern Splice','Redgum Field Services','TowerOne']), d,
       one_of(k, 'result', ['R1','R1','R1','R1','R1','R1','R2','X1','X1','X2','X3'])
FROM (SELECT svc_id, n, svc_id * 10 + n AS k,
             start_dt + CASE n WHEN 0 THEN 0 ELSE rnd(svc_id * 10 + n, 'visit', greatest(1, coalesce(end_dt, DATE '2026-03-31') - start_dt)) END AS d
      FROM svc JOIN range(4) t(n) ON n <= rnd(svc_id, 'visits', 4) WHERE product_line <> 'Mobile' AND start_dt IS NOT NULL)
ORDER BY 1;

CREATE VIEW v_service_account AS
SELECT s.svc_id, s.product_line, s.msisdn, s.svc_stat, s.start_dt, s.end_dt, a.acct_no, a.acct_nm, a.segment, a.brand_cd
FROM crm_service s JOIN crm_account a ON a.acct_no = s.acct_no;

CREATE VIEW v_case_backlog AS
SELECT c.case_id, c.acct_no, c.topic, c.open_ts, g.agent_nm, g.team_nm
FROM care_case c JOIN care_agent g ON g.agent_id = c.agent_id
WHERE c.close_ts IS NULL;
