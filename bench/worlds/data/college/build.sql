-- University of Wendlemere: copy of the student records system and its reporting tables, as of the night of 2026-01-31.

CREATE TEMP MACRO roll(k, salt, n) AS (md5_number_lower(salt || '/' || k::VARCHAR) % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO one_of(k, salt, items) AS items[1 + roll(k, salt, len(items))];
CREATE TEMP MACRO forenames() AS ['Aisha','Barnaby','Catrin','Dev','Eilidh','Farouk','Gwen','Hamish','Ines','Jun','Kofi','Lowri','Mei',
  'Niall','Orla','Priya','Rhys','Saoirse','Tariq','Una','Vikram','Wren','Yasmin'];
CREATE TEMP MACRO surnames() AS ['Abara','Birtwistle','Chaudhry','Drummond','Eze','Fairclough','Gallacher','Huang','Illingworth','Jarvis',
  'Kowalczyk','Llewellyn','Mistry','Nuttall','Okonjo','Pritchard','Qureshi','Ramsden','Sandhu','Tregenna','Uddin','Varga','Whitlock',
  'Xu','Yeomans','Zielinski','Ormerod','Haddad','Costello'];
CREATE TEMP MACRO first_monday(y) AS make_date(y, 9, 22) + ((8 - isodow(make_date(y, 9, 22))) % 7)::INTEGER;

-- Structure and staff

CREATE TABLE department (dept_code VARCHAR PRIMARY KEY, dept_name VARCHAR NOT NULL, faculty VARCHAR NOT NULL);
INSERT INTO department VALUES
  ('BIO', 'Biosciences', 'Science and Engineering'), ('CMP', 'Computing', 'Science and Engineering'),
  ('ECO', 'Economics', 'Social Sciences'), ('EGR', 'Engineering', 'Science and Engineering'),
  ('ENG', 'English', 'Arts and Humanities'), ('HIS', 'History', 'Arts and Humanities'),
  ('LAW', 'Law', 'Social Sciences'), ('PSY', 'Psychology', 'Social Sciences');

CREATE TEMP TABLE dept_no AS SELECT dept_code, dept_name, (row_number() OVER (ORDER BY dept_code) - 1)::INTEGER AS n FROM department;

CREATE TABLE programme (
  prog_code VARCHAR PRIMARY KEY, title VARCHAR NOT NULL, level VARCHAR NOT NULL, dept_code VARCHAR NOT NULL REFERENCES department (dept_code),
  duration_years INTEGER NOT NULL, annual_places INTEGER NOT NULL);
INSERT INTO programme VALUES
  ('P01', 'BSc Biology', 'UG', 'BIO', 3, 30), ('P02', 'BSc Marine Ecology', 'UG', 'BIO', 3, 18), ('P03', 'BSc Computer Science', 'UG', 'CMP', 3, 45),
  ('P04', 'BSc Economics', 'UG', 'ECO', 3, 36), ('P05', 'BEng Civil Engineering', 'UG', 'EGR', 3, 24), ('P06', 'BEng Mechanical Engineering', 'UG', 'EGR', 3, 26),
  ('P07', 'BA English Literature', 'UG', 'ENG', 3, 28), ('P08', 'BA History', 'UG', 'HIS', 3, 32), ('P09', 'LLB Law', 'UG', 'LAW', 3, 42),
  ('P10', 'BSc Psychology', 'UG', 'PSY', 3, 40), ('P11', 'MSc Data Science', 'PGT', 'CMP', 1, 25), ('P12', 'MSc Finance', 'PGT', 'ECO', 1, 22),
  ('P13', 'MA Creative Writing', 'PGT', 'ENG', 1, 14), ('P14', 'LLM International Law', 'PGT', 'LAW', 1, 16);

CREATE TABLE staff (
  staff_id INTEGER PRIMARY KEY, payroll_no INTEGER NOT NULL, forename VARCHAR NOT NULL, surname VARCHAR NOT NULL, email VARCHAR NOT NULL,
  dept_code VARCHAR NOT NULL REFERENCES department (dept_code), job_family VARCHAR NOT NULL, appt_basis VARCHAR NOT NULL,
  start_date DATE NOT NULL, end_date DATE);
INSERT INTO staff
SELECT 1000 + i, 1000 + (i * 89) % 241, f, s, lower(f || '.' || s) || '@wendlemere.example', dept_code,
       CASE WHEN i <= 64 THEN 'Academic' WHEN basis IN ('HON', 'EMR') THEN one_of(i, 'jf', ['Academic', 'Academic', 'Research'])
            ELSE one_of(i, 'jf', ['Academic', 'Research', 'Professional', 'Professional', 'Technical']) END,
       basis, started,
       CASE WHEN i > 64 AND roll(i, 'left', 5) = 0 AND ended < DATE '2026-01-31' THEN ended END
FROM (SELECT *, started + 200 + roll(i, 'stay', 1500) AS ended
      FROM (SELECT i, forenames()[1 + i % 23] AS f, surnames()[1 + (i * 11 + 5) % 29] AS s,
                   CASE WHEN i <= 64 THEN i % 8 ELSE roll(i, 'sd', 8) END AS n,
                   CASE WHEN i <= 64 THEN 'OPN' ELSE one_of(i, 'basis', ['OPN', 'OPN', 'OPN', 'OPN', 'FTC', 'FTC', 'HON', 'HON', 'EMR']) END AS basis,
                   CASE WHEN i <= 64 THEN DATE '2004-01-05' + roll(i, 'st', 5800) ELSE DATE '2017-01-09' + roll(i, 'st', 3270) END AS started
            FROM range(1, 241) t(i)))
JOIN dept_no USING (n) ORDER BY i;

-- Admissions

CREATE TEMP TABLE cand AS
SELECT i::INTEGER AS i, (2021 + (i - 1) // 800)::INTEGER AS entry_year,
       'P' || lpad(one_of(i, 'prog', [1,1,2,3,3,3,4,4,5,6,7,7,8,8,9,9,9,10,10,10,11,11,12,13,14])::VARCHAR, 2, '0') AS prog_code,
       one_of(i, 'ctry', ['United Kingdom','United Kingdom','United Kingdom','United Kingdom','United Kingdom','United Kingdom','United Kingdom',
         'United Kingdom','United Kingdom','United Kingdom','United Kingdom','United Kingdom','China','China','India','Nigeria','Malaysia','Ireland','Jersey','Isle of Man']) AS country
FROM range(1, 4501) t(i);

CREATE TABLE applicant (
  applicant_id INTEGER PRIMARY KEY, ucas_id VARCHAR, forename VARCHAR NOT NULL, surname VARCHAR NOT NULL, date_of_birth DATE NOT NULL,
  email VARCHAR NOT NULL, country VARCHAR NOT NULL);
INSERT INTO applicant
SELECT 50000 + i, CASE WHEN entry_year < 2024 OR roll(i, 'direct', 7) > 0 THEN (1400000000 + i * 7919)::VARCHAR END,
       one_of(i, 'fn', forenames()), one_of(i, 'sn', surnames()),
       make_date(entry_year - CASE WHEN prog_code > 'P10' THEN 23 ELSE 19 END, 9, 1) + roll(i, 'dob', 365) - CASE WHEN roll(i, 'older', 8) = 0 THEN roll(i, 'by', 5000) ELSE 0 END,
       lower(one_of(i, 'fn', forenames())) || i || '@post.example', country
FROM cand ORDER BY i;

CREATE TABLE application (
  application_id INTEGER PRIMARY KEY, applicant_id INTEGER NOT NULL REFERENCES applicant (applicant_id),
  prog_code VARCHAR NOT NULL REFERENCES programme (prog_code), entry_year INTEGER NOT NULL, received_on DATE NOT NULL,
  decision VARCHAR NOT NULL, tariff_points INTEGER, form_data JSON);
INSERT INTO application
SELECT 200000 + i, 50000 + i, prog_code, entry_year,
       make_date(entry_year - 1, 9, 10) + roll(i, 'rec', CASE WHEN entry_year = 2026 THEN 143 ELSE one_of(i, 'late', [140, 140, 140, 300]) END),
       CASE WHEN entry_year = 2026 THEN one_of(i, 'dec', ['A', 'A', 'A', 'R', 'R', 'C', 'C', 'V', 'U', 'D', 'W'])
            ELSE one_of(i, 'dec', ['C', 'C', 'C', 'C', 'V', 'U', 'U', 'D', 'D', 'W']) END,
       CASE WHEN prog_code > 'P10' THEN NULL WHEN roll(i, 'nt', 100) < CASE WHEN country = 'United Kingdom' THEN 6 ELSE 45 END THEN 999
            ELSE 72 + 8 * (roll(i, 't1', 7) + roll(i, 't2', 7)) END,
       ('{"src":"' || one_of(i, 'src', ['web', 'web', 'agent', 'fair', 'school']) || '","accom":"' || one_of(i, 'acc', ['Y', 'Y', 'N']) || '"'
         || CASE WHEN roll(i, 'wp', 9) > 0 THEN ',"wp":{"par_he":"' || one_of(i, 'phe', ['Y', 'Y', 'Y', 'Y', 'N', 'N', 'N', 'X']) || '","fsm":"'
              || one_of(i, 'fsm', ['Y', 'N', 'N', 'N', 'N']) || '"}' ELSE '' END || '}')
FROM cand ORDER BY i;

-- Students

CREATE TEMP TABLE intake AS
SELECT (310000 + row_number() OVER (ORDER BY entry_year, k))::INTEGER AS student_id, *
FROM (SELECT c.i AS k, a.applicant_id, c.entry_year, c.prog_code, one_of(c.i, 'site', ['CTY', 'CTY', 'PRK']) AS site,
             CASE WHEN c.country IN ('United Kingdom', 'Ireland') THEN 1 WHEN c.country IN ('Jersey', 'Isle of Man') THEN 2 ELSE one_of(c.i, 'spons', [3, 3, 3, 4]) END AS fee_cat
      FROM cand c JOIN application a ON a.application_id = 200000 + c.i
      WHERE c.entry_year <= 2025 AND a.decision IN ('C', 'U', 'V') AND roll(c.i, 'came', 100) < 52
      UNION ALL
      SELECT 9000 + i, NULL, 2021 + i % 5, one_of(i, 'pp', ['P03', 'P04', 'P07', 'P09', 'P10', 'P12']), 'HLC', one_of(i, 'pf', [1, 1, 1, 1, 2, 3, 3, 4])
      FROM range(1, 191) t(i));

CREATE TABLE student (
  student_id INTEGER PRIMARY KEY, applicant_id INTEGER REFERENCES applicant (applicant_id), forename VARCHAR NOT NULL, surname VARCHAR NOT NULL,
  date_of_birth DATE NOT NULL, uni_email VARCHAR NOT NULL);
INSERT INTO student
SELECT student_id, n.applicant_id, one_of(k, 'fn', forenames()), one_of(k, 'sn', surnames()),
       coalesce(a.date_of_birth, make_date(entry_year::INTEGER - 24, 1, 1) + roll(k, 'dob', 1500)), 'w' || student_id || '@student.wendlemere.example'
FROM intake n LEFT JOIN applicant a ON a.applicant_id = n.applicant_id ORDER BY student_id;

CREATE TABLE enrolment (
  student_id INTEGER NOT NULL REFERENCES student (student_id), acad_year INTEGER NOT NULL, prog_code VARCHAR NOT NULL REFERENCES programme (prog_code),
  year_of_study INTEGER NOT NULL, site VARCHAR NOT NULL, fee_cat INTEGER NOT NULL, load_pct INTEGER, withdrawn_on DATE,
  PRIMARY KEY (student_id, acad_year));
INSERT INTO enrolment
SELECT student_id, entry_year + y - 1, prog_code, y, site, fee_cat,
       CASE WHEN roll(k, 'pt', 7) = 0 THEN one_of(k * 10 + y, 'load', [25, 50, 50, 60, 75]) END,
       CASE WHEN y = quits THEN make_date((entry_year + y - 1)::INTEGER, 10, 10) + roll(k, 'wd', CASE WHEN entry_year + y - 1 = 2025 THEN 110 ELSE 190 END) END
FROM (SELECT *, CASE WHEN roll(k, 'quit', 100) < 15 THEN one_of(k, 'qy', [1, 1, 1, 2, 2, 3]) ELSE 9 END AS quits FROM intake)
JOIN programme USING (prog_code) JOIN range(1, 4) t(y) ON y <= duration_years AND y <= quits
WHERE entry_year + y - 1 <= 2025 ORDER BY 1, 2;

CREATE TEMP TABLE taught AS
SELECT e.*, p.dept_code, p.level, p.duration_years FROM enrolment e JOIN programme p USING (prog_code) WHERE site <> 'HLC';

CREATE TABLE student_address (
  student_id INTEGER NOT NULL REFERENCES student (student_id), addr_type VARCHAR NOT NULL, seq_no INTEGER NOT NULL,
  line1 VARCHAR NOT NULL, town VARCHAR NOT NULL, postcode VARCHAR);
INSERT INTO student_address
SELECT student_id, addr_type, seq_no,
       (1 + roll(k, 'no', 140)) || ' ' || one_of(k, 'road', ['Tanyard Lane', 'Priory Road', 'Canal Street', 'Fellside', 'Albion Terrace', 'Mill Brow']),
       CASE WHEN addr_type = 'TERM' THEN CASE district WHEN 'WM11' THEN 'Aldersike' WHEN 'WM12' THEN 'Brackwith' WHEN 'WM21' THEN 'Cold Harnby' ELSE 'Wendlemere' END
            WHEN fee_cat = 2 THEN one_of(student_id, 'isle', ['St Helier', 'Douglas'])
            WHEN fee_cat > 2 THEN one_of(student_id, 'far', ['Chengdu', 'Pune', 'Lagos', 'Penang'])
            ELSE ['Leeds', 'Bristol', 'Cardiff', 'Norwich', 'Derby'][1 + roll(k, 'home', 5)] END,
       CASE WHEN addr_type = 'TERM' THEN district WHEN fee_cat = 1 THEN ['LS6', 'BS7', 'CF24', 'NR2', 'DE22'][1 + roll(k, 'home', 5)] END
         || (1 + roll(k, 'sector', 4)) || one_of(k, 'unit', ['AB', 'DX', 'HJ', 'LP', 'QT', 'RW'])
FROM (SELECT *, one_of(k, 'district', ['WM1', 'WM1', 'WM1', 'WM2', 'WM2', 'WM3', 'WM4', 'WM11', 'WM12', 'WM21']) AS district
      FROM (SELECT student_id, fee_cat, addr_type, s AS seq_no, student_id || addr_type || s AS k
            FROM (SELECT student_id, min(fee_cat) AS fee_cat, count(*) AS years FROM taught GROUP BY 1)
            CROSS JOIN (VALUES ('HOME'), ('TERM')) v(addr_type) CROSS JOIN range(3) t(s)
            WHERE s = 0 OR (addr_type = 'TERM' AND s < years) OR (addr_type = 'HOME' AND s = 1 AND roll(student_id, 'moved', 8) = 0)))
ORDER BY 1, 2, 3;

CREATE TABLE personal_tutor (student_id INTEGER NOT NULL REFERENCES student (student_id), staff_id INTEGER NOT NULL REFERENCES staff (staff_id), assigned_on DATE NOT NULL);
INSERT INTO personal_tutor
SELECT student_id, 1000 + CASE WHEN n = 0 THEN 8 ELSE n END + 8 * roll(student_id, 'tutor', 6), first_monday(acad_year - year_of_study + 1) + roll(student_id, 'on', 10)
FROM taught JOIN dept_no USING (dept_code) WHERE acad_year = 2024 AND withdrawn_on IS NULL ORDER BY 1;

CREATE TABLE student_adviser (student_id INTEGER NOT NULL REFERENCES student (student_id), staff_id INTEGER NOT NULL REFERENCES staff (staff_id), assigned_on DATE NOT NULL);
INSERT INTO student_adviser
SELECT student_id, 1000 + CASE WHEN n = 0 THEN 8 ELSE n END + 8 * CASE WHEN roll(student_id, 'swap', 3) = 0 THEN roll(student_id, 'new', 8) ELSE roll(student_id, 'tutor', 6) END,
       DATE '2025-09-08' + roll(student_id, 'on', 24)
FROM taught JOIN dept_no USING (dept_code) WHERE acad_year = 2025 AND withdrawn_on IS NULL ORDER BY 1;

-- Teaching and marks

CREATE TABLE module (
  module_code VARCHAR PRIMARY KEY, title VARCHAR NOT NULL, dept_code VARCHAR NOT NULL REFERENCES department (dept_code), level INTEGER NOT NULL,
  credits INTEGER NOT NULL, is_compulsory BOOLEAN NOT NULL, exam_weight INTEGER NOT NULL, leader_id INTEGER NOT NULL REFERENCES staff (staff_id));
INSERT INTO module
SELECT code, [['Foundations of ', 'Skills for ', 'Ideas in ', 'Introducing '], ['Methods in ', 'Debates in ', 'Applied ', 'Case Studies in '],
              ['Advanced ', 'Project in ', 'Frontiers of ', 'Special Topics in '], ['Dissertation in ', 'Research Design for ', 'Professional ', 'Seminar in ']][l - 3][j] || dept_name,
       dept_code, l, CASE WHEN l = 7 AND j = 1 THEN 60 WHEN j <= 2 THEN 40 ELSE one_of(code, 'cr', [10, 20, 20, 30]) END,
       j <= 2, CASE WHEN l = 7 AND j = 1 THEN 0 ELSE one_of(code, 'exam', [0, 30, 40, 50, 60, 70, 100]) END,
       1000 + CASE WHEN n = 0 THEN 8 ELSE n END + 8 * roll(code, 'lead', 8)
FROM (SELECT *, dept_code || l || '0' || j AS code FROM dept_no, range(4, 8) a(l), range(1, 5) b(j))
WHERE l < 7 OR dept_code IN ('CMP', 'ECO', 'ENG', 'LAW') ORDER BY code;

CREATE TEMP TABLE sitting AS
SELECT *, greatest(0, least(98, mark + roll(module_code || acad_year, 'scale', 7) - 3 - CASE WHEN roll(k, 'pen', 14) = 0 THEN 10 ELSE 0 END)) AS rec_mark
FROM (SELECT *, 26 + roll(student_id, 'able', 30) + roll(k, 'm1', 20) + roll(k, 'm2', 14) + roll(module_code, 'ease', 6) AS mark
      FROM (SELECT t.student_id, m.module_code, t.acad_year, t.student_id || m.module_code AS k
            FROM taught t JOIN module m ON m.dept_code = t.dept_code AND m.level = CASE t.level WHEN 'PGT' THEN 7 ELSE 3 + t.year_of_study END
            WHERE t.acad_year <= 2024 AND t.withdrawn_on IS NULL AND (m.is_compulsory OR roll(t.student_id || m.module_code, 'opt', 4) > 0)));

CREATE TABLE module_result (
  student_id INTEGER NOT NULL REFERENCES student (student_id), module_code VARCHAR NOT NULL REFERENCES module (module_code), acad_year INTEGER NOT NULL,
  sit_no INTEGER NOT NULL, mark INTEGER NOT NULL, rec_mark INTEGER NOT NULL);
INSERT INTO module_result
SELECT student_id, module_code, acad_year, 1, mark, rec_mark FROM sitting
UNION ALL
SELECT student_id, module_code, acad_year, 2, 28 + roll(k, 'r2', 35), least(40, 28 + roll(k, 'r2', 35)) FROM sitting WHERE rec_mark < 40 AND roll(k, 'resit', 8) > 0
UNION ALL
SELECT student_id, module_code, acad_year, 3, 28 + roll(k, 'r3', 28), least(40, 28 + roll(k, 'r3', 28)) FROM sitting
WHERE rec_mark < 40 AND roll(k, 'resit', 8) > 0 AND roll(k, 'r2', 35) < 12 AND roll(k, 'again', 2) = 0
ORDER BY 3, 2, 1, 4;

CREATE TABLE award (
  award_id INTEGER PRIMARY KEY, student_id INTEGER NOT NULL REFERENCES student (student_id), prog_code VARCHAR NOT NULL REFERENCES programme (prog_code),
  conferred_on DATE NOT NULL, classification VARCHAR NOT NULL);
INSERT INTO award
SELECT row_number() OVER (ORDER BY acad_year, student_id), student_id, prog_code, make_date(acad_year + 1, CASE level WHEN 'UG' THEN 7 ELSE 12 END, 14 + roll(prog_code, 'day', 4)),
       CASE WHEN level = 'PGT' THEN CASE WHEN score >= 68 THEN 'DIS' WHEN score >= 58 THEN 'MER' ELSE 'PAS' END
            WHEN score >= 68 THEN 'I' WHEN score >= 57 THEN 'II(i)' WHEN score >= 48 THEN 'II(ii)' ELSE 'III' END
FROM taught JOIN (SELECT student_id, acad_year, avg(rec_mark) AS score FROM sitting GROUP BY ALL) USING (student_id, acad_year)
WHERE year_of_study = duration_years ORDER BY 1;

CREATE TABLE teaching_session (
  session_id INTEGER PRIMARY KEY, module_code VARCHAR NOT NULL REFERENCES module (module_code), session_date DATE NOT NULL, session_type VARCHAR NOT NULL,
  room VARCHAR NOT NULL, expected INTEGER NOT NULL, attended INTEGER NOT NULL);
INSERT INTO teaching_session
SELECT row_number() OVER (ORDER BY d, module_code), module_code, d, one_of(k, 'type', ['Lecture', 'Lecture', 'Seminar', 'Workshop']),
       one_of(module_code, 'bld', ['Lister', 'Gaskell', 'Dalton']) || ' ' || (1 + roll(k, 'room', 4)), size, size * (96 - w % 17 * 2 - roll(k, 'att', 24)) // 100
FROM (SELECT module_code, w, module_code || y || '-' || w AS k, first_monday(y::INTEGER) + (7 * w + roll(module_code, 'dow', 5))::INTEGER AS d, 14 + roll(module_code || y, 'size', 28) AS size
      FROM module, range(2024, 2026) a(y), range(28) b(w) WHERE w NOT BETWEEN 12 AND 16)
WHERE d <= DATE '2026-01-31' AND roll(k, 'held', 6) > 0 ORDER BY 1;

-- Fees

CREATE TABLE fee_ledger (
  entry_id INTEGER PRIMARY KEY, student_id INTEGER NOT NULL REFERENCES student (student_id), acad_year INTEGER NOT NULL, entry_type VARCHAR NOT NULL,
  amount DECIMAL(10, 2) NOT NULL, post_date INTEGER NOT NULL);
INSERT INTO fee_ledger
WITH fee AS (
  SELECT student_id, acad_year, withdrawn_on, student_id || '-' || acad_year AS k,
         (CASE WHEN fee_cat > 2 THEN 17000 + 800 * (acad_year - 2021) WHEN level = 'PGT' THEN 10500 WHEN acad_year = 2025 THEN 9535 ELSE 9250 END) * coalesce(load_pct, 100) / 100 AS due,
         CASE WHEN roll(student_id, 'waive', 9) = 0 THEN one_of(student_id, 'wv', [500, 1000, 2000]) ELSE 0 END AS waived
  FROM taught),
lines AS (
  SELECT student_id, acad_year, 'Invoice' AS entry_type, due AS amount, make_date(acad_year, 9, 5) + roll(k, 'inv', 30) AS d FROM fee
  UNION ALL
  SELECT student_id, acad_year, 'Waiver', waived, make_date(acad_year, 10, 6) + roll(k, 'wd', 70) FROM fee WHERE waived > 0
  UNION ALL
  SELECT student_id, acad_year, 'Payment', (due - waived) * [0.25, 0.25, 0.5][p], d
  FROM (SELECT *, make_date(acad_year, 10, 8) + (100 * (p - 1))::INTEGER + roll(k || p, 'pay', 50) AS d FROM fee, range(1, 4) t(p))
  WHERE roll(k || p, 'miss', 30) > 0 AND (withdrawn_on IS NULL OR d < withdrawn_on))
SELECT row_number() OVER (ORDER BY d, student_id, entry_type), student_id, acad_year, entry_type, amount, d - DATE '1967-12-31'
FROM lines WHERE d <= DATE '2026-01-31' ORDER BY 1;

-- Library

CREATE TABLE library_item (item_id INTEGER PRIMARY KEY, title VARCHAR NOT NULL, format VARCHAR NOT NULL, subject VARCHAR NOT NULL, acquired_on DATE NOT NULL, price DECIMAL(8, 2) NOT NULL);
INSERT INTO library_item
SELECT i, CASE WHEN i > 880 THEN 'Loan laptop ' || (i - 880) ELSE one_of(i, 'ti', ['A Companion to ', 'Readings in ', 'Rethinking ', 'A Handbook of ', 'Essential ']) || dept_name || ', vol. ' || (1 + i % 40) END,
       CASE WHEN i > 880 THEN 'Laptop' ELSE one_of(i, 'fmt', ['Book', 'Book', 'Book', 'Book', 'Book', 'Journal', 'DVD']) END,
       CASE WHEN i > 880 THEN 'General' ELSE dept_name END,
       CASE WHEN i > 880 THEN DATE '2024-08-19' ELSE DATE '2012-01-09' + roll(i, 'acq', 4580) END,
       CASE WHEN i > 880 THEN 620 ELSE 12 + roll(i, 'price', 9000) / 100 END
FROM range(1, 901) t(i) JOIN dept_no ON n = roll(i, 'subj', 8) WHERE i % 53 <> 0 ORDER BY i;

CREATE TEMP TABLE card AS
SELECT student_id, acad_year, withdrawn_on, 'S' || student_id || one_of(student_id || '-' || acad_year, 'issue', ['01', '01', '01', '02', '03']) AS card_no FROM taught WHERE acad_year >= 2024
UNION ALL
SELECT staff_id, y, NULL, 'T' || lpad(staff_id::VARCHAR, 6, '0') || '01' FROM staff, range(2024, 2026) t(y) WHERE staff_id <= 1064;

CREATE TABLE library_loan (loan_id INTEGER PRIMARY KEY, item_id INTEGER NOT NULL, borrower VARCHAR NOT NULL, loaned_on DATE NOT NULL, due_on DATE NOT NULL, returned_on DATE);
INSERT INTO library_loan
SELECT row_number() OVER (ORDER BY d, k), item, card_no, d, d + 21, CASE WHEN back <= DATE '2026-01-31' THEN back END
FROM (SELECT *, d + 2 + roll(k, 'back', 27) AS back, 1 + roll(k, 'item', 900) AS item
      FROM (SELECT *, card_no || acad_year || '-' || j AS k, make_date(acad_year::INTEGER, 9, 20) + roll(card_no || acad_year || '-' || j, 'day', 290) AS d
            FROM card JOIN range(12) t(j) ON j < roll(student_id, 'reader', 13) - 2))
WHERE d <= coalesce(withdrawn_on, DATE '2026-01-31') AND (item % 53 <> 0 OR d < DATE '2025-06-01') ORDER BY 1;

CREATE TABLE library_gate (swipe_id INTEGER PRIMARY KEY, entrance VARCHAR NOT NULL, card_no VARCHAR NOT NULL, entered_at TIMESTAMP NOT NULL);
INSERT INTO library_gate
SELECT row_number() OVER (ORDER BY d, secs, k), one_of(k, 'door', ['Quad', 'Quad', 'Canal Street', 'Bridge']), card_no,
       d::TIMESTAMP + to_seconds(secs - CASE WHEN d < DATE '2024-10-27' OR d BETWEEN DATE '2025-03-30' AND DATE '2025-10-25' THEN 3600 ELSE 0 END)
FROM (SELECT *, make_date(acad_year::INTEGER, 9, 15) + roll(k, 'gday', 290) AS d,
             3600 * one_of(k, 'hour', [7, 8, 9, 9, 10, 10, 10, 11, 11, 12, 13, 13, 14, 14, 14, 14, 15, 15, 16, 17, 18, 19, 20, 21, 22, 23]) + roll(k, 'sec', 3600) AS secs
      FROM (SELECT *, card_no || acad_year || '-' || j AS k FROM card JOIN range(24) t(j) ON j < roll(student_id, 'visitor', 25)))
WHERE d <= coalesce(withdrawn_on, DATE '2026-01-31') ORDER BY 1;

-- Research

CREATE TABLE research_grant (
  grant_id INTEGER PRIMARY KEY, grant_ref VARCHAR NOT NULL, title VARCHAR NOT NULL, funder VARCHAR NOT NULL, dept_code VARCHAR NOT NULL REFERENCES department (dept_code),
  cost_centre INTEGER NOT NULL, project_no INTEGER NOT NULL, pi_no INTEGER NOT NULL, award_value DECIMAL(10, 1) NOT NULL, start_date DATE NOT NULL, end_date DATE NOT NULL);
INSERT INTO research_grant
SELECT i, 'RG-' || year(d) || '-' || lpad(i::VARCHAR, 3, '0'),
       ['Mapping ', 'Modelling ', 'Understanding ', 'Measuring ', 'Reframing ', 'Tracing ', 'Predicting ', 'Governing ', 'Valuing '][1 + i % 9]
         || ['coastal change', 'trust', 'urban heat', 'migration', 'memory', 'soil carbon', 'risk', 'ageing', 'dialects', 'water use'][1 + i % 10],
       one_of(i, 'funder', ['National Science Council', 'National Science Council', 'Harcastle Trust', 'Humanities Research Board', 'Northern Innovation Fund', 'Pennock Foundation']),
       s.dept_code, 410 + 10 * n, row_number() OVER (PARTITION BY n ORDER BY d, i), s.payroll_no,
       18 + roll(i, 'val', one_of(i, 'band', [1200, 3500, 9000])) / 10, d, (d + to_months(one_of(i, 'len', [18, 24, 36, 36, 48])))::DATE - 1
FROM (SELECT i, (DATE '2021-01-01' + to_months(roll(i, 'start', 60)))::DATE AS d, 1001 + roll(i, 'pi', 44) AS sid FROM range(1, 91) t(i))
JOIN staff s ON s.staff_id = sid JOIN dept_no USING (dept_code) ORDER BY i;

CREATE TABLE grant_txn (txn_id INTEGER PRIMARY KEY, cost_centre INTEGER NOT NULL, project_no INTEGER NOT NULL, txn_date DATE NOT NULL, amount DECIMAL(12, 2) NOT NULL, doc_ref VARCHAR NOT NULL);
INSERT INTO grant_txn
WITH months AS (
  SELECT *, grant_id || '-' || m AS k, (start_date + to_months(m::INTEGER))::DATE AS d, award_value * 1000 / date_diff('month', start_date, end_date + 1) AS monthly
  FROM research_grant JOIN range(48) t(m) ON m < date_diff('month', start_date, end_date + 1)),
lines AS (
  SELECT cost_centre, project_no, d + roll(k, 'cd', 27) AS d, -round(monthly * (55 + roll(k, 'cost', 80)) / 100, 2) AS amount, k || 'c' AS k FROM months
  UNION ALL
  SELECT cost_centre, project_no, d + roll(k, 'rd', 27), round(monthly * 6, 2), k || 'r' FROM months WHERE m % 6 = 2)
SELECT row_number() OVER (ORDER BY d, k), cost_centre, project_no, d, amount, 'J' || (100000 + roll(k, 'doc', 899999)) FROM lines WHERE d <= DATE '2026-01-31' ORDER BY 1;

-- Reporting

CREATE TABLE rpt_recruitment_weekly (entry_year INTEGER NOT NULL, week_ending DATE NOT NULL, dept_code VARCHAR NOT NULL, enquiries INTEGER NOT NULL, open_day_bookings INTEGER NOT NULL);
INSERT INTO rpt_recruitment_weekly
SELECT y, d, dept_code, sum(2 + roll(k, 'enq', 9 + 3 * roll(dept_code, 'pull', 7))) OVER run, sum(roll(k, 'od', 4 + roll(dept_code, 'pull', 7))) OVER run
FROM (SELECT y, w, dept_code, dept_code || y || '-' || w AS k, first_monday(y::INTEGER - 1) + (7 * w - 15)::INTEGER AS d FROM department, range(2023, 2027) a(y), range(50) b(w))
WHERE d <= DATE '2026-01-31' WINDOW run AS (PARTITION BY y, dept_code ORDER BY w) ORDER BY 1, 2, 3;

CREATE TABLE rpt_library_monthly (month_start DATE PRIMARY KEY, loans INTEGER NOT NULL, entries INTEGER NOT NULL);
INSERT INTO rpt_library_monthly
SELECT m, sum(l), sum(e)
FROM (SELECT date_trunc('month', loaned_on)::DATE AS m, 1 AS l, 0 AS e FROM library_loan UNION ALL SELECT date_trunc('month', entered_at)::DATE, 0, 1 FROM library_gate)
GROUP BY m ORDER BY m;

CREATE VIEW v_mark_sheet AS
SELECT r.acad_year, r.module_code, m.title AS module_title, m.dept_code, r.student_id, s.surname, s.forename, r.sit_no, r.mark, r.rec_mark
FROM module_result r JOIN module m ON m.module_code = r.module_code JOIN student s ON s.student_id = r.student_id;

CREATE VIEW v_grant_portfolio AS
SELECT g.grant_ref, g.title, g.funder, d.dept_name, d.faculty, g.award_value, g.start_date, g.end_date
FROM research_grant g JOIN department d ON d.dept_code = g.dept_code;
