-- Port Kessary Transit: the reporting warehouse, as loaded on the morning of 2026-04-01.
-- One prefix per source system: net (network), ops (control room), afc (fare collection), flt (fleet), hr, crm.

CREATE TEMP MACRO rnd(k, salt, n) AS (hash(salt || '/' || k::VARCHAR) % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, items) AS list_extract(items, 1 + rnd(k, salt, len(items)));

-- Network

CREATE TABLE net_depot (depot_cd VARCHAR PRIMARY KEY, depot_name VARCHAR NOT NULL, parking_bays INTEGER NOT NULL, opened_dt DATE NOT NULL);
INSERT INTO net_depot VALUES
  ('CW', 'Canewharf', 46, '1961-03-06'), ('IB', 'Ibis Flat', 58, '1988-08-15'),
  ('MG', 'Mangrove Road', 39, '2009-02-02'), ('TS', 'Tanner Street', 34, '1927-11-21');

CREATE TEMP TABLE line_plan AS
SELECT * FROM (VALUES
  (1, '1', 'Customs House - University', 10, 'TS', 9400, 6), (2, '2', 'Esplanade - Showgrounds', 10, 'TS', 11250, 5),
  (3, '7', 'Central - Pelican Quay', 10, 'TS', 7800, 4), (4, '14', 'Central - Wattle Heights', 20, 'CW', 13600, 5),
  (5, '18', 'Hospital - Sugar Terminal', 20, 'IB', 10900, 4), (6, '23', 'Central - Curlew Park', 20, 'MG', 15350, 4),
  (7, '26', 'Market Square - Airport', 30, 'IB', 24700, 4), (8, '31', 'Esplanade - Fig Tree Hill', 20, 'CW', 12150, 3),
  (9, '35', 'Central - Northern Beaches', 30, 'MG', 28300, 3), (10, '42', 'Curlew Park - Banksia Grove', 40, 'MG', 8650, 2),
  (11, '47', 'Wattle Heights - Ridge Road', 40, 'CW', 9950, 2), (12, '52', 'Central - Lagoon Village', 50, 'IB', 17500, 4),
  (13, '58', 'Esplanade - Coral Gardens', 50, 'CW', 14800, 3), (14, '63', 'University - Hospital', 20, 'IB', 6700, 3))
  v(route_id, route_no, route_name, svc_class, depot_cd, metres, runs);

CREATE TABLE net_route (
  route_id INTEGER PRIMARY KEY, route_no VARCHAR NOT NULL, route_name VARCHAR NOT NULL, svc_class INTEGER NOT NULL,
  depot_cd VARCHAR NOT NULL REFERENCES net_depot (depot_cd));
INSERT INTO net_route SELECT route_id, route_no, route_name, svc_class, depot_cd FROM line_plan ORDER BY 1;

