-- Wendle Valley Energy: the vendor's billing system (upper-case names) and in-house tables, as of 2026-02-28.

CREATE TEMP MACRO rnd(k, salt, n) AS (md5_number_lower(k::VARCHAR || '/' || salt) % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, xs) AS xs[1 + rnd(k, salt, len(xs))];
CREATE TEMP MACRO cyyddd(d) AS ((year(d) - 1900) * 1000 + dayofyear(d))::INTEGER;
CREATE TEMP MACRO office_time(d, k) AS d::TIMESTAMP + to_minutes(480 + rnd(k, 'minute', 570));
CREATE TEMP MACRO person(k) AS
  one_of(k, 'fore', ['Aled','Bronwen','Callum','Deepa','Ewan','Fatima','Gethin','Harriet','Idris','Joyce','Kofi','Lorna','Maurice','Nadia','Owen','Priya','Rhona','Sanjay','Tess','Wilf'])
  || ' ' || one_of(k, 'sur', ['Abara','Birtles','Chaudry','Dobbs','Entwistle','Farrow','Gault','Hussain','Ingram','Jowett','Kaminska','Lomax','Mistry','Naylor','Ogden','Pryce','Royle','Sugden','Tranter','Varley','Whitlow']);

-- Places, customers and accounts

CREATE TABLE service_areas (area_id INTEGER PRIMARY KEY, area_name VARCHAR NOT NULL, depot VARCHAR NOT NULL, is_rural BOOLEAN NOT NULL);
INSERT INTO service_areas VALUES
  (1, 'Upper Wendle', 'Crag Lane', true), (2, 'Wendle Central', 'Gasworks Road', false), (3, 'Estuary', 'Ferry Yard', false),
  (4, 'Eastern Wolds', 'Crag Lane', true), (5, 'South Levels', 'Ferry Yard', true);

CREATE TEMP TABLE seed AS
SELECT *, lpad((410000 + n * 7)::VARCHAR, 10, '0') AS ca_no,
       CASE WHEN rnd(n, 'closes', 100) < 24 AND opened < DATE '2025-06-01'
            THEN greatest(opened + 200, DATE '2024-01-10' + rnd(n, 'closed', 770)) END AS closed,
       CASE WHEN area IN (1, 4) OR town_no = 3 THEN 20 ELSE 10 END AS co
FROM (
  SELECT *, [2, 2, 3, 3, 1, 4, 5, 5][town_no] AS area
  FROM (
    SELECT n::INTEGER AS n, one_of(n, 'town', [1, 1, 1, 2, 3, 3, 4, 5, 5, 6, 6, 7, 8]) AS town_no,
           CASE WHEN n > 660 THEN 1 + rnd(n, 'second home', 660) ELSE n END::INTEGER AS bp,
           CASE WHEN n > 660 OR rnd(n, 'new', 100) < 35 THEN DATE '2023-07-01' + rnd(n, 'opened', 930) ELSE DATE '2015-01-01' + rnd(n, 'opened', 3000) END AS opened,
           one_of(n, 'cycle', [1, 1, 1, 3, 3, 3, 3, 3, 3, 6]) AS cycle,
           one_of(n, 'pay', ['E', 'E', 'E', 'E', 'E', 'D', 'D', 'D', 'K', 'K', 'O']) AS pay
    FROM range(1, 721) t(n)));

CREATE TABLE BP_MSTR (BP_NO INTEGER PRIMARY KEY, BP_NM VARCHAR NOT NULL, BP_GRP VARCHAR NOT NULL, SEG_CD VARCHAR NOT NULL, EMAIL_ADDR VARCHAR, MKT_OPT VARCHAR NOT NULL, CRT_DT DATE NOT NULL);
INSERT INTO BP_MSTR
SELECT 70000 + bp,
       CASE WHEN grp = 'Z9' THEN one_of(bp, 'occ', ['THE OCCUPIER', 'OCCUPIER', 'OWNER/OCCUPIER', 'NEW TENANT'])
            WHEN seg = 'SME' THEN upper(split_part(person(bp), ' ', 2)) || one_of(bp, 'trade', [' BAKERY', ' MOTORS', ' JOINERY', ' & CO', ' DENTAL'])
            ELSE upper(person(bp)) END,
       grp, seg, CASE WHEN grp <> 'Z9' AND rnd(bp, 'mail', 100) < 80 THEN lower(replace(person(bp), ' ', '.')) || bp || '@example.com' END,
       CASE WHEN grp <> 'Z9' AND rnd(bp, 'opt', 100) < 45 THEN 'Y' ELSE 'N' END, created
