-- Palo Seco Credit Union: the reporting warehouse, as of the close of 2025-10-31.
-- Prefixes name the feed: org (HR), mbr, dep and ln (the core system), crd (card processor), los (origination), col (collections), fin (finance).

CREATE TEMP MACRO rnd(k, salt, n) AS (hash(salt || '/' || k::VARCHAR || '/psc') % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, items) AS items[1 + rnd(k, salt, len(items))];
CREATE TEMP MACRO day_in(k, salt, lo, hi) AS lo::DATE + rnd(k, salt, greatest(1, hi::DATE - lo::DATE + 1));
CREATE TEMP MACRO plus_months(d, n) AS (d + to_months(n::INTEGER))::DATE;
CREATE TEMP MACRO yyyyddd(d) AS (year(d) * 1000 + dayofyear(d))::INTEGER;
CREATE TEMP MACRO first_name(k) AS one_of(k, 'first', ['Adela','Boyd','Cruz','Darlene','Efren','Faye','Gil','Hattie','Ignacio','June','Kirk','Lupe',
  'Mateo','Nadine','Orrin','Pilar','Ramon','Shirl','Tomas','Una','Vince','Wanda','Yolanda','Zeke']);
CREATE TEMP MACRO last_name(k) AS one_of(k, 'last', ['Acuna','Barlow','Cordova','Dunlap','Esparza','Fenske','Galvez','Hatch','Ibarra','Jessup','Kimball',
  'Leyva','Mabry','Noriega','Oakes','Pruitt','Quiroz','Rusk','Salcido','Tenney','Urias','Voss','Whitlow','Ybarra','Zamora']);

-- Branches and staff

CREATE TABLE org_branch (branch_no INTEGER PRIMARY KEY, branch_nm VARCHAR NOT NULL, region_nm VARCHAR NOT NULL, open_dt DATE NOT NULL, atm_cnt INTEGER NOT NULL);
INSERT INTO org_branch VALUES
  (10, 'Main Office', 'Metro', '1957-03-04', 3), (11, 'Ironwood Plaza', 'Metro', '1984-09-17', 2), (12, 'Rillito Crossing', 'Metro', '1999-05-10', 2),
  (20, 'Copper Flat', 'North', '1991-02-11', 1), (21, 'Cotton Gin Road', 'North', '2008-10-06', 2), (30, 'Mule Pass', 'Border', '1976-06-14', 1),
  (31, 'Arroyo Verde', 'Border', '2012-04-02', 1), (90, 'Online', 'Digital', '2014-01-06', 0);

CREATE TABLE org_staff (
  staff_id INTEGER PRIMARY KEY, first_nm VARCHAR NOT NULL, last_nm VARCHAR NOT NULL, branch_no INTEGER NOT NULL REFERENCES org_branch (branch_no),
  role_nm VARCHAR NOT NULL, hire_dt DATE NOT NULL, leave_dt DATE);
INSERT INTO org_staff
SELECT i, first_name(-i), last_name(-i), CASE WHEN i <= 6 THEN 10 ELSE one_of(i, 'post', [10, 10, 11, 12, 20, 21, 30, 31]) END,
       CASE WHEN i <= 6 THEN 'Collector' WHEN i <= 20 THEN 'Loan Officer' WHEN i <= 27 THEN 'Manager' ELSE one_of(i, 'role', ['Teller', 'Teller', 'Member Advisor']) END,
       day_in(i, 'hire', '2013-01-07', CASE WHEN i <= 27 THEN '2020-11-30' ELSE '2024-06-28' END),
       CASE WHEN i > 27 AND rnd(i, 'leave', 4) = 0 THEN day_in(i, 'left', '2024-08-01', '2025-10-15') END
FROM range(1, 97) t(i);

-- Members

CREATE TEMP TABLE person AS
SELECT i, (20000 + i * 7)::INTEGER AS member_no, CASE WHEN i <= 3400 THEN 'M' ELSE 'N' END AS rel_cd,
       CASE WHEN i <= 2300 THEN day_in(i, 'join', '2014-02-03', '2020-12-31') ELSE day_in(i, 'join', '2021-01-04', '2025-10-20') END AS join_dt,
       one_of(i, 'home', [10, 10, 10, 11, 11, 12, 12, 20, 21, 30, 31, 90]) AS branch_no
