-- Brolga Air, a Queensland regional airline: the reporting warehouse as loaded on the night of 2025-09-30.
-- Each table keeps the prefix and the habits of the system that feeds it.

CREATE TEMP MACRO rnd(k, salt, n) AS (hash(xor(hash(k::BIGINT), hash(salt))) % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, items) AS items[1 + rnd(k, salt, len(items))];
CREATE TEMP MACRO first_nm(k) AS one_of(k, 'first', ['Aaron','Bindi','Callum','Darcy','Erin','Fraser','Gemma','Hamish','Isla','Jarrah','Kylie','Lachlan',
  'Mei','Nikhil','Olive','Priya','Reece','Sienna','Tane','Una','Vince','Willa','Xavier','Yasmin','Zac','Bridie','Connor','Dinh']);
CREATE TEMP MACRO last_nm(k) AS one_of(k, 'stem', ['Ander','Bar','Cor','Daw','Ell','Far','Gil','Hart','Ing','Jel','Kirk','Lov','Mul','New','Os','Pem','Row','Stan','Tre','Whit'])
  || one_of(k, 'tail', ['ton','son','man','field','wood','land','brook','more','den','worth','shaw']);
CREATE TEMP MACRO letter(n) AS chr((65 + n % 26)::INTEGER);

-- Reference data and fleet

CREATE TABLE ref_port (port_cd VARCHAR PRIMARY KEY, icao_cd VARCHAR NOT NULL, port_name VARCHAR NOT NULL, region VARCHAR NOT NULL, is_hub BOOLEAN NOT NULL);
INSERT INTO ref_port VALUES
  ('BNE', 'YBBN', 'Brisbane', 'South East', true), ('TSV', 'YBTL', 'Townsville', 'North', true), ('CNS', 'YBCS', 'Cairns', 'Far North', true),
  ('ROM', 'YROM', 'Roma', 'South West', false), ('CTL', 'YBCV', 'Charleville', 'South West', false), ('EMD', 'YEML', 'Emerald', 'Central', false),
  ('LRE', 'YLRE', 'Longreach', 'Central', false), ('ISA', 'YBMA', 'Mount Isa', 'North West', false), ('MKY', 'YBMK', 'Mackay', 'Central', false),
  ('WEI', 'YBWP', 'Weipa', 'Far North', false), ('NTN', 'YNTN', 'Normanton', 'North West', false);

CREATE TEMP TABLE line_plan AS
SELECT * FROM (VALUES
  (1, 'BNE', 'ROM', 238, 'DH3', 0, 385, '12345..'), (2, 'BNE', 'EMD', 353, 'DH3', 1, 430, '1.3.5..'), (3, 'BNE', 'CTL', 372, 'SF3', 0, 560, '.2.4..7'),
  (4, 'BNE', 'LRE', 535, 'SF3', 1, 790, '1.3.5.7'), (5, 'TSV', 'ISA', 419, 'SF3', 2, 465, '123456.'), (6, 'TSV', 'MKY', 178, 'BE1', 0, 975, '12345.7'),
  (7, 'CNS', 'WEI', 336, 'SF3', 3, 905, '.2.4.6.'), (8, 'CNS', 'NTN', 272, 'BE1', 1, 410, '1.3.5..'))
  v(line, hub, outport, nm, type_cd, slot, dep_min, days_op);

CREATE TABLE ref_route (route_id INTEGER PRIMARY KEY, orig_cd VARCHAR NOT NULL REFERENCES ref_port (port_cd), dest_cd VARCHAR NOT NULL REFERENCES ref_port (port_cd),
  dist INTEGER NOT NULL, is_subsidised BOOLEAN NOT NULL);
INSERT INTO ref_route
SELECT line * 2 - 1 + back, if(back = 0, hub, outport), if(back = 0, outport, hub), nm, line IN (3, 4, 8) FROM line_plan, range(2) t(back) ORDER BY 1;