FROM (SELECT bp, min(opened) AS created, CASE WHEN rnd(bp, 'grp', 100) < 9 THEN 'Z9' WHEN rnd(bp, 'grp', 100) < 40 THEN 'Z2' ELSE 'Z1' END AS grp,
             CASE WHEN rnd(bp, 'seg', 100) < 14 THEN 'SME' ELSE 'DOM' END AS seg
      FROM seed GROUP BY bp)
ORDER BY bp;

CREATE TABLE PREM (PREM_ID INTEGER PRIMARY KEY, ADDR_LN1 VARCHAR NOT NULL, TOWN VARCHAR NOT NULL, PSTCD VARCHAR NOT NULL, AREA_ID INTEGER NOT NULL, PREM_TYP VARCHAR NOT NULL);
INSERT INTO PREM
SELECT 20000 + n, (1 + rnd(n, 'door', 140)) || ' ' || one_of(n, 'street', ['MILL', 'CHAPEL', 'STATION', 'TANNERY', 'ORCHARD', 'QUARRY', 'BRIDGE', 'SCHOOL']) || one_of(n, 'way', [' RD', ' LN', ' ST', ' CL']),
       CASE town_no WHEN 3 THEN one_of(n, 'spelt', ['GREAT SALLOW', 'GT SALLOW', 'GT SALLOW', 'GT. SALLOW'])
                    WHEN 6 THEN one_of(n, 'spelt', ['MARKET THRAPLEY', 'MKT THRAPLEY'])
                    ELSE ['WENDLEBURY', 'COTTERBY', '', 'LITTLE SALLOW', 'ASKRIDGE', '', 'THRAPLEY FEN', 'DUNMARSH'][town_no] END,
       'WV' || town_no || ' ' || (1 + rnd(n, 'pc', 9)) || chr(65 + rnd(n, 'pc1', 26)) || chr(65 + rnd(n, 'pc2', 26)), area,
       CASE WHEN SEG_CD = 'SME' THEN one_of(n, 'type', ['SHOP', 'OFFICE', 'WORKSHOP']) ELSE one_of(n, 'type', ['HOUSE', 'HOUSE', 'HOUSE', 'FLAT', 'BUNGALOW']) END
FROM seed JOIN BP_MSTR ON BP_NO = 70000 + bp ORDER BY n;

CREATE TABLE CA_HDR (CA_NO VARCHAR PRIMARY KEY, BP_NO INTEGER NOT NULL, PREM_ID INTEGER NOT NULL, PAY_MTH VARCHAR NOT NULL, BILL_FRQ VARCHAR, EBILL_IND VARCHAR NOT NULL,
  OPEN_DT DATE NOT NULL, CLOSE_DT DATE);
INSERT INTO CA_HDR
SELECT ca_no, 70000 + bp, 20000 + n, pay, CASE WHEN cycle = 1 THEN 'M' WHEN cycle = 6 THEN 'H' WHEN rnd(n, 'keyed', 100) < 20 THEN 'Q' END,
       CASE WHEN rnd(n, 'ebill', 100) < 58 THEN 'Y' ELSE 'N' END, opened, closed
FROM seed ORDER BY n;

-- Supply points, meters and tariffs

CREATE TEMP TABLE point AS
SELECT *, CASE WHEN fuel = 'E' THEN 1700 + rnd(sp, 'use', 3600) ELSE 7000 + rnd(sp, 'use', 11000) END * CASE WHEN seg = 'SME' THEN 3 ELSE 1 END AS yearly,
       CASE WHEN fuel = 'E' AND rnd(sp, 'regs', 100) < 28 THEN 2 ELSE 1 END AS regs, rnd(sp, 'smart', 100) < 48 AS smart
FROM (SELECT s.*, SEG_CD AS seg, fuel, 300000 + n * 2 + (fuel = 'G')::INTEGER AS sp
      FROM seed s JOIN BP_MSTR ON BP_NO = 70000 + bp CROSS JOIN (VALUES ('E'), ('G')) f(fuel)
      WHERE fuel = 'E' OR rnd(n, 'gas', 100) < CASE WHEN area IN (2, 3) THEN 82 ELSE 50 END);