FROM range(1, 4101) t(i);
CREATE TEMP TABLE holder AS
SELECT *, CASE WHEN i % 12 = 5 AND join_dt < '2025-01-01' THEN day_in(i, 'quit', greatest(join_dt + 120, DATE '2022-01-03'), '2025-10-25') END AS close_dt FROM person;

CREATE TABLE mbr_member (
  member_no INTEGER PRIMARY KEY, rel_cd VARCHAR NOT NULL, first_nm VARCHAR NOT NULL, last_nm VARCHAR NOT NULL, birth_dt DATE NOT NULL, email_addr VARCHAR,
  home_branch_no INTEGER NOT NULL REFERENCES org_branch (branch_no), join_dt DATE NOT NULL, close_dt DATE);
INSERT INTO mbr_member
SELECT member_no, rel_cd, first_name(i), last_name(i), day_in(i, 'born', '1942-01-01', '1995-12-31'),
       CASE WHEN rnd(i, 'mail', 9) > 0 THEN lower(first_name(i) || '.' || last_name(i)) || i || '@mail.example' END, branch_no, join_dt, close_dt
FROM holder ORDER BY i;

CREATE TABLE mbr_address (
  member_no INTEGER NOT NULL REFERENCES mbr_member (member_no), addr_seq INTEGER NOT NULL, street_txt VARCHAR NOT NULL, county_nm VARCHAR NOT NULL,
  state_cd VARCHAR NOT NULL, housing_typ VARCHAR NOT NULL);
INSERT INTO mbr_address
SELECT member_no, s, (100 + rnd(k, 'house', 9800)) || ' ' || one_of(k, 'street', ['Ocotillo Dr', 'Mesquite St', 'Calle Sur', 'Windmill Rd', 'Cholla Ave', 'Depot St']),
       one_of(k, 'county', ['Pima', 'Pima', 'Pima', 'Pima', 'Pima', 'Pinal', 'Pinal', 'Pinal', 'Santa Cruz', 'Cochise', 'Cochise', 'Santa Cruz', 'Graham', 'Maricopa']), 'AZ',
       CASE WHEN rnd(k, 'own', 100) < 62 - s * 15 THEN 'Own' ELSE 'Rent' END
FROM (SELECT member_no, s, i * 10 + s AS k FROM holder JOIN range(4) t(s) ON s <= one_of(i, 'moves', [0, 0, 0, 1, 1, 2, 3])) ORDER BY 1, 2;

-- Deposits

CREATE TABLE dep_product (product_cd VARCHAR PRIMARY KEY, product_nm VARCHAR NOT NULL, product_grp VARCHAR NOT NULL, min_open_amt DECIMAL(10,2) NOT NULL, apy_pct DECIMAL(5,2) NOT NULL);
INSERT INTO dep_product VALUES
  ('S01', 'Membership Savings', 'Savings', 5, 0.10), ('S05', 'Holiday Club', 'Club', 10, 0.50), ('D10', 'Everyday Checking', 'Checking', 25, 0),
  ('D12', 'Rewards Checking', 'Checking', 100, 1.25), ('M20', 'Summit Money Market', 'Money Market', 2500, 2.60),
  ('C12', '12-Month Certificate', 'Certificate', 1000, 4.05), ('C36', '36-Month Certificate', 'Certificate', 500, 3.55), ('R40', 'IRA Savings', 'Retirement', 50, 1.80);