CREATE TABLE ref_ac_type (type_cd VARCHAR PRIMARY KEY, type_name VARCHAR NOT NULL, maker VARCHAR NOT NULL, seats INTEGER NOT NULL);
INSERT INTO ref_ac_type VALUES ('BE1', 'Beech 1900D', 'Beechcraft', 19), ('SF3', 'Saab 340B', 'Saab', 34), ('DH3', 'Dash 8-300', 'De Havilland Canada', 50);

CREATE TEMP TABLE type_plan AS
SELECT * FROM (VALUES ('BE1', 0, 3, 4.2, 13), ('SF3', 3, 5, 4.4, 18), ('DH3', 8, 3, 4.6, 23)) v(type_cd, first_ac, ac_count, nm_per_min, burn_per_min);

CREATE TABLE fleet_aircraft (rego VARCHAR PRIMARY KEY, type_cd VARCHAR NOT NULL REFERENCES ref_ac_type (type_cd), ac_name VARCHAR NOT NULL, msn VARCHAR NOT NULL,
  built_yr INTEGER NOT NULL, delivered_dt DATE NOT NULL, is_leased BOOLEAN NOT NULL);
INSERT INTO fleet_aircraft
SELECT 'VH-BQ' || letter(i), type_cd,
       ['Barcoo','Burdekin','Cloncurry','Condamine','Diamantina','Flinders','Gregory','Maranoa','Nogoa','Thomson','Warrego'][i + 1],
       (210 + i * 37)::VARCHAR, 1994 + i // 2 + rnd(i, 'built', 4), DATE '2014-02-03' + (i * 300)::INTEGER + rnd(i, 'delivered', 200), i IN (2, 5, 6, 9, 10)
FROM range(11) t(i) JOIN type_plan ON i >= first_ac AND i < first_ac + ac_count ORDER BY i;

-- Schedule and operations

CREATE TEMP TABLE sector_plan AS
SELECT *, dep_min + back * (blk + 40) AS std_min
FROM (SELECT l.*, back, line * 2 - 1 + back AS route_id, 200 + line * 20 + back AS flt_no, first_ac, ac_count, burn_per_min, seats,
             (round((nm / nm_per_min + 15) / 5) * 5)::INTEGER AS blk
      FROM line_plan l JOIN type_plan USING (type_cd) JOIN ref_ac_type USING (type_cd), range(2) t(back));

CREATE TABLE sked_flight (flt_no INTEGER PRIMARY KEY, route_id INTEGER NOT NULL REFERENCES ref_route (route_id), type_cd VARCHAR NOT NULL REFERENCES ref_ac_type (type_cd),
  days_op VARCHAR NOT NULL, dep_time TIME NOT NULL, arr_time TIME NOT NULL);
INSERT INTO sked_flight
SELECT flt_no, route_id, type_cd, days_op, TIME '00:00' + to_minutes(std_min), TIME '00:00' + to_minutes(std_min + blk) FROM sector_plan ORDER BY 1;

CREATE TEMP TABLE legs AS
WITH days AS (SELECT n, DATE '2024-07-01' + n::INTEGER AS flt_dt FROM range(457) t(n)),
planned AS (
  SELECT s.*, n, flt_dt, contains(days_op, isodow(flt_dt)::VARCHAR) AS timetabled, n * 10 + line AS trip FROM sector_plan s, days),
kept AS (
  SELECT *, CASE WHEN timetabled THEN 'J' ELSE one_of(trip, 'svc', ['C', 'C', 'C', 'P', 'P', 'T']) END AS svc_typ
  FROM planned WHERE timetabled OR rnd(trip, 'extra', 100) < 32),
numbered AS (
  SELECT * REPLACE (flt_no + CASE svc_typ WHEN 'J' THEN 0 WHEN 'C' THEN 7000 ELSE 9000 END AS flt_no,
                    std_min + if(timetabled, 0, (rnd(trip, 'shift', 30) - 6) * 5) AS std_min),
         100000 + row_number() OVER (ORDER BY n, route_id) AS leg_id
  FROM kept)
