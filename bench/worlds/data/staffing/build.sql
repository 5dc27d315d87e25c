-- Tollgate People Ltd, a British staffing agency: the reporting warehouse, as of the night of 2025-10-31.
-- Tables are prefixed by source: org and ref (head office), crm (front office), tms (time), pay (payroll), fin (ledger).

CREATE TEMP MACRO roll(k, salt, n) AS (hash(salt || '/' || k::VARCHAR || '/tollgate') % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, items) AS items[1 + roll(k, salt, len(items))];
CREATE TEMP MACRO forename(k) AS one_of(k, 'fore', ['Aisha','Barry','Callum','Dorota','Eilidh','Farhan','Gemma','Harjit','Ioana','Jamal','Kirsty',
  'Lewis','Megan','Niall','Olu','Priya','Rhys','Siobhan','Tomasz','Una','Vikram','Wendy','Yasmin','Zak']);
CREATE TEMP MACRO surname(k) AS one_of(k, 'sur', ['Abbott','Begum','Clegg','Doherty','Eze','Firth','Gill','Haworth','Iqbal','Jowett','Kowal','Lomas',
  'Mensah','Nuttall','Ogden','Popa','Quigley','Rimmer','Sykes','Tranter','Uddin','Varley','Whelan','Yates','Zielinski']);

-- Head office

CREATE TABLE org_branch (branch_id INTEGER PRIMARY KEY, branch_name VARCHAR NOT NULL, region VARCHAR NOT NULL, opened_date DATE NOT NULL);
INSERT INTO org_branch VALUES (1, 'Leeds', 'North', '2006-03-06'), (2, 'Warrington', 'North', '2009-09-14'), (3, 'Coventry', 'Midlands', '2012-01-09'),
  (4, 'Northampton', 'Midlands', '2015-06-01'), (5, 'Swindon', 'South', '2018-10-15'), (6, 'Belfast', 'Northern Ireland', '2021-04-12');

CREATE TABLE org_consultant (
  consultant_id INTEGER PRIMARY KEY, branch_id INTEGER NOT NULL REFERENCES org_branch (branch_id), full_name VARCHAR NOT NULL,
  work_email VARCHAR NOT NULL, grade VARCHAR NOT NULL, joined_date DATE NOT NULL, leave_date DATE);
INSERT INTO org_consultant
SELECT i, 1 + (i - 1) % 6, forename(i + 70000) || ' ' || surname(i + 70000), lower(surname(i + 70000)) || i || '@tollgate.example',
       CASE WHEN i <= 6 THEN 'Manager' ELSE one_of(i, 'grade', ['Trainee', 'Consultant', 'Consultant', 'Senior']) END,
       DATE '2021-05-03' + roll(i, 'joined', 760), CASE WHEN i > 36 THEN DATE '2023-09-01' + roll(i, 'leave', 700) END
FROM range(1, 48) t(i);

CREATE TEMP TABLE role_seed AS SELECT * FROM (VALUES
  (1, 'Warehouse Operative', 'Industrial', 12.40), (2, 'Forklift Driver', 'Industrial', 13.80), (3, 'Production Operative', 'Industrial', 12.60),
  (4, 'Shift Supervisor', 'Industrial', 16.50), (5, 'Van Driver', 'Driving', 13.20), (6, 'HGV Driver', 'Driving', 18.90),
  (7, 'Administrator', 'Office', 12.90), (8, 'Customer Service Adviser', 'Office', 12.70), (9, 'Credit Controller', 'Finance', 15.20),
  (10, 'Management Accountant', 'Finance', 23.50), (11, 'Maintenance Engineer', 'Technical', 21.40), (12, 'Quality Technician', 'Technical', 16.80))
  v(role_id, role_title, job_family, hourly);
CREATE TABLE ref_job_role (role_id INTEGER PRIMARY KEY, role_title VARCHAR NOT NULL, job_family VARCHAR NOT NULL);
INSERT INTO ref_job_role SELECT role_id, role_title, job_family FROM role_seed;

-- Clients

CREATE TABLE crm_client (
  client_id INTEGER PRIMARY KEY, client_name VARCHAR NOT NULL, sector VARCHAR NOT NULL, branch_id INTEGER NOT NULL REFERENCES org_branch (branch_id),
  external_ref INTEGER NOT NULL, payment_days INTEGER NOT NULL, signed_date DATE NOT NULL);