CREATE TEMP TABLE share AS
WITH opened AS (
  SELECT row_number() OVER (ORDER BY i, n)::INTEGER + 500000 AS acct_id, i, n, member_no, branch_no, close_dt AS quit_dt,
         CASE n WHEN 0 THEN 'S01' WHEN 1 THEN one_of(i, 'draft', ['D10', 'D10', 'D12']) ELSE one_of(i * 10 + n, 'extra', ['S05', 'S05', 'M20', 'M20', 'M20', 'C12', 'C12', 'C12', 'C12', 'C36', 'R40']) END AS product_cd,
         CASE WHEN n = 0 THEN join_dt ELSE day_in(i * 10 + n, 'open', join_dt, least(join_dt + (400 * n * n)::INTEGER, coalesce(close_dt - 30, DATE '2025-10-28'))) END AS open_dt
  FROM holder JOIN range(4) t(n) ON n = 0 OR rnd(i * 10 + n, 'has', 100) < [68, 35, 15][n]
  WHERE rel_cd = 'M'
), coded AS (
  SELECT *, CASE WHEN quit_dt IS NOT NULL OR (n > 0 AND open_dt < '2025-03-01' AND rnd(acct_id, 'shut', 10) = 0) THEN 'C'
                 WHEN n > 0 AND open_dt < '2020-01-01' AND rnd(acct_id, 'state', 11) = 0 THEN 'E'
                 WHEN open_dt < '2023-10-01' AND rnd(acct_id, 'idle', 11) = 0 THEN 'I'
                 WHEN rnd(acct_id, 'hold', 35) = 0 THEN 'D' ELSE 'A' END AS stat_cd
  FROM opened
)
SELECT *, CASE WHEN stat_cd = 'C' THEN coalesce(quit_dt, day_in(acct_id, 'close', open_dt + 60, '2025-10-25')) END AS close_dt,
       (CASE product_cd[1] WHEN 'S' THEN 5 WHEN 'D' THEN 40 ELSE 2500 END
        + rnd(acct_id, 'bal', 100000) / 100.0 * (1 + rnd(acct_id, 'size', CASE product_cd[1] WHEN 'S' THEN 9 WHEN 'D' THEN 7 ELSE 45 END)))::DECIMAL(12,2) AS usual_bal
FROM coded;

CREATE TABLE dep_account (
  acct_id INTEGER PRIMARY KEY, member_no INTEGER NOT NULL REFERENCES mbr_member (member_no), product_cd VARCHAR NOT NULL REFERENCES dep_product (product_cd),
  branch_no INTEGER NOT NULL REFERENCES org_branch (branch_no), open_via VARCHAR NOT NULL, stat_cd VARCHAR NOT NULL, open_dt DATE NOT NULL, close_dt DATE, cur_bal DECIMAL(12,2) NOT NULL);
INSERT INTO dep_account
SELECT acct_id, member_no, product_cd, branch_no,
       CASE WHEN open_dt >= '2025-02-01' AND rnd(acct_id, 'video', 5) = 0 THEN 'video' WHEN branch_no = 90 THEN 'web' ELSE one_of(acct_id, 'via', ['lobby', 'lobby', 'lobby', 'phone', 'web']) END,
       stat_cd, open_dt, close_dt, CASE WHEN stat_cd IN ('C', 'E') THEN 0 ELSE usual_bal END
FROM share ORDER BY acct_id;

CREATE TABLE dep_joint_owner (acct_id INTEGER NOT NULL REFERENCES dep_account (acct_id), member_no INTEGER NOT NULL REFERENCES mbr_member (member_no), added_dt DATE NOT NULL);
INSERT INTO dep_joint_owner
SELECT s.acct_id, h.member_no, greatest(s.open_dt, h.join_dt)
FROM share s JOIN holder h ON h.i = 3401 + s.i % 700
WHERE s.n <= 1 AND s.stat_cd = 'A' AND h.close_dt IS NULL AND rnd(s.i, 'joint', 5) < 2 ORDER BY 1;

CREATE TEMP TABLE month_end AS SELECT m::INTEGER AS m, last_day(plus_months(DATE '2024-01-01', m)) AS as_of_dt FROM range(22) t(m);

CREATE TABLE dep_month_end (acct_id INTEGER NOT NULL, as_of_dt DATE NOT NULL, end_bal DECIMAL(12,2) NOT NULL);
INSERT INTO dep_month_end
SELECT acct_id, as_of_dt, CASE WHEN m = 21 OR stat_cd = 'I' OR product_cd[1] = 'C' THEN usual_bal ELSE usual_bal * (70 + m + rnd(acct_id * 100 + m, 'swing', 25)) / 100 END
FROM share JOIN month_end ON m >= 11 AND open_dt <= as_of_dt AND coalesce(close_dt, DATE '2099-01-01') > as_of_dt
WHERE stat_cd <> 'E' ORDER BY 2, 1;