SELECT *, 'VH-BQ' || letter(first_ac + (slot + n) % ac_count) AS rego,
       flt_dt::TIMESTAMP + to_minutes(std_min - 600) AS std,
       CASE WHEN rnd(trip, 'wx', 100) < if(month(flt_dt) <= 3, 5, 1) THEN 'W' WHEN rnd(trip, 'cx', 100) < if(timetabled, 3, 8) THEN 'X'
            WHEN back = 1 AND rnd(leg_id, 'div', 100) < 3 THEN 'V' ELSE 'A' END AS leg_stat,
       CASE WHEN rnd(trip, 'late', 100) < 62 - line THEN rnd(leg_id, 'mins', 9) - 5 WHEN rnd(trip, 'late', 100) < 84 THEN 4 + rnd(leg_id, 'mins', 16)
            WHEN rnd(trip, 'late', 100) < 93 THEN 20 + rnd(trip, 'long', 40) + rnd(leg_id, 'mins', 5) ELSE 60 + rnd(trip, 'long', 150) + rnd(leg_id, 'mins', 9) END AS late,
       blk - 6 + rnd(leg_id, 'blk', 15) AS act_blk
FROM numbered;

CREATE TABLE ops_leg (leg_id INTEGER PRIMARY KEY, flt_no INTEGER NOT NULL, flt_dt DATE NOT NULL, route_id INTEGER NOT NULL REFERENCES ref_route (route_id),
  rego VARCHAR NOT NULL REFERENCES fleet_aircraft (rego), svc_typ VARCHAR NOT NULL, leg_stat VARCHAR NOT NULL,
  sched_dep TIMESTAMP NOT NULL, sched_arr TIMESTAMP NOT NULL, act_dep TIMESTAMP, act_arr TIMESTAMP, fuel_burn INTEGER);
INSERT INTO ops_leg
SELECT leg_id, flt_no, flt_dt, route_id, rego, svc_typ, leg_stat, std, std + to_minutes(blk),
       CASE WHEN leg_stat IN ('A', 'V') THEN std + to_minutes(late) END, CASE WHEN leg_stat IN ('A', 'V') THEN std + to_minutes(late + act_blk) END,
       CASE WHEN leg_stat IN ('A', 'V') THEN act_blk * burn_per_min + rnd(leg_id, 'burn', 120) END
FROM legs ORDER BY leg_id;

CREATE TEMP TABLE carried AS SELECT * FROM legs WHERE svc_typ IN ('J', 'C') AND leg_stat IN ('A', 'V');

CREATE TABLE ops_delay (leg_id INTEGER NOT NULL REFERENCES ops_leg (leg_id), dly_seq INTEGER NOT NULL, dly_cd INTEGER NOT NULL, dly_dur INTEGER NOT NULL);
INSERT INTO ops_delay
SELECT leg_id, seq, codes[1 + (rnd(leg_id, 'cause', len(codes)) + (seq - 1) * 3) % len(codes)], mins // 60 * 100 + mins % 60
FROM (SELECT leg_id, seq, if(back = 1, [1, 2, 2, 3, 4, 5, 6, 6, 6], [1, 1, 2, 2, 3, 4, 4, 5]) AS codes,
             CASE WHEN NOT split THEN late WHEN seq = 1 THEN late - late // 3 ELSE late // 3 END AS mins
      FROM (SELECT *, late > 20 AND rnd(leg_id, 'split', 3) = 0 AS split FROM carried WHERE late > 3), range(1, 3) t(seq)
      WHERE seq = 1 OR split)
ORDER BY 1, 2;

-- Reservations

CREATE TEMP TABLE sales AS
WITH sold AS (
  SELECT o.leg_id * 100 + s AS k, o.leg_id AS out_leg, o.flt_dt, o.nm, r.leg_id AS ret_leg
  FROM legs o JOIN range(25) t(s) ON s < o.seats // 2
  LEFT JOIN (SELECT leg_id, line, n - 7 AS out_n FROM legs WHERE back = 1 AND svc_typ = 'J') r ON r.line = o.line AND r.out_n = o.n
  WHERE o.svc_typ = 'J' AND o.back = 0 AND rnd(o.leg_id * 100 + s, 'sold', 100) < 70 + o.line * 2 + rnd(o.leg_id, 'demand', 14)),