INSERT INTO crm_client
SELECT i, ['Aldgrave','Birkmoor','Corvane','Denholt','Eskwith','Farrowby','Glenmarsh','Hatherlow','Inglecott','Jessmond','Kelbrook','Lindrake',
           'Mossvale','Netherby','Orrell Park'][1 + (i - 1) % 15] || ' ' || ['Ltd','Group','Holdings','Services','& Sons','Partners'][1 + (i - 1) // 15],
       one_of(i, 'sector', ['Logistics','Logistics','LOGISTICS','Transport/Whse','Manufacturing','Manufacturing','Food Production','Retail','Public Sector','Financial Services']),
       one_of(i, 'branch', [1, 1, 2, 2, 3, 3, 4, 5, 6, 6]), 1 + (i * 37) % 97,
       CASE WHEN i % 17 = 3 THEN 90 ELSE one_of(i, 'terms', [14, 30, 30, 30, 45, 60]) END, DATE '2021-06-01' + roll(i, 'signed', 920)
FROM range(1, 91) t(i);

CREATE TABLE crm_contact (
  contact_id INTEGER PRIMARY KEY, client_id INTEGER NOT NULL REFERENCES crm_client (client_id), full_name VARCHAR NOT NULL, job_title VARCHAR NOT NULL,
  email VARCHAR, can_approve_timesheets BOOLEAN NOT NULL);
INSERT INTO crm_contact
SELECT i, 1 + (i - 1) % 90, forename(i + 80000) || ' ' || surname(i + 80000),
       one_of(i, 'title', ['HR Manager', 'Site Manager', 'Shift Lead', 'Accounts Payable', 'Operations Director']),
       CASE WHEN i <= 180 OR roll(i, 'mail', 3) > 0 THEN lower(surname(i + 80000)) || i || '@client.example' END, i <= 90 OR roll(i, 'approve', 3) = 0
FROM range(1, 251) t(i);

CREATE TABLE crm_activity (
  activity_id INTEGER PRIMARY KEY, client_id INTEGER NOT NULL REFERENCES crm_client (client_id),
  consultant_id INTEGER NOT NULL REFERENCES org_consultant (consultant_id), activity_type VARCHAR NOT NULL, activity_date DATE NOT NULL);
INSERT INTO crm_activity
SELECT i, c.client_id, c.branch_id + 6 * roll(i, 'who', 6), one_of(i, 'kind', ['Call', 'Call', 'Call', 'Email', 'Email', 'Site visit', 'Service review']),
       DATE '2024-01-02' + (i * 668 // 3000)::INTEGER
FROM range(1, 3001) t(i) JOIN crm_client c ON c.client_id = 1 + roll(i, 'activity client', 90) ORDER BY i;

-- Vacancies, candidates and applications

CREATE TEMP TABLE vacancy_seed AS
SELECT i AS vacancy_id, c.client_id, c.branch_id, r.role_id, r.job_family, c.branch_id + 6 * roll(i, 'owner', 6) AS consultant_id,
       DATE '2024-01-02' + (i * 665 // 1400)::INTEGER AS received_date,
       one_of(i, 'deal', ['T','T','T','T','T','T','C','C','C','R','F']) AS deal_type,
       (r.hourly * (100 + roll(i, 'uplift', 22)) / 100)::DECIMAL(8, 2) AS hourly,
       date_trunc('week', received_date + 14 + roll(i, 'wait', CASE WHEN deal_type = 'T' THEN 10 ELSE 45 END))::DATE AS start_date,
       roll(i, 'filled', 100) < 68 AND start_date <= DATE '2025-10-27' AS filled
FROM range(1, 1401) t(i)
JOIN crm_client c ON c.client_id = 1 + least(roll(i, 'client a', 90), roll(i, 'client b', 130))
JOIN role_seed r ON r.role_id = one_of(i, 'role', [1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12]);

CREATE TABLE crm_vacancy (
  vacancy_id INTEGER PRIMARY KEY, client_id INTEGER NOT NULL REFERENCES crm_client (client_id), branch_id INTEGER NOT NULL REFERENCES org_branch (branch_id),
  consultant_id INTEGER REFERENCES org_consultant (consultant_id), role_id INTEGER NOT NULL REFERENCES ref_job_role (role_id),
  received_date DATE NOT NULL, pay_offered DECIMAL(10, 2) NOT NULL, pay_basis INTEGER NOT NULL, status VARCHAR NOT NULL);
INSERT INTO crm_vacancy
SELECT vacancy_id, client_id, branch_id, CASE WHEN client_id % 4 <> 1 OR roll(vacancy_id, 'desk', 10) < 3 THEN consultant_id END, role_id, received_date,
       CASE basis WHEN 1 THEN round(hourly * 1950, -2) WHEN 2 THEN round(hourly * 9) ELSE hourly END, basis,
       CASE WHEN filled THEN 'Filled' WHEN received_date > DATE '2025-09-05' THEN 'Open' ELSE one_of(vacancy_id, 'lost', ['Lost', 'Lost', 'Withdrawn']) END
FROM (SELECT *, CASE WHEN deal_type <> 'T' THEN 1 WHEN job_family IN ('Finance', 'Technical') THEN 2 ELSE 3 END AS basis FROM vacancy_seed) ORDER BY 1;

CREATE TABLE crm_candidate (
  candidate_id INTEGER PRIMARY KEY, forename VARCHAR NOT NULL, surname VARCHAR NOT NULL, email VARCHAR NOT NULL, ni_number VARCHAR,
  branch_id INTEGER NOT NULL REFERENCES org_branch (branch_id), source VARCHAR NOT NULL, created_date DATE NOT NULL, profile JSON);
INSERT INTO crm_candidate
SELECT i, forename(person), surname(person), lower(forename(person) || '.' || surname(person)) || i || '@mail.example',
       CASE WHEN i <= 3400 THEN 'QQ' || (100000 + person * 211) || 'C' END, one_of(i, 'home', [1, 1, 2, 2, 3, 3, 4, 5, 6]),
       CASE WHEN i > 3400 THEN 'Talentmine' ELSE one_of(i, 'source', ['Website', 'Website', 'Jobhatch', 'Jobhatch', 'Workfinch', 'Referral', 'Walk-in']) END,
       CASE WHEN i > 3400 THEN [DATE '2024-03-12', DATE '2024-10-08', DATE '2025-02-18', DATE '2025-08-05'][1 + (i - 3401) // 225]
            ELSE DATE '2023-07-03' + (i // 4)::INTEGER END,
       CASE WHEN i <= 3400 THEN '{"shifts":"' || one_of(i, 'shifts', ['days', 'days', 'nights', 'any']) || '","travel_miles":' || (5 + 5 * roll(i, 'miles', 6))
         || one_of(i, 'tickets', ['', '', '', '', ',"tickets":{"flt":"Y"}', ',"tickets":{"flt":"Y","cpc":"Y"}', ',"tickets":{"flt":"E"}', ',"tickets":{"cpc":"Y"}']) || '}' END
FROM (SELECT i, CASE WHEN i > 2000 AND i <= 3400 AND i % 41 = 0 THEN i - 1900 ELSE i END AS person FROM range(1, 4301) t(i)) ORDER BY i;

CREATE TABLE crm_compliance_check (
  check_id INTEGER PRIMARY KEY, candidate_id INTEGER NOT NULL REFERENCES crm_candidate (candidate_id), check_type VARCHAR NOT NULL,
  checked_date DATE NOT NULL, passed BOOLEAN NOT NULL);
INSERT INTO crm_compliance_check
SELECT row_number() OVER (ORDER BY candidate_id, n), candidate_id, ['Right to work', 'Reference', 'DBS', 'Drug and alcohol'][n + 1],
       least(created_date + roll(candidate_id * 4 + n, 'checked', 6), DATE '2025-10-31'), n = 0 OR roll(candidate_id * 4 + n, 'passed', 100) >= 4 + 2 * n
FROM crm_candidate, range(4) t(n)
WHERE candidate_id <= 3400 AND roll(candidate_id * 4 + n, 'needed', 100) < [100, 55, 20, 25][n + 1] AND (n < 3 OR created_date >= DATE '2025-03-01');

CREATE TABLE crm_application (
  application_id INTEGER PRIMARY KEY, vacancy_id INTEGER NOT NULL REFERENCES crm_vacancy (vacancy_id),
  candidate_id INTEGER NOT NULL REFERENCES crm_candidate (candidate_id), applied_date DATE NOT NULL, stage INTEGER NOT NULL);
INSERT INTO crm_application
SELECT row_number() OVER (ORDER BY vacancy_id, n), vacancy_id, candidate_id, applied_date, stage
FROM (SELECT vacancy_id, n, vacancy_id * 10 + n AS k,
             CASE WHEN n = 0 THEN 600 + vacancy_id * 19 // 10 ELSE 1 + roll(k, 'applicant', 590 + vacancy_id * 19 // 10) END AS candidate_id,
             least(received_date + roll(k, 'applied', 6), DATE '2025-10-31') AS applied_date,
             CASE WHEN n = 0 AND filled THEN 60 ELSE one_of(k, 'stage', [10, 10, 10, 10, 20, 20, 20, 30, 30, 30, 40, 40, 50]) END AS stage
      FROM vacancy_seed JOIN range(9) t(n) ON n < 2 + roll(vacancy_id, 'applicants', 8)
      QUALIFY row_number() OVER (PARTITION BY vacancy_id, candidate_id ORDER BY n) = 1);

-- Placements

CREATE TEMP TABLE placement_seed AS
WITH won AS (
  SELECT *, roll(vacancy_id, 'no start', 100) < 9 AS no_start, 3 + roll(vacancy_id, 'weeks', 14) AS weeks,
         deal_type = 'T' AND NOT no_start AND start_date > DATE '2025-02-01' AND roll(vacancy_id, 'open', 100) < 18 AS open_ended,
         CASE WHEN deal_type = 'T' AND NOT no_start AND NOT open_ended THEN one_of(vacancy_id, 'legs', [0, 0, 0, 1, 1, 2]) ELSE 0 END AS extensions
  FROM vacancy_seed WHERE filled)
SELECT row_number() OVER (ORDER BY leg_start, vacancy_id) AS placement_id, *
FROM (SELECT *, start_date + (leg * weeks * 7)::INTEGER AS leg_start,
             CASE WHEN open_ended THEN DATE '2049-12-31' WHEN deal_type = 'T' THEN leg_start + weeks * 7 - 3 WHEN deal_type = 'F' THEN leg_start + 361 END AS leg_end
      FROM won JOIN range(3) t(leg) ON leg <= extensions)
WHERE leg_start <= DATE '2025-10-27';

CREATE TABLE crm_placement (
  placement_id INTEGER PRIMARY KEY, vacancy_id INTEGER NOT NULL REFERENCES crm_vacancy (vacancy_id),
  candidate_id INTEGER NOT NULL REFERENCES crm_candidate (candidate_id), client_id INTEGER NOT NULL REFERENCES crm_client (client_id),
  branch_id INTEGER NOT NULL REFERENCES org_branch (branch_id), linked_id INTEGER, deal_type VARCHAR NOT NULL, start_date DATE NOT NULL, end_date DATE,
  outcome VARCHAR NOT NULL, pay_rate DECIMAL(8, 2), charge_rate DECIMAL(8, 2), fee DECIMAL(10, 2));
INSERT INTO crm_placement
SELECT placement_id, vacancy_id, 600 + vacancy_id * 19 // 10, client_id, branch_id, lag(placement_id) OVER (PARTITION BY vacancy_id ORDER BY leg),
       deal_type, leg_start, leg_end, CASE WHEN no_start THEN 'NS' WHEN leg_end < DATE '2025-10-31' THEN 'FIN' ELSE 'OK' END,
       CASE WHEN deal_type = 'T' THEN hourly END, CASE WHEN deal_type = 'T' THEN hourly * (142 + roll(client_id, 'markup', 20)) / 100 END,
       CASE WHEN deal_type <> 'T' THEN round(round(hourly * 1950, -2) * (CASE deal_type WHEN 'R' THEN 22 WHEN 'C' THEN 14 ELSE 10 END + roll(client_id, 'fee', 5)) / 100) END
FROM placement_seed ORDER BY 1;

-- Time

CREATE TEMP TABLE sheet_seed AS
SELECT row_number() OVER (ORDER BY week_ending, placement_id, attempt) AS timesheet_id, *
FROM (SELECT p.placement_id, p.candidate_id, p.client_id, p.pay_rate, p.charge_rate, s.job_family, attempt,
             p.start_date + (w * 7 + 6)::INTEGER AS week_ending, p.placement_id * 100 + w AS k,
             one_of(k, 'redone', [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2]) AS corrections, attempt = corrections AS stands
      FROM crm_placement p JOIN placement_seed s USING (placement_id), range(40) a(w), range(3) b(attempt)
      WHERE p.deal_type = 'T' AND p.outcome <> 'NS' AND p.start_date + (w * 7)::INTEGER <= least(p.end_date, DATE '2025-10-20'))
WHERE attempt <= corrections;

CREATE TABLE tms_timesheet (
  timesheet_id INTEGER PRIMARY KEY, placement_id INTEGER NOT NULL REFERENCES crm_placement (placement_id), week_ending DATE NOT NULL,
  submitted_at TIMESTAMP NOT NULL, entry_method VARCHAR NOT NULL);
INSERT INTO tms_timesheet
SELECT timesheet_id, placement_id, week_ending, (week_ending + 1 + attempt::INTEGER)::TIMESTAMP + to_minutes(480 + roll(timesheet_id, 'sent', 540)),
       one_of(k, 'entry', ['App', 'App', 'App', 'Portal', 'Portal', 'Paper'])
FROM sheet_seed ORDER BY 1;

CREATE TEMP TABLE line_seed AS
SELECT *, (minutes / 60 * pay_rate * factor)::DECIMAL(10, 2) AS pay_amount, (minutes / 60 * charge_rate * factor)::DECIMAL(10, 2) AS charge_amount
FROM (SELECT timesheet_id, placement_id, candidate_id, client_id, job_family, week_ending, stands, pay_rate, charge_rate, d, k * 10 + d AS day_key,
             week_ending - 6 + d::INTEGER AS work_date,
             CASE WHEN d = 5 THEN 'R3' WHEN d = 6 THEN 'R4' WHEN job_family IN ('Industrial', 'Driving') AND placement_id % 5 = 0 THEN 'R2' ELSE 'R1' END AS rate_code,
             CASE rate_code WHEN 'R1' THEN 1 WHEN 'R2' THEN 1.2 WHEN 'R3' THEN 1.5 ELSE 2 END AS factor,
             CASE WHEN d > 4 THEN 180 + 15 * roll(day_key, 'extra', 14) ELSE one_of(day_key, 'worked', [405, 435, 450, 450, 450, 465, 480, 510]) END
               - CASE WHEN stands THEN 0 ELSE 30 * roll(timesheet_id * 10 + d, 'slip', 3) END AS minutes
      FROM sheet_seed, range(7) t(d))
WHERE roll(day_key, 'present', 100) < CASE d WHEN 0 THEN 100 WHEN 5 THEN 20 WHEN 6 THEN 8 ELSE 92 END;

CREATE TABLE tms_timesheet_line (
  timesheet_id INTEGER NOT NULL REFERENCES tms_timesheet (timesheet_id), work_date DATE NOT NULL, rate_code VARCHAR NOT NULL,
  hours DECIMAL(4, 2) NOT NULL, pay_amount DECIMAL(10, 2) NOT NULL, charge_amount DECIMAL(10, 2) NOT NULL);
INSERT INTO tms_timesheet_line
SELECT timesheet_id, work_date, rate_code, minutes // 60 + (minutes % 60) * 0.01, pay_amount, charge_amount FROM line_seed ORDER BY 1, 2;

CREATE TABLE tms_shift (
  shift_id INTEGER PRIMARY KEY, placement_id INTEGER NOT NULL REFERENCES crm_placement (placement_id), rostered_start TIMESTAMP NOT NULL, clocked_in TIMESTAMP NOT NULL);
INSERT INTO tms_shift
SELECT row_number() OVER (ORDER BY work_date, placement_id), placement_id, rostered,
       rostered + to_minutes(CASE WHEN roll(day_key, 'late', 100) < 12 THEN 1 + roll(day_key, 'by', 40) ELSE -roll(day_key, 'early', 15) END)
         - to_hours(CASE WHEN work_date BETWEEN DATE '2025-03-30' AND DATE '2025-10-25' THEN 1 ELSE 0 END)
FROM (SELECT *, work_date::TIMESTAMP + to_hours(CASE WHEN rate_code = 'R2' THEN 22 ELSE one_of(placement_id, 'rota', [6, 6, 7, 8, 14]) END) AS rostered
      FROM line_seed WHERE stands AND job_family = 'Industrial' AND work_date >= DATE '2025-01-06');

-- Payroll

CREATE TABLE pay_run (run_no INTEGER NOT NULL, company_no INTEGER NOT NULL, payroll_name VARCHAR NOT NULL, period_end DATE NOT NULL, pay_date DATE NOT NULL);
INSERT INTO pay_run
SELECT w + first_run, company_no, payroll_name, DATE '2024-01-14' + (w * 7)::INTEGER, DATE '2024-01-14' + (w * 7)::INTEGER + paid_after
FROM range(94) t(w), (VALUES (1, 'Industrial Weekly', 110, 5), (2, 'Commercial Weekly', 101, 4)) v(company_no, payroll_name, first_run, paid_after) ORDER BY 4, 2;

CREATE TABLE pay_payslip (
  payslip_id INTEGER PRIMARY KEY, run_no INTEGER NOT NULL, scheme INTEGER NOT NULL, candidate_id INTEGER NOT NULL REFERENCES crm_candidate (candidate_id),
  gross_pay DECIMAL(10, 2) NOT NULL, earnings DECIMAL(10, 2) NOT NULL, income_tax DECIMAL(10, 2) NOT NULL, employee_ni DECIMAL(10, 2) NOT NULL, net_pay DECIMAL(10, 2) NOT NULL);
INSERT INTO pay_payslip
SELECT row_number() OVER (ORDER BY pay_date, candidate_id), run_no, scheme, candidate_id,
       sum(earned) OVER (PARTITION BY candidate_id, year(pay_date - INTERVAL 5 DAY - INTERVAL 3 MONTH) ORDER BY pay_date), earned, tax, ni, earned - tax - ni
FROM (SELECT candidate_id, week_ending, CASE WHEN job_family IN ('Industrial', 'Driving') THEN 1 ELSE 2 END AS scheme, sum(pay_amount) AS earned,
             (greatest(sum(pay_amount) - 242, 0) * 0.2)::DECIMAL(10, 2) AS tax, (greatest(sum(pay_amount) - 242, 0) * 0.08)::DECIMAL(10, 2) AS ni
      FROM line_seed WHERE stands GROUP BY 1, 2, 3) e
JOIN pay_run r ON r.company_no = e.scheme AND r.period_end = e.week_ending;

-- Ledger

CREATE TABLE fin_fx_rate (month_start DATE PRIMARY KEY, rate DECIMAL(6, 4) NOT NULL);
INSERT INTO fin_fx_rate SELECT DATE '2024-01-01' + to_months(m::INTEGER), 1.14 + roll(m, 'fx', 700) / 10000 FROM range(22) t(m);

CREATE TABLE fin_invoice (
  document_no INTEGER PRIMARY KEY, doc_type INTEGER NOT NULL, ledger VARCHAR NOT NULL, account VARCHAR NOT NULL, document_date DATE NOT NULL,
  due_date DATE NOT NULL, net_amount DECIMAL(12, 2) NOT NULL, vat_amount DECIMAL(12, 2) NOT NULL);
INSERT INTO fin_invoice
WITH billed AS (
  SELECT client_id, last_day(week_ending) AS raised, sum(charge_amount) AS pounds, 0 AS placement_id FROM line_seed WHERE stands GROUP BY 1, 2
  UNION ALL SELECT client_id, start_date, fee, placement_id FROM crm_placement WHERE fee IS NOT NULL AND outcome <> 'NS'),
keyed AS (SELECT *, client_id || '-' || raised || '-' || placement_id AS k FROM billed),
documents AS (
  SELECT k, client_id, 1 AS doc_type, raised, pounds FROM keyed
  UNION ALL SELECT k, client_id, 2, raised + 4 + roll(k, 'credited', 25), pounds * (5 + roll(k, 'share', 45)) / 100 FROM keyed WHERE roll(k, 'credit', 100) < 13)
SELECT 500000 + row_number() OVER (ORDER BY raised, k, doc_type), doc_type, CASE WHEN c.branch_id = 6 AND c.client_id % 3 > 0 THEN 'SL2' ELSE 'SL1' END AS ledger,
       'A' || lpad(c.external_ref::VARCHAR, 5, '0'), raised, raised + CASE doc_type WHEN 1 THEN c.payment_days ELSE 0 END,
       (pounds * CASE ledger WHEN 'SL2' THEN x.rate ELSE 1 END)::DECIMAL(12, 2), CASE ledger WHEN 'SL2' THEN 0 ELSE pounds * 0.2 END
FROM documents JOIN crm_client c USING (client_id) JOIN fin_fx_rate x ON x.month_start = date_trunc('month', raised);

CREATE TABLE fin_receipt (
  receipt_id INTEGER PRIMARY KEY, document_no INTEGER NOT NULL REFERENCES fin_invoice (document_no), received_date DATE NOT NULL,
  amount DECIMAL(12, 2) NOT NULL, method VARCHAR NOT NULL);
INSERT INTO fin_receipt
SELECT row_number() OVER (ORDER BY paid, document_no), document_no, paid, net_amount + vat_amount,
       one_of(document_no, 'method', ['Bank transfer', 'Bank transfer', 'Bank transfer', 'Direct debit', 'Cheque'])
FROM (SELECT *, due_date - 8 + roll(document_no, 'paid', 35) AS paid FROM fin_invoice WHERE doc_type = 1 AND roll(document_no, 'bad', 100) >= 3)
WHERE paid <= DATE '2025-10-31';

CREATE TABLE fin_plan (
  branch_id INTEGER NOT NULL REFERENCES org_branch (branch_id), month_start DATE NOT NULL, sales_amount DECIMAL(12, 2) NOT NULL, starts INTEGER NOT NULL,
  PRIMARY KEY (branch_id, month_start));
INSERT INTO fin_plan
SELECT branch_id, DATE '2024-01-01' + to_months(m::INTEGER), 500 * ([170, 160, 150, 85, 80, 140][branch_id] + m + roll(branch_id * 100 + m, 'plan', 40)),
       [8, 8, 7, 3, 3, 6][branch_id] + roll(branch_id * 100 + m, 'starts', 4)
FROM org_branch, range(24) t(m) ORDER BY 1, 2;

CREATE TABLE fin_budget (
  branch_id INTEGER NOT NULL REFERENCES org_branch (branch_id), month_start DATE NOT NULL, sales_amount DECIMAL(12, 2) NOT NULL, starts INTEGER NOT NULL,
  PRIMARY KEY (branch_id, month_start));
INSERT INTO fin_budget
SELECT branch_id, month_start, sales_amount + CASE WHEN month_start < DATE '2024-05-01' THEN 0 ELSE 500 * (4 + roll(branch_id || month_start::VARCHAR, 'hope', 30)) END,
       starts + CASE WHEN month_start < DATE '2024-05-01' THEN 0 ELSE 1 + roll(branch_id || month_start::VARCHAR, 'more', 3) END
FROM fin_plan ORDER BY 1, 2;

-- Views

CREATE VIEW v_placement_summary AS
SELECT p.placement_id, p.linked_id, p.candidate_id, b.branch_name, c.client_name, r.role_title, r.job_family, p.deal_type, p.start_date, p.end_date, p.outcome, p.fee
FROM crm_placement p JOIN org_branch b ON b.branch_id = p.branch_id JOIN crm_client c ON c.client_id = p.client_id
JOIN crm_vacancy v ON v.vacancy_id = p.vacancy_id JOIN ref_job_role r ON r.role_id = v.role_id;

CREATE VIEW v_open_vacancy AS
SELECT v.vacancy_id, b.branch_name, c.client_name, r.role_title, v.received_date
FROM crm_vacancy v JOIN org_branch b ON b.branch_id = v.branch_id JOIN crm_client c ON c.client_id = v.client_id JOIN ref_job_role r ON r.role_id = v.role_id
WHERE v.status = 'Open';