CREATE TABLE dep_txn (txn_id INTEGER NOT NULL, acct_id INTEGER NOT NULL, post_dt DATE NOT NULL, post_typ VARCHAR NOT NULL, tran_cd INTEGER NOT NULL, channel_nm VARCHAR NOT NULL, txn_amt DECIMAL(12,2) NOT NULL);
INSERT INTO dep_txn
WITH item AS (
  SELECT acct_id, acct_id * 100 + j AS k, day_in(acct_id * 100 + j, 'post', '2025-01-02', '2025-10-31') AS post_dt, open_dt, close_dt,
         CASE WHEN n = 1 THEN one_of(acct_id * 100 + j, 'tran', [10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 20, 20, 20, 20, 71, 72, 72, 73, 74])
              ELSE one_of(acct_id * 100 + j, 'tran', [10, 10, 20]) END AS tran_cd
  FROM share JOIN range(16) t(j) ON j < CASE n WHEN 1 THEN 16 ELSE 3 END
  WHERE n <= 1 AND stat_cd IN ('A', 'C', 'D')
), priced AS (
  SELECT *, CASE WHEN tran_cd > 70 THEN 'System' WHEN tran_cd = 20 THEN 'Online' ELSE one_of(k, 'channel', ['Teller', 'ATM', 'ACH', 'ACH', 'Mobile']) END AS channel_nm,
         CASE tran_cd WHEN 71 THEN 29 WHEN 72 THEN 24 WHEN 73 THEN 2.5 WHEN 74 THEN 6
              ELSE CASE WHEN rnd(k, 'way', 100) < 36 THEN -(50 + rnd(k, 'amt', 190000) / 100.0) ELSE 10 + rnd(k, 'amt', 105000) / 100.0 END END AS amt
  FROM item WHERE post_dt >= open_dt AND post_dt <= coalesce(close_dt, post_dt)
)
SELECT row_number() OVER (ORDER BY post_dt, k, post_typ DESC), acct_id, post_dt, post_typ, tran_cd, channel_nm, amt
FROM priced JOIN (VALUES ('H'), ('M')) v(post_typ) ON post_typ = 'H' OR rnd(k, 'memo', 100) < 22 ORDER BY 1;

-- Cards

CREATE TEMP TABLE plastic AS
SELECT row_number() OVER (ORDER BY i, c)::INTEGER AS card_id, member_no, c, day_in(i * 10 + c, 'issue', greatest(join_dt, DATE '2022-01-03'), greatest(join_dt, DATE '2025-03-31')) AS issue_dt
FROM holder JOIN range(2) t(c) ON rnd(i * 10 + c, 'card', 100) < [58, 27][c + 1]
WHERE rel_cd = 'M' AND close_dt IS NULL;

CREATE TABLE crd_card (card_id INTEGER PRIMARY KEY, holder_ref VARCHAR NOT NULL, card_typ VARCHAR NOT NULL, last4 VARCHAR NOT NULL, issue_dt DATE NOT NULL, expire_dt DATE NOT NULL, limit_amt DECIMAL(10,2));
INSERT INTO crd_card
SELECT card_id, lpad(member_no::VARCHAR, 8, '0') || lpad((c + 1)::VARCHAR, 2, '0'), ['Debit', 'Credit'][c + 1], lpad(rnd(card_id, 'pan', 10000)::VARCHAR, 4, '0'),
       issue_dt, last_day(plus_months(issue_dt, 48)), CASE WHEN c = 1 THEN 500 * (2 + rnd(card_id, 'limit', 29)) END
FROM plastic ORDER BY 1;