CREATE TABLE SUP_PT (SP_ID INTEGER PRIMARY KEY, PREM_ID INTEGER NOT NULL, FUEL_CD VARCHAR NOT NULL, MKT_REF VARCHAR NOT NULL, EAC_KWH INTEGER NOT NULL);
INSERT INTO SUP_PT
SELECT sp, 20000 + n, fuel, CASE fuel WHEN 'E' THEN '2900' ELSE '7' END || sp || lpad(rnd(sp, 'ref', 1000)::VARCHAR, 3, '0'),
       CASE WHEN rnd(sp, 'eac', 100) < CASE WHEN opened > DATE '2025-03-01' THEN 45 ELSE 4 END THEN 99999 ELSE yearly END
FROM point ORDER BY sp;

CREATE TABLE MTR_DEV (MTR_ID INTEGER PRIMARY KEY, SP_ID INTEGER NOT NULL, SER_NO VARCHAR NOT NULL, MFR_NM VARCHAR NOT NULL, SMRT_IND VARCHAR NOT NULL, INST_DT DATE NOT NULL, CERT_EXP_DT DATE NOT NULL);
INSERT INTO MTR_DEV
SELECT id, sp, 'S' || (4100000 + 13 * CASE WHEN id % 60 = 0 THEN id - 37 ELSE id END), one_of(sp, 'make', ['ORMEROD', 'ORMEROD', 'VANTIS', 'VANTIS', 'HALDEN', 'PICKARD']),
       CASE WHEN smart THEN 'Y' ELSE 'N' END, fitted, (fitted + to_years(CASE WHEN smart THEN 15 ELSE 20 END))::DATE
FROM (SELECT *, 5000 + row_number() OVER (ORDER BY sp) AS id,
             CASE WHEN smart THEN DATE '2017-01-01' + rnd(sp, 'fit', 2300) ELSE DATE '2006-06-01' + rnd(sp, 'fit', 3600) END AS fitted FROM point)
ORDER BY id;

CREATE TABLE TRF_HDR (TRF_CD VARCHAR PRIMARY KEY, TRF_NM VARCHAR NOT NULL, FUEL_CD VARCHAR NOT NULL, TERM_MTHS INTEGER NOT NULL, EXIT_FEE DECIMAL(6, 2) NOT NULL, GRN_IND VARCHAR NOT NULL);
INSERT INTO TRF_HDR VALUES
  ('E1', 'Valley Variable Power', 'E', 0, 0, 'N'), ('E2', 'Steady One Power', 'E', 12, 50, 'N'), ('E3', 'Steady Two Power', 'E', 24, 100, 'N'), ('E4', 'Hilltop Wind', 'E', 12, 25, 'Y'),
  ('G1', 'Valley Variable Gas', 'G', 0, 0, 'N'), ('G2', 'Steady One Gas', 'G', 12, 50, 'N'), ('G3', 'Steady Two Gas', 'G', 24, 90, 'N'), ('G4', 'Farm Biogas', 'G', 12, 0, 'Y');

CREATE TABLE TRF_RATE (TRF_CD VARCHAR NOT NULL, RATE_YR INTEGER NOT NULL, UNIT_RT DECIMAL(7, 3) NOT NULL, STD_CHG DECIMAL(7, 3) NOT NULL);
INSERT INTO TRF_RATE
SELECT TRF_CD, y, CASE FUEL_CD WHEN 'E' THEN 23 + rnd(TRF_CD || y, 'rate', 6000) / 1000 ELSE 5.5 + rnd(TRF_CD || y, 'rate', 1900) / 1000 END,
       CASE FUEL_CD WHEN 'E' THEN 48 ELSE 27 END + rnd(TRF_CD || y, 'std', 8000) / 1000
FROM TRF_HDR, range(2023, 2027) t(y) ORDER BY 1, 2;