CREATE TABLE net_stop (stop_id INTEGER PRIMARY KEY, stop_name VARCHAR NOT NULL, fare_zone INTEGER NOT NULL, has_shelter BOOLEAN NOT NULL, has_display BOOLEAN NOT NULL);
INSERT INTO net_stop
SELECT i + 1,
       ['Acacia','Barramundi','Cassowary','Dugong','Eucalypt','Frangipani','Galah','Hibiscus','Ironbark','Jacaranda','Kurrajong','Lorikeet','Melaleuca','Numbat','Osprey'][1 + i % 15]
         || ' ' || ['Street','Avenue','Parade','Crescent','Junction','Reserve','Terrace','Bridge'][1 + i // 15],
       CASE WHEN i >= 109 THEN 4 ELSE one_of(i, 'zone', [1, 1, 1, 2, 2, 3]) END, rnd(i, 'shelter', 10) < 6, rnd(i, 'display', 10) < 3
FROM range(120) t(i);

CREATE TABLE net_route_stop (route_id INTEGER NOT NULL REFERENCES net_route (route_id), stop_seq INTEGER NOT NULL, stop_id INTEGER NOT NULL REFERENCES net_stop (stop_id),
  PRIMARY KEY (route_id, stop_seq));
INSERT INTO net_route_stop
SELECT route_id, n, 1 + (route_id * 17 + n * 7) % 120 FROM line_plan JOIN range(1, 21) t(n) ON n <= 12 + route_id * 5 % 9 ORDER BY 1, 2;

-- Fleet

CREATE TABLE flt_model (model_id INTEGER PRIMARY KEY, model_name VARCHAR NOT NULL, maker VARCHAR NOT NULL, power_source VARCHAR NOT NULL, seats INTEGER NOT NULL);
INSERT INTO flt_model VALUES
  (1, 'Citadel 300', 'Norvik Rail', 'overhead', 64), (2, 'Citadel 450', 'Norvik Rail', 'overhead', 88), (3, 'Ranger 12', 'Daintree Coachworks', 'diesel', 44),
  (4, 'Ranger 18', 'Daintree Coachworks', 'diesel', 61), (5, 'Metroline G', 'Halvard', 'gas', 41), (6, 'Volta E12', 'Halvard', 'battery', 38);

CREATE TABLE flt_vehicle (
  vehicle_id INTEGER PRIMARY KEY, fleet_no INTEGER NOT NULL, model_id INTEGER NOT NULL REFERENCES flt_model (model_id),
  depot_cd VARCHAR NOT NULL REFERENCES net_depot (depot_cd), state_cd VARCHAR NOT NULL, build_year INTEGER NOT NULL);
INSERT INTO flt_vehicle
SELECT i, 21 + i * 37 % 151,
       CASE WHEN i <= 24 THEN 1 + rnd(i, 'model', 2) WHEN i > 94 AND i <= 108 THEN 6 ELSE one_of(i, 'model', [3, 3, 4, 5]) END,
       CASE WHEN i <= 24 OR i > 126 THEN 'TS' ELSE one_of(i, 'first', ['CW', 'CW', 'IB', 'IB', 'MG']) END,
       CASE WHEN i > 108 THEN one_of(i, 'state', ['D', 'D', 'S']) ELSE one_of(i, 'state', ['A', 'A', 'A', 'A', 'A', 'A', 'R', 'W']) END,
       CASE WHEN i > 108 THEN 2001 + rnd(i, 'year', 8) WHEN i > 94 THEN 2022 ELSE 2009 + rnd(i, 'year', 12) END
FROM range(1, 131) t(i);

CREATE TABLE flt_allocation (alloc_id INTEGER PRIMARY KEY, vehicle_id INTEGER NOT NULL REFERENCES flt_vehicle (vehicle_id),
  depot_cd VARCHAR NOT NULL REFERENCES net_depot (depot_cd), from_dt DATE NOT NULL, to_dt DATE NOT NULL);
INSERT INTO flt_allocation
WITH moves AS (
  SELECT vehicle_id, n,
         CASE WHEN n = 0 THEN depot_cd ELSE ['CW', 'IB', 'MG'][1 + (coalesce(list_position(['CW', 'IB', 'MG'], depot_cd), 1) - 1 + n) % 3] END AS depot_cd,
         CASE WHEN n = 0 THEN make_date(build_year, 2, 1) + rnd(vehicle_id, 'delivered', 280) ELSE DATE '2022-06-01' + n::INTEGER * 420 + rnd(vehicle_id * 9 + n, 'moved', 400) END AS from_dt
  FROM flt_vehicle JOIN range(3) t(n) ON n <= CASE WHEN vehicle_id <= 24 THEN 0 ELSE one_of(vehicle_id, 'moves', [0, 0, 1, 1, 2]) END)
SELECT row_number() OVER (ORDER BY from_dt, vehicle_id), vehicle_id, depot_cd, from_dt,
       coalesce(lead(from_dt) OVER (PARTITION BY vehicle_id ORDER BY n) - 1, DATE '2099-12-31')
FROM moves ORDER BY 1;

CREATE TABLE flt_work_order (depot_cd VARCHAR NOT NULL, wo_no INTEGER NOT NULL, vehicle_id INTEGER NOT NULL, job_type VARCHAR NOT NULL,
  raised_dt DATE NOT NULL, closed_dt DATE, labour_time INTEGER NOT NULL);
INSERT INTO flt_work_order
WITH jobs AS (SELECT i, 1 + rnd(i, 'vehicle', 108) AS vehicle_id, DATE '2024-07-01' + rnd(i, 'raised', 639) AS raised_dt FROM range(2600) t(i))
SELECT a.depot_cd, 1000 + row_number() OVER (PARTITION BY a.depot_cd ORDER BY raised_dt, i), j.vehicle_id,
       one_of(i, 'job', ['Service', 'Service', 'Service', 'Brakes', 'Doors', 'Air conditioning', 'Air conditioning', 'Bodywork']), raised_dt,
       CASE WHEN raised_dt + rnd(i, 'wait', 12) <= DATE '2026-03-31' THEN raised_dt + rnd(i, 'wait', 12) END, 3 + rnd(i, 'labour', 70)
FROM jobs j JOIN flt_allocation a ON a.vehicle_id = j.vehicle_id AND raised_dt BETWEEN a.from_dt AND a.to_dt ORDER BY raised_dt, i;

CREATE TABLE flt_part_issue (issue_id INTEGER NOT NULL, site VARCHAR NOT NULL, wo_no INTEGER NOT NULL, supplier VARCHAR NOT NULL, qty INTEGER NOT NULL, line_cost_aud DECIMAL(10, 2) NOT NULL);
INSERT INTO flt_part_issue
SELECT row_number() OVER (ORDER BY raised_dt, k), depot_cd, wo_no, one_of(k, 'supplier', ['Coastal Spares', 'Coastal Spares', 'Torque Brothers', 'Halvard Parts', 'Reef Industrial']),
       1 + rnd(k, 'qty', 4), (1 + rnd(k, 'qty', 4)) * (850 + rnd(k, 'price', 24000)) / 100.0
FROM (SELECT *, depot_cd || wo_no || '-' || n AS k FROM flt_work_order JOIN range(3) t(n) ON n < rnd(depot_cd || wo_no, 'lines', 4)) ORDER BY 1;

-- People

CREATE TABLE hr_driver (driver_id INTEGER PRIMARY KEY, given_name VARCHAR NOT NULL, surname VARCHAR NOT NULL, licence_no VARCHAR NOT NULL,
  depot_cd VARCHAR NOT NULL REFERENCES net_depot (depot_cd), contract VARCHAR NOT NULL, start_dt DATE NOT NULL, finish_dt DATE);
INSERT INTO hr_driver
SELECT i, ['Aroha','Blake','Chloe','Dinesh','Eleni','Fraser','Gemma','Hamish','Isla','Jarrah','Kylie','Lachlan','Mei','Ngoc','Owen','Priya','Rhys'][1 + p % 17],
       ['Abbott','Bianchi','Costa','Doyle','Eriksen','Fong','Gill','Haddad','Ioane','Jovic','Kelly','Lam','Murray'][1 + p % 13], 'HR' || (4100000 + p * 7919),
       ['CW', 'IB', 'MG', 'TS'][1 + (i - 1) % 4], one_of(i, 'contract', ['Permanent', 'Permanent', 'Permanent', 'Casual']),
       CASE WHEN i > 200 THEN DATE '2025-02-03' + rnd(i, 'start', 380) ELSE DATE '2008-01-14' + rnd(i, 'start', 5100) END,
       CASE WHEN i BETWEEN 161 AND 200 THEN DATE '2022-06-01' + rnd(i, 'finish', 750) END
FROM (SELECT i, CASE WHEN i > 212 THEN i - 40 ELSE i END AS p FROM range(1, 220) t(i));

CREATE TABLE hr_absence (absence_id INTEGER NOT NULL, driver_id INTEGER NOT NULL, notice_no INTEGER NOT NULL, absence_dt DATE NOT NULL, reason VARCHAR NOT NULL);
INSERT INTO hr_absence
WITH notices AS (
  SELECT d AS driver_id, d * 100 + w AS k, DATE '2024-07-01' + (w * 30)::INTEGER + rnd(d * 100 + w, 'from', 23) AS from_dt
  FROM range(1, 161) a(d), range(21) b(w) WHERE rnd(d * 100 + w, 'off', 100) < 22 + d % 4 * 4),
numbered AS (SELECT *, 50000 + row_number() OVER (ORDER BY from_dt, k) AS notice_no FROM notices)
SELECT row_number() OVER (ORDER BY notice_no, n), driver_id, notice_no, from_dt + n::INTEGER, one_of(k, 'reason', ['Sick', 'Sick', 'Sick', 'Carer', 'Work injury', 'Bereavement'])
FROM numbered JOIN range(7) t(n) ON n < one_of(k, 'days', [1, 1, 2, 2, 3, 4, 7]) ORDER BY 1;

-- Control room

CREATE TEMP TABLE workings AS
WITH slots AS (
  SELECT p.*, n, DATE '2024-07-01' + d::INTEGER AS service_dt, (d * 15 + route_id) * 10 + n AS k
  FROM line_plan p JOIN range(7) s(n) ON n <= runs, range(639) t(d)
  WHERE svc_class <> 40 OR d % 7 < 5),
timed AS (
  SELECT *, CASE WHEN n < runs THEN 'REV' WHEN rnd(k, 'type', 5) = 0 THEN 'TRN' ELSE 'DH' END AS run_type,
         CASE WHEN n = runs THEN CASE WHEN svc_class = 50 THEN 1620 ELSE 290 + rnd(k, 'out', 150) * 5 END
              WHEN svc_class = 50 THEN 1350 + n * 70 + route_id % 2 * 25
              WHEN svc_class = 40 THEN 455 + n * 450 + route_id
              ELSE 345 + n * (1090 // (runs - 1)) + rnd(route_id * 10 + n, 'offset', 14) * 5 END AS dep_min
  FROM slots WHERE n < runs OR rnd(k, 'extra', 10) < 6)
SELECT row_number() OVER (ORDER BY service_dt, dep_min, k)::INTEGER AS trip_id, k, service_dt, route_id, depot_cd, n, run_type, dep_min,
       CASE WHEN run_type = 'DH' THEN 2500 + rnd(k, 'dead', 5000) ELSE metres END AS plan_dist,
       CASE WHEN rnd(k, 'outcome', 100) < 2 + route_id % 3 THEN 'N' WHEN rnd(k, 'outcome', 100) < 6 + route_id % 4 THEN 'C' ELSE 'F' END AS outcome_cd,
       CASE WHEN svc_class = 10 THEN 1 + rnd(k, 'vehicle', 24) ELSE 25 + rnd(k, 'vehicle', 84) END AS vehicle_id,
       rnd(k, 'driver', 40) * 4 + list_position(['CW', 'IB', 'MG', 'TS'], depot_cd) AS driver_id
FROM timed;

CREATE TABLE ops_trip (trip_id INTEGER NOT NULL, service_dt DATE NOT NULL, route_id INTEGER NOT NULL, direction VARCHAR NOT NULL, run_type VARCHAR NOT NULL,
  sched_dep INTEGER NOT NULL, vehicle_id INTEGER NOT NULL, driver_id INTEGER NOT NULL, outcome_cd VARCHAR NOT NULL, plan_dist INTEGER NOT NULL, run_dist INTEGER NOT NULL);
INSERT INTO ops_trip
SELECT trip_id, service_dt, route_id, CASE n % 2 WHEN 0 THEN 'Inbound' ELSE 'Outbound' END, run_type, dep_min // 60 * 100 + dep_min % 60, vehicle_id, driver_id, outcome_cd, plan_dist,
       CASE outcome_cd WHEN 'N' THEN 0 WHEN 'C' THEN plan_dist * (30 + rnd(k, 'part', 55)) // 100 ELSE plan_dist END
FROM workings ORDER BY 1;

CREATE TEMP TABLE carried AS SELECT * FROM workings WHERE run_type = 'REV' AND outcome_cd <> 'N';

CREATE TABLE ops_timing (trip_id INTEGER NOT NULL, point_no INTEGER NOT NULL, stop_id INTEGER NOT NULL, variance_sec INTEGER NOT NULL);
INSERT INTO ops_timing
SELECT trip_id, p, 1 + (route_id * 17 + CASE direction WHEN 0 THEN p * 4 - 2 ELSE 14 - p * 4 END * 7) % 120,
       110 - rnd(k, 'late', 190 + route_id * 37 % 170) - rnd(k * 4 + p, 'drift', 40 + p * 70) - CASE WHEN rnd(k, 'jam', 25) = 0 THEN rnd(k, 'held', 900) ELSE 0 END
FROM (SELECT *, n % 2 AS direction FROM carried) JOIN range(1, 4) t(p) ON p <= CASE outcome_cd WHEN 'C' THEN 2 ELSE 3 END ORDER BY 1, 2;

CREATE TABLE ops_load (trip_id INTEGER NOT NULL, peak_load INTEGER NOT NULL, ramp_uses INTEGER NOT NULL);
INSERT INTO ops_load
SELECT trip_id, CASE WHEN rnd(k, 'fault', 100) < 7 THEN 255 ELSE 3 + rnd(k, 'load', CASE WHEN route_id <= 3 THEN 150 + route_id * 9 ELSE 45 + route_id * 3 END) END,
       one_of(k, 'ramp', [0, 0, 0, 0, 1, 1, 2])
FROM carried WHERE vehicle_id % 3 <> 0 ORDER BY 1;

CREATE TABLE ops_incident (incident_id INTEGER PRIMARY KEY, incident_dt DATE NOT NULL, route_id INTEGER NOT NULL, driver_id INTEGER NOT NULL, incident_type VARCHAR NOT NULL, report JSON NOT NULL);
INSERT INTO ops_incident
SELECT row_number() OVER (ORDER BY trip_id), service_dt, route_id, driver_id, one_of(k, 'incident', ['Collision', 'Collision', 'Fall on board', 'Hard braking', 'Antisocial behaviour', 'Door strike']),
       ('{"weather":"' || one_of(k, 'weather', ['dry', 'dry', 'wet', 'storm']) || '","police":' || (rnd(k, 'police', 5) = 0)::VARCHAR
         || CASE WHEN rnd(k, 'hurt', 10) < 4 THEN ',"cas":{"pax":' || one_of(k, 'pax', [0, 1, 1, 1, 2, 3]) || ',"crew":' || one_of(k, 'crew', [0, 0, 1])
                 || ',"tp":' || one_of(k, 'tp', [0, 0, 0, 1]) || '}' ELSE '' END || '}')::JSON
FROM carried WHERE rnd(k, 'any', 45) = 0 ORDER BY 1;

-- Fare collection

CREATE TABLE afc_card (card_id INTEGER PRIMARY KEY, serial_no VARCHAR NOT NULL, card_type VARCHAR NOT NULL, is_registered BOOLEAN NOT NULL, issued_dt DATE NOT NULL);
INSERT INTO afc_card
SELECT i, '6032' || lpad((i * 48271 % 99999989)::VARCHAR, 8, '0'), one_of(i, 'type', ['Adult', 'Adult', 'Adult', 'Adult', 'Student', 'Student', 'Senior', 'Child']),
       rnd(i, 'registered', 10) < 6, DATE '2021-03-01' + rnd(i, 'issued', 1210)
FROM range(1, 2401) t(i);

CREATE TABLE afc_tap (tap_id INTEGER NOT NULL, card_id INTEGER NOT NULL, tap_ts TIMESTAMP NOT NULL, tap_type VARCHAR NOT NULL, route_id INTEGER NOT NULL,
  vehicle_ref VARCHAR NOT NULL, fare_amt DECIMAL(6, 2) NOT NULL, purse_amt DECIMAL(6, 2) NOT NULL);
INSERT INTO afc_tap
WITH riders AS (
  SELECT k * 4 + r AS j, 1 + rnd(k * 4 + r, 'card', 2400) AS card_id, route_id, lpad(fleet_no::VARCHAR, 4, '0') AS vehicle_ref,
         service_dt::TIMESTAMP + to_seconds((dep_min - 600) * 60 + rnd(k * 4 + r, 'second', 900)) AS ts, rnd(k * 4 + r, 'transfer', 5) = 0 AS transfer
  FROM carried JOIN flt_vehicle USING (vehicle_id) JOIN range(3) t(r) ON r < rnd(k, 'riders', 4)),
priced AS (
  SELECT riders.*, CASE WHEN transfer THEN 0 ELSE one_of(j, 'zones', [3.20, 3.20, 4.40, 5.80]) * CASE card_type WHEN 'Adult' THEN 1 ELSE 0.5 END END AS fare
  FROM riders JOIN afc_card USING (card_id)),
taps AS (
  SELECT j, card_id, ts, CASE WHEN transfer THEN 'XFR' ELSE 'ON' END AS tap_type, route_id, vehicle_ref, fare,
         fare * one_of(j, 'cap', [1, 1, 1, 1, 1, 1, 0.5, 0]) AS taken FROM priced
  UNION ALL
  SELECT j, card_id, ts + to_seconds(240 + rnd(j, 'ride', 900)), 'OFF', route_id, vehicle_ref, 0, 0 FROM priced WHERE rnd(j, 'off', 10) < 6)
SELECT row_number() OVER (ORDER BY ts, j, tap_type), card_id, ts, tap_type, route_id, vehicle_ref, fare, taken FROM taps ORDER BY 1;

CREATE TABLE afc_outlet (outlet_id INTEGER PRIMARY KEY, outlet_name VARCHAR NOT NULL, outlet_type VARCHAR NOT NULL);
INSERT INTO afc_outlet VALUES
  (1, 'Central Travel Centre', 'Counter'), (2, 'Central Concourse', 'Machine'), (3, 'University Platform', 'Machine'), (4, 'Airport Arrivals', 'Machine'),
  (5, 'Esplanade News', 'Retailer'), (6, 'Curlew Park Pharmacy', 'Retailer'), (7, 'Website', 'Online'), (8, 'Kessary Go App', 'Online');

CREATE TABLE afc_topup (topup_id INTEGER NOT NULL, card_id INTEGER NOT NULL, outlet_id INTEGER, posted_dt DATE NOT NULL, entry_cd VARCHAR NOT NULL, amount_aud DECIMAL(7, 2) NOT NULL);
INSERT INTO afc_topup
WITH loads AS (
  SELECT i, 1 + rnd(i, 'card', 2400) AS card_id, CASE WHEN rnd(i, 'auto', 100) >= 24 THEN one_of(i, 'outlet', [1, 2, 2, 3, 4, 5, 6, 7, 8, 8]) END AS outlet_id,
         DATE '2024-07-01' + rnd(i, 'posted', 639) AS posted_dt, one_of(i, 'amount', [5, 10, 10, 15, 20, 20, 30, 50]) AS amount FROM range(7000) t(i)),
entries AS (SELECT *, 'L' AS entry_cd FROM loads UNION ALL SELECT *, 'R' FROM loads WHERE rnd(i, 'back', 16) = 0)
SELECT row_number() OVER (ORDER BY posted_dt, i, entry_cd), card_id, outlet_id, posted_dt, entry_cd, amount FROM entries ORDER BY 1;

CREATE TABLE afc_penalty (penalty_id INTEGER PRIMARY KEY, issued_dt DATE NOT NULL, stop_id INTEGER NOT NULL, offence VARCHAR NOT NULL, fine_aud DECIMAL(7, 2) NOT NULL, paid_dt DATE);
INSERT INTO afc_penalty
SELECT i + 1, issued_dt, CASE WHEN issued_dt >= DATE '2025-08-01' AND rnd(i, 'temporary', 9) = 0 THEN 9001 + rnd(i, 'stop', 4) ELSE 1 + rnd(i, 'stop', 120) END,
       ['No valid ticket', 'No proof of concession', 'Smoking'][o], [180, 90, 240][o],
       CASE WHEN rnd(i, 'paid', 10) < 7 AND issued_dt + rnd(i, 'wait', 45) <= DATE '2026-03-31' THEN issued_dt + rnd(i, 'wait', 45) END
FROM (SELECT i, DATE '2024-07-01' + (i * 639 // 1100)::INTEGER AS issued_dt, one_of(i, 'offence', [1, 1, 1, 1, 2, 2, 3]) AS o FROM range(1100) t(i));

-- Customer relations

CREATE TABLE crm_case (case_id INTEGER PRIMARY KEY, received_dt DATE NOT NULL, case_type VARCHAR NOT NULL, channel VARCHAR NOT NULL, topic VARCHAR NOT NULL,
  route_id INTEGER NOT NULL REFERENCES net_route (route_id), closed_dt DATE);
INSERT INTO crm_case
SELECT i + 1, received_dt, one_of(i, 'type', ['Complaint', 'Complaint', 'Complaint', 'Complaint', 'Enquiry', 'Suggestion']), channel,
       CASE channel WHEN 'Phone' THEN ['STAFF', 'RELIAB', 'TKT', 'CLEAN', 'FTS'][t]
            ELSE ['Driver behaviour', 'Late running', 'Fares', 'Cleanliness', 'Did not stop'][t] END,
       1 + rnd(i, 'route', 14), CASE WHEN received_dt + rnd(i, 'wait', 18 + t * 4) <= DATE '2026-03-31' THEN received_dt + rnd(i, 'wait', 18 + t * 4) END
FROM (SELECT i, DATE '2024-07-01' + (i * 639 // 3300)::INTEGER AS received_dt, one_of(i, 'channel', ['Phone', 'Phone', 'Web', 'Web', 'Email']) AS channel,
             one_of(i, 'topic', [1, 1, 2, 2, 2, 3, 4, 5]) AS t FROM range(3300) r(i));

CREATE TABLE crm_complaint (complaint_id INTEGER PRIMARY KEY, received_dt DATE NOT NULL, channel VARCHAR NOT NULL, route_id INTEGER NOT NULL, summary VARCHAR NOT NULL, closed_dt DATE);
INSERT INTO crm_complaint
SELECT 70000 + row_number() OVER (ORDER BY case_id), received_dt, channel, route_id,
       one_of(case_id, 'summary', ['Customer asks for a call back.', 'Passed to the depot.', 'Apology sent.', 'More detail requested.']),
       CASE WHEN closed_dt < DATE '2025-05-12' THEN closed_dt END
FROM crm_case WHERE case_type = 'Complaint' AND received_dt < DATE '2025-05-12' ORDER BY 1;

-- Views

CREATE VIEW v_trip_sheet AS
SELECT t.trip_id, t.service_dt, r.route_no, r.route_name, d.depot_name, t.direction, t.run_type, t.sched_dep, v.fleet_no, t.outcome_cd
FROM ops_trip t JOIN net_route r ON r.route_id = t.route_id JOIN net_depot d ON d.depot_cd = r.depot_cd JOIN flt_vehicle v ON v.vehicle_id = t.vehicle_id;

CREATE VIEW v_unpaid_penalty AS
SELECT penalty_id, issued_dt, offence, fine_aud FROM afc_penalty WHERE paid_dt IS NULL;