CREATE TABLE crd_merchant (merchant_id INTEGER PRIMARY KEY, merchant_nm VARCHAR NOT NULL, category_nm VARCHAR NOT NULL);
INSERT INTO crd_merchant
SELECT i + 1, ['Saguaro', 'Old Pueblo', 'Roadrunner', 'Sunset', 'Gila', 'Canyon', 'Javelina', 'Monsoon'][1 + i // 6] || ' ' || ['Market', 'Fuel', 'Grill', 'Pharmacy', 'Hardware', 'Travel'][1 + i % 6],
       ['Grocery', 'Fuel', 'Dining', 'Health', 'Home', 'Travel'][1 + i % 6]
FROM range(48) t(i);

CREATE TABLE crd_auth (auth_id INTEGER NOT NULL, card_id INTEGER NOT NULL, merchant_id INTEGER NOT NULL, auth_ts TIMESTAMP NOT NULL, resp_cd VARCHAR NOT NULL, auth_amt DECIMAL(10,2) NOT NULL);
INSERT INTO crd_auth
WITH swipe AS (
  SELECT card_id, card_id * 100 + j AS k, issue_dt, day_in(card_id * 100 + j, 'day', '2025-05-01', '2025-10-31') AS local_dt FROM plastic, range(11) t(j)
), timed AS (
  SELECT *, 1 + rnd(k, 'shop', 48) AS merchant_id,
         local_dt::TIMESTAMP + to_seconds((7 + one_of(k, 'hour', [1, 6, 7, 8, 9, 10, 11, 12, 12, 13, 14, 15, 16, 17, 17, 17, 18, 18, 19, 20, 21, 22, 23])) * 3600 + rnd(k, 'sec', 3600)) AS auth_ts
  FROM swipe WHERE local_dt >= issue_dt
)
SELECT row_number() OVER (ORDER BY auth_ts, k), card_id, merchant_id, auth_ts,
       CASE WHEN rnd(k, 'resp', 100) < 82 THEN '00' ELSE one_of(k, 'why', ['08', '08', '10', '10', '05', '51', '51', '51', '55', '59']) END,
       3 + rnd(k, 'amt', [16000, 7500, 9000, 8000, 24000, 70000][1 + (merchant_id - 1) % 6]) / 100.0
FROM timed ORDER BY 1;

CREATE TABLE crd_dispute (dispute_id INTEGER PRIMARY KEY, auth_id INTEGER NOT NULL, reason_nm VARCHAR NOT NULL, filed_dt DATE NOT NULL, resolved_dt DATE, claim_amt DECIMAL(10,2) NOT NULL);
INSERT INTO crd_dispute
SELECT row_number() OVER (ORDER BY auth_id), auth_id, one_of(auth_id, 'reason', ['Fraud', 'Fraud', 'Duplicate', 'Not received', 'Wrong amount']), filed_dt,
       CASE WHEN filed_dt + 5 + rnd(auth_id, 'work', 45) <= '2025-10-31' THEN filed_dt + 5 + rnd(auth_id, 'work', 45) END, auth_amt
FROM (SELECT *, auth_ts::DATE + 1 + rnd(auth_id, 'file', 20) AS filed_dt FROM crd_auth WHERE resp_cd = '00' AND rnd(auth_id, 'dispute', 85) = 0)
WHERE filed_dt <= '2025-10-31' ORDER BY 1;

-- Loan applications

CREATE TABLE ln_product (loan_typ INTEGER PRIMARY KEY, product_nm VARCHAR NOT NULL, secured_ind BOOLEAN NOT NULL, max_amt DECIMAL(12,2) NOT NULL);
INSERT INTO ln_product VALUES (1, 'New Auto', true, 65000), (2, 'Used Auto', true, 38000), (3, 'Personal', false, 15000), (4, 'Home Equity', true, 120000), (5, 'Solar', false, 40000);

CREATE TEMP TABLE request AS
WITH asked AS (
  SELECT a, h.member_no, h.branch_no, day_in(a, 'applied', greatest(h.join_dt, DATE '2021-06-01'), '2025-10-27') AS submit_dt, one_of(a, 'typ', [1, 1, 2, 2, 2, 3, 3, 3, 4, 5]) AS loan_typ
  FROM range(1, 5201) t(a) JOIN holder h ON h.i = 1 + rnd(a, 'who', 3400) WHERE h.close_dt IS NULL
)
SELECT row_number() OVER (ORDER BY submit_dt, a)::INTEGER + 700000 AS app_no, asked.*,
       100 * round(max_amt * (20 + rnd(a, 'ask', 81)) / 10000) AS req_amt,
       one_of(a, 'result', ['AP', 'AP', 'AP', 'AP', 'AP', 'AP', 'CO', 'CO', 'DN', 'DN', 'DN', 'WD', 'IN']) AS result_cd,
       18 + rnd(a, 'dti', 340) / 10.0 AS dti
FROM asked JOIN ln_product USING (loan_typ);

CREATE TABLE los_application (
  los_row_id INTEGER PRIMARY KEY, app_no INTEGER NOT NULL, seq_no INTEGER NOT NULL, member_no INTEGER NOT NULL, loan_typ INTEGER NOT NULL REFERENCES ln_product (loan_typ),
  officer_id INTEGER NOT NULL REFERENCES org_staff (staff_id), submit_dt DATE NOT NULL, req_amt DECIMAL(12,2) NOT NULL, result_cd VARCHAR NOT NULL, uw_data JSON NOT NULL);
INSERT INTO los_application
SELECT row_number() OVER (ORDER BY app_no, s), app_no, s, CASE WHEN s = 1 THEN member_no ELSE 20000 + 7 * (1 + rnd(a * 10 + s, 'co-applicant', 2300)) END, loan_typ,
       7 + rnd(a, 'officer', 14), submit_dt, req_amt, result_cd,
       json_object('engine', CASE WHEN submit_dt < '2024-03-01' THEN 'v3' ELSE 'v4' END, 'dti', round(dti - 2 - rnd(a, 'new', 90) / 10.0, 1),
                   'calc', json_object('dti_pf', round(dti, 1), 'trade_lines', 2 + rnd(a, 'lines', 14)))
FROM request JOIN range(1, 4) t(s) ON s <= one_of(a, 'parties', [1, 1, 1, 1, 1, 1, 2, 2, 2, 3]) ORDER BY 1;

-- Loans

CREATE TEMP TABLE note AS
WITH funded AS (
  SELECT app_no, member_no, loan_typ, submit_dt + 1 + rnd(a, 'fund', 12) AS fund_dt, a,
         CASE WHEN loan_typ <= 2 AND rnd(a, 'dealer', 100) < 38 THEN NULL ELSE branch_no END AS branch_no,
         (req_amt * CASE result_cd WHEN 'CO' THEN 0.8 ELSE 1 END)::DECIMAL(12,2) AS orig_amt,
         CASE WHEN loan_typ = 3 THEN one_of(a, 'term', [12, 24, 36, 48]) WHEN submit_dt >= '2024-09-01' THEN one_of(a, 'term', [48, 60, 72, 84]) ELSE one_of(a, 'term', [48, 60, 72]) END AS term_mo,
         [4500, 5500, 10250, 6250, 6875][loan_typ] + 125 * rnd(a, 'rate', 20) + 250 * (year(submit_dt) - 2021) AS note_rate,
         rnd(a, 'fate', 100) AS fate, 2 + rnd(a, 'turn', 22) AS turn,
         CASE WHEN loan_typ IN (1, 4, 5) AND rnd(a, 'sold', 100) < 30 THEN one_of(a, 'kept', [0.1, 0.25, 0.5]) ELSE 1 END AS kept
  FROM request WHERE result_cd IN ('AP', 'CO') AND rnd(a, 'taken', 100) < 80
)
SELECT row_number() OVER (ORDER BY fund_dt, a)::INTEGER AS loan_id, row_number() OVER (PARTITION BY member_no ORDER BY fund_dt, a)::INTEGER AS note_seq, *,
       CASE WHEN fate < 9 AND turn < term_mo THEN plus_months(fund_dt, turn) + 150 END AS writeoff_dt,
       CASE WHEN fate >= 82 THEN least(term_mo, turn + 6) ELSE term_mo END AS last_n
FROM funded WHERE fund_dt <= '2025-10-31';

-- Level principal. From instalment `turn` on, some borrowers stop paying and some run late.
CREATE TEMP TABLE instalment AS
WITH due AS (
  SELECT *, plus_months(fund_dt, n) AS due_dt, round(orig_amt / term_mo, 2)::DECIMAL(12,2) AS level_amt FROM note JOIN range(1, 54) t(n) ON n <= last_n
)
SELECT loan_id, member_no, note_seq, n, due_dt,
       CASE WHEN writeoff_dt IS NOT NULL AND n >= turn THEN DATE '2099-01-01'
            ELSE due_dt + rnd(loan_id * 100 + n, 'late', 9) - 5 + CASE WHEN fate BETWEEN 9 AND 18 AND n >= turn THEN 20 + rnd(loan_id, 'lag', 65) ELSE 0 END END AS paid_dt,
       (CASE WHEN n = last_n THEN orig_amt - level_amt * (n - 1) ELSE level_amt END)::DECIMAL(12,2) AS prin_amt,
       ((orig_amt - level_amt * (n - 1)) * note_rate / 1200000)::DECIMAL(12,2) AS int_amt
FROM due WHERE due_dt <= '2025-11-05';

CREATE TEMP TABLE owing AS
SELECT l.loan_id, l.orig_amt - coalesce(sum(i.prin_amt), 0) AS bal, max(i.paid_dt) AS last_paid_dt
FROM note l LEFT JOIN instalment i ON i.loan_id = l.loan_id AND i.paid_dt <= '2025-10-31' GROUP BY l.loan_id, l.orig_amt;

CREATE TABLE ln_loan (
  loan_id INTEGER PRIMARY KEY, member_no INTEGER NOT NULL REFERENCES mbr_member (member_no), note_seq INTEGER NOT NULL, app_no INTEGER NOT NULL,
  loan_typ INTEGER NOT NULL REFERENCES ln_product (loan_typ), branch_no INTEGER REFERENCES org_branch (branch_no), fund_dt DATE NOT NULL, orig_amt DECIMAL(12,2) NOT NULL,
  term_mo INTEGER NOT NULL, note_rate INTEGER NOT NULL, orig_score INTEGER NOT NULL, prin_bal DECIMAL(12,2) NOT NULL, ldgr_bal DECIMAL(12,2) NOT NULL, payoff_dt DATE);
INSERT INTO ln_loan
SELECT loan_id, member_no, note_seq, app_no, loan_typ, branch_no, fund_dt, orig_amt, term_mo, note_rate,
       CASE WHEN rnd(a, 'thin', 100) < 6 THEN one_of(a, 'nohit', [9002, 9003]) ELSE 590 + rnd(a, 'score', 130) + rnd(a, 'score2', CASE WHEN fate < 19 THEN 50 ELSE 125 END) END,
       bal, CASE WHEN writeoff_dt <= '2025-10-31' THEN 0 ELSE bal * kept END, CASE WHEN bal = 0 THEN last_paid_dt END
FROM note JOIN owing USING (loan_id) ORDER BY 1;

CREATE TABLE ln_payment (pmt_id INTEGER NOT NULL, member_no INTEGER NOT NULL, loan_no INTEGER NOT NULL, paid_dt DATE NOT NULL, method_nm VARCHAR NOT NULL, prin_amt DECIMAL(12,2) NOT NULL, int_amt DECIMAL(12,2) NOT NULL);
INSERT INTO ln_payment
SELECT row_number() OVER (ORDER BY paid_dt, loan_id, n), member_no, note_seq, paid_dt, one_of(loan_id, 'method', ['Autopay', 'Autopay', 'Transfer', 'Check', 'Cash']), prin_amt, int_amt
FROM instalment WHERE paid_dt <= '2025-10-31' ORDER BY 1;

CREATE TABLE ln_month_end (loan_id INTEGER NOT NULL, as_of_dt DATE NOT NULL, days_late INTEGER NOT NULL);
INSERT INTO ln_month_end
WITH late AS (
  SELECT loan_id, as_of_dt, as_of_dt - min(due_dt) AS days_late FROM instalment JOIN month_end ON due_dt < as_of_dt AND paid_dt > as_of_dt GROUP BY loan_id, as_of_dt
), live AS (
  SELECT l.loan_id, as_of_dt FROM ln_loan l JOIN note n USING (loan_id), month_end
  WHERE l.fund_dt <= as_of_dt AND coalesce(l.payoff_dt, n.writeoff_dt, DATE '2099-01-01') > as_of_dt
)
SELECT loan_id, as_of_dt, coalesce(days_late, 0) FROM live LEFT JOIN late USING (loan_id, as_of_dt) ORDER BY 2, 1;

CREATE TABLE ln_vehicle (loan_id INTEGER PRIMARY KEY REFERENCES ln_loan (loan_id), vin VARCHAR NOT NULL, make VARCHAR NOT NULL, model_yr INTEGER NOT NULL, value_amt DECIMAL(12,2) NOT NULL);
INSERT INTO ln_vehicle
WITH auto AS (SELECT *, first_value(loan_id) OVER (PARTITION BY member_no ORDER BY loan_id) AS first_id FROM note WHERE loan_typ <= 2),
car AS (SELECT *, CASE WHEN loan_typ = 2 AND rnd(loan_id, 'refi', 4) = 0 THEN first_id ELSE loan_id END AS car_id FROM auto)
SELECT c.loan_id, upper(md5('vin' || c.car_id)[1:17]), one_of(c.car_id, 'make', ['TOYT', 'TOYT', 'CHEV', 'CHEV', 'FORD', 'FORD', 'HOND', 'NISS', 'HYUN', 'SUBA', 'VOLK']),
       year(o.fund_dt) - CASE WHEN o.loan_typ = 1 THEN 0 ELSE 2 + rnd(c.car_id, 'age', 7) END, round(c.orig_amt * (95 + rnd(c.loan_id, 'value', 45)) / 100)
FROM car c JOIN note o ON o.loan_id = c.car_id ORDER BY 1;

-- Collections and losses

CREATE TEMP TABLE trouble AS
SELECT row_number() OVER (ORDER BY open_dt, loan_id)::INTEGER AS case_id, *,
       CASE WHEN coalesce(writeoff_dt, open_dt + 15 + rnd(loan_id, 'cure', 110)) <= '2025-10-31' THEN coalesce(writeoff_dt, open_dt + 15 + rnd(loan_id, 'cure', 110)) END AS close_dt
FROM (SELECT loan_id, writeoff_dt, plus_months(fund_dt, turn) + 15 AS open_dt FROM note WHERE fate <= 18 AND turn < term_mo) WHERE open_dt <= '2025-10-31';

CREATE TABLE col_case (case_id INTEGER PRIMARY KEY, loan_id INTEGER NOT NULL REFERENCES ln_loan (loan_id), collector_id INTEGER REFERENCES org_staff (staff_id), open_day INTEGER NOT NULL, close_day INTEGER, cause_nm VARCHAR NOT NULL);
INSERT INTO col_case
SELECT case_id, loan_id, CASE WHEN open_dt >= '2025-06-01' AND rnd(case_id, 'queue', 3) = 0 THEN NULL ELSE 1 + rnd(case_id, 'collector', 6) END, yyyyddd(open_dt), yyyyddd(close_dt),
       one_of(case_id, 'cause', ['Job loss', 'Medical', 'Overextended', 'Overextended', 'Divorce', 'Unknown'])
FROM trouble ORDER BY 1;

CREATE TABLE col_contact (contact_id INTEGER PRIMARY KEY, case_id INTEGER NOT NULL REFERENCES col_case (case_id), contact_dt DATE NOT NULL, medium_nm VARCHAR NOT NULL, reached_ind BOOLEAN NOT NULL);
INSERT INTO col_contact
SELECT row_number() OVER (ORDER BY contact_dt, k), case_id, contact_dt, one_of(k, 'medium', ['Call', 'Call', 'Call', 'Text', 'Email', 'Letter']), rnd(k, 'reached', 100) < 37
FROM (SELECT case_id, close_dt, case_id * 100 + j AS k, open_dt + j::INTEGER * 12 + rnd(case_id * 100 + j, 'gap', 9) AS contact_dt FROM trouble, range(9) t(j))
WHERE contact_dt <= coalesce(close_dt, DATE '2025-10-31') ORDER BY 1;

CREATE TABLE fin_credit_loss (loss_id INTEGER PRIMARY KEY, loan_id INTEGER NOT NULL REFERENCES ln_loan (loan_id), loss_dt DATE NOT NULL, loss_amt DECIMAL(12,2) NOT NULL);
INSERT INTO fin_credit_loss
SELECT row_number() OVER (ORDER BY writeoff_dt, loan_id), loan_id, writeoff_dt, bal * kept FROM note JOIN owing USING (loan_id) WHERE writeoff_dt <= '2025-10-31' ORDER BY 1;

CREATE TABLE ln_chargeoff (loan_id INTEGER PRIMARY KEY REFERENCES ln_loan (loan_id), chargeoff_dt DATE NOT NULL, chargeoff_amt DECIMAL(12,2) NOT NULL);
INSERT INTO ln_chargeoff SELECT loan_id, loss_dt, loss_amt FROM fin_credit_loss WHERE loss_dt <= '2024-08-31' ORDER BY loss_id;

-- Views

CREATE VIEW rpt_loan_list AS
SELECT l.loan_id, l.member_no, p.product_nm, b.branch_nm, l.fund_dt, l.orig_amt, l.term_mo, l.payoff_dt
FROM ln_loan l JOIN ln_product p USING (loan_typ) LEFT JOIN org_branch b USING (branch_no);

CREATE VIEW rpt_deposit_trend AS
SELECT m.as_of_dt, p.product_grp, count(*) AS acct_cnt, sum(m.end_bal) AS total_bal
FROM dep_month_end m JOIN dep_account a USING (acct_id) JOIN dep_product p USING (product_cd)
GROUP BY m.as_of_dt, p.product_grp;