CREATE TABLE SVC_AGR (AGR_NO INTEGER PRIMARY KEY, CA_NO VARCHAR NOT NULL, SP_ID INTEGER NOT NULL, TRF_CD VARCHAR NOT NULL, STRT_DT DATE NOT NULL, END_DT DATE, END_RSN VARCHAR);
INSERT INTO SVC_AGR
WITH p AS (
  SELECT *, CASE WHEN rnd(n, 'renews', 100) < 55 AND d > opened + 60 AND d < coalesce(closed, DATE '2026-02-28') - 30 THEN d END AS changed
  FROM (SELECT *, DATE '2023-09-01' + rnd(n, 'renewed', 880) AS d FROM point)),
a AS (
  SELECT ca_no, sp, fuel || (1 + rnd(n, 'trf', 4)) AS trf, opened AS s, changed - 1 AS e, '10' AS why FROM p WHERE changed IS NOT NULL
  UNION ALL
  SELECT ca_no, sp, fuel || (1 + (rnd(n, 'trf', 4) + 1 + rnd(n, 'next', 3)) % 4), coalesce(changed, opened), closed,
         CASE WHEN closed IS NOT NULL THEN one_of(n, 'why', ['20', '20', '20', '20', '21', '22', '30', '30', '30', '41', '41']) END FROM p)
SELECT 880000 + row_number() OVER (ORDER BY s, sp), * FROM a ORDER BY 1;

-- Readings

CREATE TEMP TABLE reading AS
WITH due AS (
  SELECT p.*, MTR_ID, (DATE '2023-07-01' + to_months(m::INTEGER))::DATE + rnd(n, 'day', 26) AS d
  FROM point p JOIN MTR_DEV ON SP_ID = sp JOIN range(32) t(m) ON (m + n) % cycle = 0),
live AS (
  SELECT *, least(d - opened, d - (d - to_months(cycle))::DATE)::INTEGER AS days FROM due WHERE d > opened + 10 AND d <= coalesce(closed, DATE '2026-02-28'))
SELECT n, ca_no, sp, fuel, MTR_ID, d, days, reg,
       CASE WHEN smart THEN one_of(sp || '-' || d, 'how', ['05', '05', '05', '05', '05', '05', '05', '05', '02', '03'])
            ELSE one_of(n || '-' || d, 'how', ['01', '01', '01', '03', '03', '03', '02', '02', '07']) END AS how,
       round(yearly * days / 365 * (85 + rnd(sp || '-' || d, 'swing', 31)) / 100
             * CASE fuel WHEN 'G' THEN [1.7, 1.7, 1.5, 1.2, 0.8, 0.5, 0.3, 0.3, 0.4, 0.8, 1.2, 1.6][month(d)] / 11.2
                         ELSE [1.2, 1.2, 1.1, 1.0, 0.9, 0.9, 0.8, 0.8, 0.9, 1.0, 1.1, 1.1][month(d)] END
             * CASE WHEN regs = 1 THEN 1 WHEN reg = 1 THEN 0.62 ELSE 0.38 END)::INTEGER AS adv
FROM live JOIN range(1, 3) r(reg) ON reg <= regs;

CREATE TABLE MTR_RDG (RDG_ID INTEGER PRIMARY KEY, MTR_ID INTEGER NOT NULL, RD_DT DATE NOT NULL, TOU_CD VARCHAR NOT NULL, RD_TYP VARCHAR NOT NULL, RD_VAL INTEGER NOT NULL, CONS_QTY INTEGER NOT NULL);
INSERT INTO MTR_RDG
SELECT row_number() OVER (ORDER BY d, MTR_ID, reg), MTR_ID, d, 'R' || reg, how,
       1000 + rnd(MTR_ID || '-' || reg, 'dial', 20000) + sum(adv) OVER (PARTITION BY MTR_ID, reg ORDER BY d), adv
FROM reading ORDER BY 1;

-- Bills and the ledger

CREATE TEMP TABLE charge AS
WITH used AS (SELECT n, sp, fuel, d, days, sum(adv) * CASE fuel WHEN 'G' THEN 11.2 ELSE 1 END AS kwh FROM reading GROUP BY n, sp, fuel, d, days),
priced AS (
  SELECT u.*, UNIT_RT, STD_CHG FROM used u
  JOIN SVC_AGR a ON a.SP_ID = sp AND d BETWEEN STRT_DT AND coalesce(END_DT, d)
  JOIN TRF_RATE r ON r.TRF_CD = a.TRF_CD AND RATE_YR = year(d)),