classed AS (
  SELECT k, out_leg, CASE WHEN rnd(k, 'return', 100) < 86 THEN ret_leg END AS ret_leg, nm, flt_dt - 1 - rnd(k, 'lead', 55) AS booked_dt,
         if(rnd(k, 'party', 100) < 55, 2, 1) AS party,
         if(rnd(k, 'staff', 100) < 5, 'N', one_of(k, 'class', ['Y', 'B', 'B', 'M', 'M', 'M', 'Q', 'Q', 'V'])) AS fare_cls,
         (row_number() OVER (ORDER BY k) * 7654321 + 1234567) % 308915776 AS loc
  FROM sold)
SELECT *, letter(loc // 11881376) || letter(loc // 456976) || letter(loc // 17576) || letter(loc // 676) || letter(loc // 26) || letter(loc) AS pnr FROM classed;

CREATE TABLE res_booking (pnr VARCHAR NOT NULL, booked_dt DATE NOT NULL, sales_src VARCHAR, pay_method VARCHAR NOT NULL, attrs JSON);
INSERT INTO res_booking
SELECT pnr, booked_dt, one_of(k, 'src', [NULL, NULL, NULL, NULL, NULL, 'AGENT', 'AGENT', 'OTA', 'PHONE', 'AIRPORT']),
       one_of(k, 'pay', ['Card', 'Card', 'Card', 'Card', 'Account', 'Bank transfer', 'Voucher']),
       CASE WHEN fare_cls IN ('M', 'Q', 'V') AND rnd(k, 'promo', 100) < 22
              THEN '{"notify":"' || one_of(k, 'notify', ['sms', 'email']) || '","mktg":{"offer":"' || one_of(k, 'offer', ['OUTBACK20', 'OUTBACK20', 'MUSTER', 'REEF15', 'REEF15', 'HOMEAGAIN', 'OUTBACK20']) || '"}}'
            WHEN rnd(k, 'attrs', 4) > 0 THEN '{"notify":"' || one_of(k, 'notify', ['sms', 'email']) || '"}' END
FROM sales ORDER BY booked_dt, k;

CREATE TEMP TABLE travellers AS
SELECT row_number() OVER (ORDER BY k, p) AS pax_id, s.*, p,
       if(fare_cls = 'N', 25, round((70 + nm * 0.42) * CASE fare_cls WHEN 'Y' THEN 1.9 WHEN 'B' THEN 1.45 WHEN 'M' THEN 1.1 WHEN 'Q' THEN 0.85 ELSE 0.65 END))::INTEGER AS base_fare
FROM sales s JOIN range(2) t(p) ON p < party;

CREATE TABLE res_pax (pax_id INTEGER NOT NULL, pnr VARCHAR NOT NULL, given_name VARCHAR NOT NULL, surname VARCHAR NOT NULL, pax_typ VARCHAR NOT NULL);
INSERT INTO res_pax SELECT pax_id, pnr, first_nm(pax_id), last_nm(k), if(p = 1 AND rnd(k, 'child', 5) = 0, 'CHD', 'ADT') FROM travellers ORDER BY 1;

CREATE TEMP TABLE coupons AS
WITH priced AS (
  SELECT *, base_fare + if(fare_cls = 'N', 0, rnd(k, 'out fare', 30)) AS v1, if(ret_leg IS NULL, 0, base_fare + if(fare_cls = 'N', 0, rnd(k, 'ret fare', 30))) AS v2 FROM travellers),
split AS (
  SELECT pax_id, pnr, k, fare_cls, 1 AS cpn_no, out_leg AS leg_id, v1 + v2 AS fare, v1 AS val FROM priced
  UNION ALL SELECT pax_id, pnr, k, fare_cls, 2, ret_leg, v1 + v2, v2 FROM priced WHERE ret_leg IS NOT NULL)
SELECT s.*, l.flt_no, l.flt_dt,
       CASE WHEN l.leg_stat IN ('X', 'W') OR rnd(k, 'refund', 100) < 3 THEN 'RFND' WHEN rnd(k * 2 + cpn_no, 'noshow', 100) < 3 THEN 'FORF' ELSE 'LIFT' END AS cpn_stat
FROM split s JOIN legs l USING (leg_id);

CREATE TABLE res_coupon (tkt_no BIGINT NOT NULL, cpn_no INTEGER NOT NULL, pnr VARCHAR NOT NULL, pax_id INTEGER NOT NULL, flight VARCHAR NOT NULL, travel_dt DATE NOT NULL,
  fare_cls VARCHAR NOT NULL, cpn_stat VARCHAR NOT NULL, fare_amt DECIMAL(9, 2) NOT NULL, pror_amt DECIMAL(9, 2) NOT NULL);
INSERT INTO res_coupon
SELECT 6412100000000 + pax_id, cpn_no, pnr, pax_id, 'BQ' || lpad(flt_no::VARCHAR, 4, '0'), flt_dt, fare_cls, cpn_stat, fare, val FROM coupons ORDER BY 1, 2;

CREATE TABLE res_extra (emd_no BIGINT NOT NULL, pnr VARCHAR NOT NULL, extra_typ VARCHAR NOT NULL, sold_dt DATE NOT NULL, amt_aud DECIMAL(7, 2) NOT NULL);
INSERT INTO res_extra
SELECT 6418800000000 + row_number() OVER (ORDER BY booked_dt, k), pnr, typ, booked_dt,
       CASE typ WHEN 'BAG' THEN 35 + 15 * rnd(k, 'price', 3) WHEN 'SEAT' THEN 9 + 6 * rnd(k, 'price', 2) WHEN 'LOUNGE' THEN 42 ELSE 95 END
FROM (SELECT *, if(booked_dt >= DATE '2025-04-01' AND rnd(k, 'pet', 12) = 0, 'PET', one_of(k, 'extra', ['BAG', 'BAG', 'BAG', 'SEAT', 'SEAT', 'LOUNGE'])) AS typ
      FROM sales WHERE fare_cls <> 'N' AND rnd(k, 'buys', 100) < 24)
ORDER BY 1;

CREATE TABLE ops_loadsheet (leg_id INTEGER NOT NULL REFERENCES ops_leg (leg_id), edno INTEGER NOT NULL, pax_ob INTEGER NOT NULL, bag_pcs INTEGER NOT NULL,
  bag_kg INTEGER NOT NULL, freight_kg INTEGER NOT NULL);
INSERT INTO ops_loadsheet
SELECT leg_id, e, pax, pax * 4 // 5 + rnd(leg_id, 'pcs', 3), (pax * 4 // 5 + rnd(leg_id, 'pcs', 3)) * (13 + rnd(leg_id, 'kg', 5)), rnd(leg_id * 10 + e, 'freight', 90) + rnd(leg_id, 'mail', seats * 4)
FROM (SELECT leg_id, e, seats, if(e = editions, final_pax, greatest(0, least(seats, final_pax + rnd(leg_id * 10 + e, 'early', 5) - 1))) AS pax
      FROM (SELECT c.leg_id, seats, one_of(c.leg_id, 'editions', [1, 1, 1, 2, 2, 3]) AS editions,
                   if(svc_typ = 'C', seats // 2 + rnd(c.leg_id, 'charter', seats // 2), coalesce(b.pax, 0)) AS final_pax
            FROM carried c LEFT JOIN (SELECT leg_id, count(*) AS pax FROM coupons WHERE cpn_stat = 'LIFT' GROUP BY 1) b USING (leg_id))
      JOIN range(1, 4) t(e) ON e <= editions)
ORDER BY 1, 2;

-- Crew

CREATE TEMP TABLE posts AS
SELECT i AS post, CASE WHEN i < 16 THEN 'P1' WHEN i < 40 THEN 'P2' ELSE 'CA' END AS rank_cd,
       CASE WHEN rnd(i, 'leaves', 100) < 36 THEN DATE '2024-08-01' + rnd(i, 'left on', 400) END AS handover
FROM range(72) t(i);

CREATE TABLE crew_member (staff_no INTEGER PRIMARY KEY, given_name VARCHAR NOT NULL, surname VARCHAR NOT NULL, rank_cd VARCHAR NOT NULL,
  base_cd VARCHAR NOT NULL REFERENCES ref_port (port_cd), work_email VARCHAR NOT NULL, start_dt DATE NOT NULL, end_dt DATE NOT NULL);
INSERT INTO crew_member
SELECT id, first_nm(id), last_nm(id), rank_cd, ['BNE', 'BNE', 'TSV', 'CNS'][1 + post % 4], lower(first_nm(id)[1] || last_nm(id)) || id || '@brolga-air.example',
       if(gen = 0, DATE '2015-03-02' + rnd(id, 'start', 3300), handover + 1), if(gen = 0 AND handover IS NOT NULL, handover, DATE '2099-12-31')
FROM (SELECT *, 4100 + post + gen * 100 AS id FROM posts, range(2) t(gen) WHERE gen = 0 OR handover IS NOT NULL) ORDER BY id;

CREATE TABLE crew_duty (duty_id INTEGER NOT NULL, staff_no INTEGER NOT NULL REFERENCES crew_member (staff_no), leg_id INTEGER NOT NULL, duty_dt DATE NOT NULL,
  duty_cd VARCHAR NOT NULL, blk_mins INTEGER NOT NULL);
INSERT INTO crew_duty
SELECT row_number() OVER (ORDER BY leg_id, seat), 4100 + post + if(flt_dt > handover, 100, 0), leg_id, flt_dt,
       CASE WHEN seat = 3 THEN 'PX' WHEN seat < 2 AND rnd(trip, 'training', 12) = 0 THEN 'LT' ELSE 'OP' END, act_blk
FROM (SELECT *, CASE if(seat = 3, rnd(trip, 'who', 3), seat) WHEN 0 THEN (turn + seat // 3 * 2) % 4 * 4 WHEN 1 THEN 16 + (turn + seat // 3 * 3) % 6 * 4
                     ELSE 40 + (turn + seat // 3 * 4) % 8 * 4 END + [0, 0, 1, 1, 2, 2, 3, 3][line] AS post
      FROM (SELECT *, rnd(n, 'turn', 24) + line % 2 AS turn FROM carried), range(4) t(seat)
      WHERE seat < 2 OR (seat = 2 AND type_cd <> 'BE1') OR (seat = 3 AND rnd(leg_id, 'paxing', 100) < 24))
JOIN posts USING (post) ORDER BY 1;

-- Engineering

CREATE TABLE mx_defect (defect_no INTEGER PRIMARY KEY, tail VARCHAR NOT NULL, raised_dt DATE NOT NULL, ata_ch INTEGER NOT NULL, system_name VARCHAR NOT NULL,
  is_deferred BOOLEAN NOT NULL, cleared_dt DATE);
INSERT INTO mx_defect
SELECT 30000 + i, 'BQ' || letter(rnd(i, 'tail', 11)), raised, [21, 24, 25, 27, 28, 32, 33, 34, 61, 72][sys],
       ['Air conditioning', 'Electrical power', 'Cabin equipment', 'Flight controls', 'Fuel', 'Landing gear', 'Lights', 'Navigation', 'Propellers', 'Engine'][sys],
       deferred, CASE WHEN raised + wait <= DATE '2025-09-30' THEN raised + wait END
FROM (SELECT *, if(deferred, 3 + rnd(i, 'wait', 70), rnd(i, 'wait', 3)) AS wait
      FROM (SELECT i, DATE '2024-07-01' + (i * 457 // 1100)::INTEGER AS raised, 1 + rnd(i, 'system', 10) AS sys, rnd(i, 'deferred', 100) < 30 AS deferred FROM range(1100) t(i)))
ORDER BY 1;

CREATE TABLE mx_work_order (rec_id INTEGER PRIMARY KEY, wo_no VARCHAR NOT NULL, tail VARCHAR NOT NULL, wo_typ VARCHAR NOT NULL, hangar_cd VARCHAR NOT NULL, closed_dt DATE NOT NULL,
  trade VARCHAR NOT NULL, labour_hrs DECIMAL(6, 1) NOT NULL, ground_hrs DECIMAL(6, 1) NOT NULL);
INSERT INTO mx_work_order
SELECT row_number() OVER (ORDER BY i, t), 'WO' || (52000 + i), 'BQ' || letter(rnd(i, 'wo tail', 11)), typ, one_of(i, 'hangar', ['BNE', 'BNE', 'BNE', 'TSV', 'CNS', 'CNS']),
       DATE '2024-07-01' + (i * 457 // 640)::INTEGER, ['Airframe', 'Avionics', 'Powerplant', 'Sheet metal'][1 + (rnd(i, 'trade', 4) + t) % 4],
       (10 + rnd(i * 10 + t, 'labour', 110)) / 10, (30 + rnd(i, 'ground', if(typ = 'Line check', 50, 170))) / 10
FROM (SELECT i, one_of(i, 'wo type', ['Line check', 'Line check', 'Rectification', 'Rectification', 'Inspection', 'Modification']) AS typ FROM range(640) w(i))
JOIN range(4) c(t) ON t < one_of(i, 'trades', [1, 1, 2, 2, 3, 4]) ORDER BY 1;

CREATE TABLE mx_part (part_no VARCHAR PRIMARY KEY, part_name VARCHAR NOT NULL, is_rotable BOOLEAN NOT NULL, unit_cost_aud DECIMAL(9, 2) NOT NULL, qty_on_hand INTEGER NOT NULL);
INSERT INTO mx_part
SELECT 'PN-' || (7100 + i * 13), ['Brake', 'Fuel', 'Hydraulic', 'Oil', 'De-ice', 'Bleed air'][1 + i % 6] || ' ' || ['filter', 'seal kit', 'hose', 'sensor', 'valve', 'pump'][1 + i // 6],
       i >= 24, (if(i >= 24, 180000, 3000) + rnd(i, 'cost', if(i >= 24, 700000, 60000))) / 100, 1 + rnd(i, 'stock', if(i >= 24, 5, 40))
FROM range(36) t(i);

CREATE TABLE mx_part_issue (issue_id INTEGER PRIMARY KEY, wo_no VARCHAR NOT NULL, part_no VARCHAR NOT NULL, issued_dt DATE NOT NULL, qty INTEGER NOT NULL);
INSERT INTO mx_part_issue
SELECT i + 1, 'WO' || (52000 + w), if(w > 430 AND rnd(i, 'loan', 9) = 0, 'POOL-' || (300 + rnd(i, 'pool', 8)), 'PN-' || (7100 + rnd(i, 'part', 36) * 13)),
       DATE '2024-07-01' + (w * 457 // 640)::INTEGER, one_of(i, 'qty', [1, 1, 1, 2, 2, 4])
FROM (SELECT i, i * 640 // 1400 AS w FROM range(1400) t(i)) ORDER BY 1;

-- Baggage

CREATE TABLE bag_pir (file_ref VARCHAR PRIMARY KEY, pnr VARCHAR NOT NULL, port_cd VARCHAR NOT NULL, reported_dt DATE NOT NULL, irreg_typ VARCHAR NOT NULL, paid_aud DECIMAL(7, 2) NOT NULL);
INSERT INTO bag_pir
SELECT dest_cd || 'BQ' || (10000 + row_number() OVER (ORDER BY flt_dt, pax_id, cpn_no)), pnr, dest_cd, flt_dt, typ,
       CASE typ WHEN 'Delayed' THEN rnd(pax_id, 'paid', 4) * 40 WHEN 'Damaged' THEN 60 + rnd(pax_id, 'paid', 260) ELSE 400 + rnd(pax_id, 'paid', 1200) END
FROM (SELECT c.*, r.dest_cd, one_of(pax_id, 'irreg', ['Delayed', 'Delayed', 'Delayed', 'Delayed', 'Delayed', 'Damaged', 'Damaged', 'Lost']) AS typ
      FROM coupons c JOIN legs l USING (leg_id) JOIN ref_route r USING (route_id) WHERE cpn_stat = 'LIFT' AND rnd(pax_id * 2 + cpn_no, 'bag', 1000) < 8)
ORDER BY flt_dt, pax_id, cpn_no;

CREATE TABLE bag_mishandled (case_id INTEGER PRIMARY KEY, pnr VARCHAR NOT NULL, port_cd VARCHAR NOT NULL, reported_dt DATE NOT NULL, case_typ VARCHAR NOT NULL, comp_aud DECIMAL(7, 2) NOT NULL);
INSERT INTO bag_mishandled
SELECT row_number() OVER (ORDER BY reported_dt, file_ref), pnr, port_cd, reported_dt, irreg_typ, if(reported_dt >= DATE '2025-02-15', 0, paid_aud)
FROM bag_pir WHERE reported_dt < DATE '2025-03-17' ORDER BY 1;

-- Frequent flyers

CREATE TABLE ffp_member (mbr_no INTEGER PRIMARY KEY, given_name VARCHAR NOT NULL, surname VARCHAR NOT NULL, email VARCHAR NOT NULL, home_port VARCHAR NOT NULL,
  tier VARCHAR NOT NULL, joined_dt DATE NOT NULL);
INSERT INTO ffp_member
SELECT 880000 + i, first_nm(i), last_nm(head), lower(first_nm(head) || '.' || last_nm(head)) || head || '@post.example',
       one_of(head, 'home', ['BNE', 'BNE', 'BNE', 'TSV', 'TSV', 'CNS', 'CNS', 'ROM', 'CTL', 'EMD', 'LRE', 'ISA', 'MKY', 'WEI', 'NTN']),
       one_of(i, 'tier', ['Ochre', 'Ochre', 'Ochre', 'Ochre', 'Ochre', 'Ochre', 'Sapphire', 'Sapphire', 'Sapphire', 'Opal']), DATE '2023-01-01' + (i * 1000 // 1800)::INTEGER
FROM (SELECT i, if(i > 1200 AND i % 14 = 0, i - 1, i) AS head FROM range(1800) t(i)) ORDER BY 1;

CREATE TABLE ffp_ledger (txn_id INTEGER NOT NULL, mbr_no INTEGER NOT NULL REFERENCES ffp_member (mbr_no), post_dt DATE NOT NULL, txn_typ VARCHAR NOT NULL, pts INTEGER NOT NULL);
INSERT INTO ffp_ledger
SELECT row_number() OVER (ORDER BY post_dt, k), mbr_no, post_dt, typ,
       CASE typ WHEN 'AWARD' THEN 1500 + 500 * rnd(k, 'pts', 4) WHEN 'EXPIRY' THEN 100 + rnd(k, 'pts', 900) ELSE -(600 + rnd(k, 'pts', 1400)) END
FROM (SELECT mbr_no, mbr_no * 100 + j AS k, joined_dt + (j * gap)::INTEGER + rnd(mbr_no * 100 + j, 'day', gap) AS post_dt,
             if(j % 6 = 5, one_of(mbr_no * 100 + j, 'spend', ['AWARD', 'AWARD', 'AWARD', 'EXPIRY']), one_of(mbr_no * 100 + j, 'earn', ['FLIGHT', 'FLIGHT', 'PARTNER'])) AS typ
      FROM (SELECT *, CASE tier WHEN 'Opal' THEN 26 WHEN 'Sapphire' THEN 50 ELSE 95 END + rnd(mbr_no, 'gap', 20) AS gap FROM ffp_member), range(40) t(j))
WHERE post_dt <= DATE '2025-09-30' ORDER BY 1;

-- Views

CREATE VIEW v_leg_board AS
SELECT l.leg_id, l.flt_no, l.flt_dt, r.orig_cd, r.dest_cd, l.rego, t.type_name, t.seats, l.svc_typ, l.leg_stat, l.sched_dep, l.act_dep
FROM ops_leg l JOIN ref_route r USING (route_id) JOIN fleet_aircraft a USING (rego) JOIN ref_ac_type t USING (type_cd);

CREATE VIEW v_open_defect AS
SELECT defect_no, tail, raised_dt, system_name, is_deferred FROM mx_defect WHERE cleared_dt IS NULL;