net AS (
  SELECT n, d, CASE fuel WHEN 'E' THEN 'ELEC' ELSE 'GAS' END AS typ, round(kwh * UNIT_RT * 0.01, 2)::DECIMAL(10, 2) AS amt FROM priced
  UNION ALL SELECT n, d, 'STND', round(sum(days * STD_CHG) * 0.01, 2)::DECIMAL(10, 2) FROM priced GROUP BY n, d)
SELECT * FROM net
UNION ALL
SELECT n, d, 'VAT', round(sum(amt) * CASE SEG_CD WHEN 'SME' THEN 0.20 ELSE 0.05 END, 2)::DECIMAL(10, 2)
FROM net JOIN seed USING (n) JOIN BP_MSTR ON BP_NO = 70000 + bp GROUP BY n, d, SEG_CD;

CREATE TEMP TABLE bill AS
WITH b AS (
  SELECT n, d, ca_no, co, pay, n || '-' || d AS k, sum(amt) AS amt FROM charge JOIN seed USING (n) GROUP BY n, d, ca_no, co, pay),
f AS (
  SELECT *, rnd(k, 'rebill', 100) < 6 AND d < DATE '2026-02-15' AS rebilled,
         CASE WHEN rnd(n, 'struggles', 100) < 25 AND rnd(k, 'skips', 100) < 22 THEN 'unpaid'
              WHEN pay IN ('E', 'O') AND rnd(k, 'bounce', 100) < 4 THEN 'bounced' ELSE 'paid' END AS fate FROM b),
g AS (
  SELECT *, coalesce(sum(CASE WHEN fate = 'unpaid' THEN amt END) OVER (PARTITION BY n ORDER BY d ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0) AS bf FROM f),
v AS (
  SELECT *, false AS reversed, d + CASE WHEN rebilled THEN 8 ELSE 2 END AS issued, 1.0 AS scale FROM g
  UNION ALL SELECT *, true, d + 2, one_of(k, 'error', [0.6, 1.3, 1.5, 2.0]) FROM g WHERE rebilled)
SELECT *, 100000 + row_number() OVER (PARTITION BY co ORDER BY issued, n) AS bill_no FROM v;

CREATE TABLE BILL_LN (BILL_NO INTEGER NOT NULL, LN_NO INTEGER NOT NULL, CHG_TYP VARCHAR NOT NULL, LN_AMT DECIMAL(10, 2) NOT NULL, LDGR_ID INTEGER NOT NULL);
INSERT INTO BILL_LN
SELECT bill_no, row_number() OVER (PARTITION BY co, bill_no ORDER BY typ), typ, round(c.amt * scale, 2), co FROM bill b JOIN charge c USING (n, d) ORDER BY 5, 1, 2;

CREATE TABLE BILL_HDR (BILL_NO INTEGER NOT NULL, CA_NO VARCHAR NOT NULL, BILL_DT DATE NOT NULL, DUE_DT DATE NOT NULL, BILL_AMT DECIMAL(10, 2) NOT NULL, PER_AMT DECIMAL(10, 2) NOT NULL,
  CO_CD INTEGER NOT NULL, RV_IND VARCHAR NOT NULL);
INSERT INTO BILL_HDR
SELECT b.bill_no, ca_no, issued, issued + 14, total + bf, total, co, CASE WHEN reversed THEN 'X' ELSE '' END
FROM bill b JOIN (SELECT LDGR_ID, BILL_NO, sum(LN_AMT) AS total FROM BILL_LN GROUP BY ALL) l ON l.LDGR_ID = co AND l.BILL_NO = b.bill_no
ORDER BY issued, co, b.bill_no;

CREATE TABLE FIN_TXN (TXN_NO INTEGER PRIMARY KEY, CA_NO VARCHAR NOT NULL, TXN_TYP VARCHAR NOT NULL, PST_DT INTEGER NOT NULL, TXN_AMT DECIMAL(10, 2) NOT NULL, SH_IND VARCHAR NOT NULL);
INSERT INTO FIN_TXN
WITH b AS (SELECT *, issued + 3 + rnd(k, 'paid', 9) AS paid FROM bill WHERE NOT reversed),
t(ca_no, typ, d, amt, sh) AS (
  SELECT CA_NO, 'BILL', BILL_DT, PER_AMT, 'S' FROM BILL_HDR
  UNION ALL SELECT CA_NO, 'BILL', BILL_DT + 6, PER_AMT, 'H' FROM BILL_HDR WHERE RV_IND = 'X'
  UNION ALL SELECT ca_no, 'PYMT', paid, amt, 'H' FROM b WHERE fate <> 'unpaid'
  UNION ALL SELECT ca_no, 'PYMT', paid + 3, amt, 'S' FROM b WHERE fate = 'bounced'
  UNION ALL SELECT ca_no, 'PYMT', paid + 7, amt, 'H' FROM b WHERE fate = 'bounced'
  UNION ALL SELECT ca_no, 'FEE', issued + 21, 10, 'S' FROM b WHERE fate = 'unpaid'
  UNION ALL SELECT ca_no, 'FEE', issued + 30, 10, 'H' FROM b WHERE fate = 'unpaid' AND rnd(k, 'waived', 100) < 30
  UNION ALL SELECT ca_no, 'ADJ', issued + 5, 5 + rnd(k, 'adj', 6000) * 0.01, one_of(k, 'adj side', ['H', 'H', 'S']) FROM b WHERE rnd(k, 'adjusted', 100) < 3)
SELECT row_number() OVER (ORDER BY d, ca_no, typ, sh, amt), ca_no, typ, cyyddd(d), amt, sh FROM t WHERE d <= DATE '2026-02-28' ORDER BY 1;

CREATE TABLE DUN_HIST (DUN_ID INTEGER PRIMARY KEY, CA_NO VARCHAR NOT NULL, DUN_DT DATE NOT NULL, DUN_LVL INTEGER NOT NULL, DUN_AMT DECIMAL(10, 2) NOT NULL);
INSERT INTO DUN_HIST
SELECT row_number() OVER (ORDER BY d, ca_no, lvl), ca_no, d, lvl, owed
FROM (SELECT ca_no, issued + 7 + 14 * lvl::INTEGER AS d, lvl, amt + bf AS owed
      FROM bill JOIN range(1, 5) t(lvl) ON lvl <= 1 + rnd(k, 'chased', 4) WHERE fate = 'unpaid' AND NOT reversed)
WHERE d <= DATE '2026-02-28' AND (lvl < 4 OR d >= DATE '2025-05-01') ORDER BY 1;

CREATE TABLE PAY_ARR (CA_NO VARCHAR NOT NULL, REV_NO INTEGER NOT NULL, WKLY_AMT DECIMAL(7, 2) NOT NULL, ARR_ST VARCHAR NOT NULL, ENT_DT DATE NOT NULL);
INSERT INTO PAY_ARR
SELECT ca_no, rev, 4 + rnd(n || '-' || rev, 'weekly', 105) * 0.25, CASE WHEN rev = 1 THEN 'A' ELSE one_of(n || '-' || rev, 'state', ['A', 'A', 'A', 'P', 'R']) END,
       DATE '2025-09-01' + rnd(n, 'arranged', 50) + (rev::INTEGER - 1) * 40
FROM seed JOIN range(1, 5) t(rev) ON rev <= 1 + rnd(n, 'revisions', 4)
WHERE closed IS NULL AND n IN (SELECT n FROM bill WHERE fate = 'unpaid' AND issued < DATE '2025-08-01') ORDER BY 1, 2;

-- Customers who need extra help

CREATE TEMP TABLE need AS
SELECT BP_NO, need, greatest(CRT_DT, DATE '2021-01-01' + rnd(BP_NO || need, 'added', 1880)) AS added, rnd(BP_NO || need, 'lapsed', 100) < 18 AS lapsed
FROM BP_MSTR, (VALUES ('medical_equipment'), ('pension_age'), ('young_children'), ('sight_or_hearing'), ('limited_mobility')) v(need)
WHERE SEG_CD = 'DOM' AND BP_GRP <> 'Z9' AND rnd(BP_NO, 'care', 100) < 34 AND rnd(BP_NO || need, 'has', 100) < 32;

CREATE TABLE PSR_REG (BP_NO INTEGER NOT NULL, NEED_CD VARCHAR NOT NULL, REG_DT DATE NOT NULL);
INSERT INTO PSR_REG SELECT BP_NO, upper(need), added FROM need WHERE added < DATE '2024-09-01' ORDER BY 1, 2;

CREATE TABLE care_flags (flag_id INTEGER PRIMARY KEY, bp_no INTEGER NOT NULL, need VARCHAR NOT NULL, added_on DATE NOT NULL);
INSERT INTO care_flags SELECT row_number() OVER (ORDER BY added, BP_NO, need), BP_NO, need, added FROM need WHERE NOT lapsed ORDER BY 1;

-- Field work

CREATE TABLE engineers (engineer_id INTEGER PRIMARY KEY, full_name VARCHAR NOT NULL, area_id INTEGER NOT NULL, gas_certified BOOLEAN NOT NULL, hired_on DATE NOT NULL);
INSERT INTO engineers SELECT e, person('eng' || e), 1 + e % 5, e <= 10 OR e % 3 = 0, DATE '2012-01-01' + rnd(e, 'hired', 4000) FROM range(1, 19) t(e);

CREATE TABLE field_jobs (job_id INTEGER PRIMARY KEY, sp_id INTEGER NOT NULL, engineer_id INTEGER NOT NULL, job_type VARCHAR NOT NULL, status VARCHAR NOT NULL,
  raised_on DATE NOT NULL, completed_on DATE, minutes_on_site INTEGER, visit_report VARCHAR);
INSERT INTO field_jobs
WITH j AS (
  SELECT p.*, sp || '-' || i AS k, i, DATE '2024-01-01' + rnd(k, 'raised', 790) AS raised,
         one_of(k, 'type', ['no_supply', 'meter_fault', 'meter_fault', 'safety_check', 'safety_check', 'accuracy_test', 'meter_move']) AS typ
  FROM point p, range(3) t(i) WHERE rnd(sp || '-' || i, 'job', 100) < 50),
w AS (
  SELECT *, raised + CASE typ WHEN 'no_supply' THEN one_of(k, 'wait', [0, 0, 0, 1, 1, 1, 2, 3]) WHEN 'meter_fault' THEN 1 + rnd(k, 'wait', 10) ELSE 3 + rnd(k, 'wait', 25) END AS done,
         CASE WHEN rnd(k, 'cancel', 100) < 8 THEN 'cancelled' WHEN done > DATE '2026-02-28' THEN 'booked' ELSE 'completed' END AS st
  FROM j WHERE raised >= opened AND raised < coalesce(closed, DATE '2026-03-01'))
SELECT row_number() OVER (ORDER BY raised, sp, i), sp,
       CASE WHEN raised >= DATE '2025-10-01' AND rnd(k, 'contractor', 100) < 15 THEN 901 + rnd(k, 'who', 3)
            ELSE (area + 3) % 5 + 1 + 5 * rnd(k, 'who', CASE fuel WHEN 'G' THEN 2 ELSE 3 END) END,
       typ, st, raised, CASE WHEN st = 'completed' THEN done END, CASE WHEN st = 'completed' THEN 15 + rnd(k, 'mins', 110) END,
       CASE WHEN st = 'completed' THEN
         '{"form":' || (2 + rnd(k, 'form', 2)) || ',"photos":' || rnd(k, 'photos', 6) || ',"checks":{"seal":"' || one_of(k, 'seal', ['ok', 'ok', 'ok', 'ok', 'replaced']) || '"'
         || CASE WHEN rnd(k, 'tamper', 100) < 7 THEN ',"rp":"confirmed"' WHEN rnd(k, 'tamper', 100) < 13 THEN ',"rp":"suspected"' ELSE ',"rp":"clear"' END || '}}' END
FROM w ORDER BY 1;

-- Customer service

CREATE TABLE complaints (complaint_id INTEGER PRIMARY KEY, account_ref VARCHAR NOT NULL, category VARCHAR NOT NULL, channel VARCHAR NOT NULL, received_on DATE NOT NULL, resolved_on DATE,
  went_to_ombudsman BOOLEAN NOT NULL, goodwill_gbp DECIMAL(6, 2) NOT NULL);
INSERT INTO complaints
SELECT row_number() OVER (ORDER BY d, k), 'WV' || (410000 + n * 7) || '-' || (n * 3 % 10),
       one_of(k, 'about', ['billing', 'billing', 'billing', 'metering', 'metering', 'payments', 'switching', 'customer_service']),
       CASE WHEN d >= DATE '2025-06-01' AND rnd(k, 'app', 100) < 25 THEN 'app' ELSE one_of(k, 'via', ['phone', 'phone', 'phone', 'email', 'email', 'letter']) END,
       d, CASE WHEN fixed <= DATE '2026-02-28' THEN fixed END, fixed - d > 56 AND d < DATE '2026-01-01' AND rnd(k, 'omb', 100) < 50,
       CASE WHEN fixed <= DATE '2026-02-28' THEN one_of(k, 'goodwill', [0, 0, 0, 10, 20, 25, 50, 75]) ELSE 0 END
FROM (SELECT *, n || '-' || i AS k, DATE '2024-01-01' + rnd(k, 'received', 790) AS d, d + rnd(k, 'took', one_of(k, 'slow', [5, 20, 120])) AS fixed
      FROM seed, range(4) t(i) WHERE rnd(n || '-' || i, 'complains', 100) < 24)
WHERE d >= opened AND d < coalesce(closed + 60, DATE '2026-03-01') ORDER BY 1;

CREATE TABLE contact_centre_calls (call_id INTEGER PRIMARY KEY, ca_no VARCHAR NOT NULL, queue VARCHAR NOT NULL, started_at TIMESTAMP NOT NULL, wait_seconds INTEGER NOT NULL, was_answered BOOLEAN NOT NULL);
INSERT INTO contact_centre_calls
SELECT row_number() OVER (ORDER BY office_time(d, k), k), ca_no, one_of(k, 'queue', ['bills', 'bills', 'bills', 'moving_home', 'meters', 'debt_support', 'sales']), office_time(d, k),
       5 + rnd(k, 'wait', 600), rnd(k, 'answered', 100) < 87
FROM (SELECT *, n || '-' || i AS k, DATE '2025-01-01' + rnd(k, 'called', 424) AS d FROM seed, range(7) t(i) WHERE rnd(n || '-' || i, 'calls', 100) < 45)
WHERE d >= opened AND d < coalesce(closed + 60, DATE '2026-03-01') ORDER BY 1;

-- The hourly-data pilot

CREATE TABLE smart_usage (mtr_id INTEGER NOT NULL, hour_start TIMESTAMP NOT NULL, consumption INTEGER NOT NULL);
INSERT INTO smart_usage
SELECT MTR_ID, ts, round(yearly / 8.76 * (55 + rnd(MTR_ID || '-' || h, 'load', 91)) / 100
       * [0.5, 0.4, 0.4, 0.4, 0.4, 0.5, 0.8, 1.3, 1.3, 0.9, 0.8, 0.8, 1.0, 0.9, 0.8, 0.9, 1.3, 1.8, 2.2, 1.8, 1.5, 1.3, 1.1, 0.8]
         [1 + hour(ts + to_hours((ts < TIMESTAMP '2025-10-26 01:00:00')::INTEGER))])
FROM (SELECT MTR_ID, yearly FROM point JOIN MTR_DEV ON SP_ID = sp
      WHERE smart AND fuel = 'E' AND seg = 'DOM' AND closed IS NULL AND opened < DATE '2025-01-01' ORDER BY MTR_ID LIMIT 8),
     (SELECT h, TIMESTAMP '2025-06-01 00:00:00' + to_hours(h) AS ts FROM range(4392) t(h))
ORDER BY 1, 2;

-- Views

CREATE VIEW V_CA_OVW AS
SELECT c.CA_NO, c.BP_NO, b.BP_NM, b.SEG_CD, p.TOWN, p.AREA_ID, c.PAY_MTH, c.BILL_FRQ, c.OPEN_DT, c.CLOSE_DT
FROM CA_HDR c JOIN BP_MSTR b ON b.BP_NO = c.BP_NO JOIN PREM p ON p.PREM_ID = c.PREM_ID;

CREATE VIEW job_board AS
SELECT j.job_id, j.job_type, j.status, j.raised_on, j.completed_on, s.FUEL_CD AS fuel, a.area_name
FROM field_jobs j JOIN SUP_PT s ON s.SP_ID = j.sp_id JOIN PREM p ON p.PREM_ID = s.PREM_ID JOIN service_areas a ON a.area_id = p.AREA_ID;
