-- A city's bike-share scheme. Every value comes from one seeded generator, so each build is the same.
--
-- Its flaws, on purpose: coded states and plans, fares in cents, durations in seconds, soft-deleted stations,
-- two dock counts for a station, a table with a cryptic name, and a business term that nobody wrote down.

BEGIN;

-- The Lehmer generator. Each row takes four further draws from its own state.
CREATE TEMP TABLE draws AS
WITH RECURSIVE seeded (i, x) AS (
  SELECT 1, 20250607 UNION ALL SELECT i + 1, x * 48271 % 2147483647 FROM seeded WHERE i < 12000
)
SELECT i, x / 7 AS a, x * 16807 % 2147483647 / 7 AS b, x * 69621 % 2147483647 / 7 AS c, x * 39373 % 2147483647 / 7 AS d
FROM seeded;

CREATE TABLE stations (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  district TEXT NOT NULL,
  docks INTEGER NOT NULL,
  working_docks INTEGER NOT NULL,
  is_deleted INTEGER NOT NULL
);
INSERT INTO stations
SELECT i, 'Station ' || i, '["Old Town", "Harbourside", "University", "Northgate"]' ->> (a % 4),
  12 + b % 20, 12 + b % 20 - c % 5, d % 8 = 0
FROM draws WHERE i <= 60;

CREATE TABLE bikes (id INTEGER PRIMARY KEY, model TEXT NOT NULL, state INTEGER NOT NULL, bought_on TEXT NOT NULL);
INSERT INTO bikes
SELECT i, '["Classic", "Classic", "Electric", "Cargo"]' ->> (a % 4), '[1, 1, 1, 1, 1, 2, 2, 9]' ->> (b % 8),
  date('2022-01-01', '+' || (c % 700) || ' days')
FROM draws WHERE i <= 500;

CREATE TABLE riders (id INTEGER PRIMARY KEY, phone TEXT NOT NULL, plan TEXT NOT NULL, joined_on TEXT NOT NULL);
INSERT INTO riders
SELECT i, printf('+1 555 01%02d', i % 100), '["M", "M", "Y", "P", "P", "P"]' ->> (d % 6),
  date('2022-06-01', '+' || (a % 570) || ' days')
FROM draws WHERE i <= 1500;

CREATE TABLE trips (
  id INTEGER PRIMARY KEY,
  rider_id INTEGER NOT NULL REFERENCES riders (id),
  bike_id INTEGER NOT NULL REFERENCES bikes (id),
  station_id INTEGER NOT NULL REFERENCES stations (id),
  started_at TEXT NOT NULL,
  duration INTEGER NOT NULL,
  fare INTEGER NOT NULL
);
INSERT INTO trips
SELECT i, 1 + a % 1500, 1 + b % 500, 1 + c % 60, datetime('2024-01-01', '+' || (i * 61) || ' minutes'),
  120 + d % 3400, 100 + (120 + d % 3400) / 60 * 15
FROM draws;

CREATE TABLE mnt_log (
  id INTEGER PRIMARY KEY,
  bike_id INTEGER NOT NULL REFERENCES bikes (id),
  done_on TEXT NOT NULL,
  parts_cost REAL NOT NULL,
  labour_cost REAL NOT NULL
);
INSERT INTO mnt_log
SELECT i, 1 + d % 500, date('2024-01-01', '+' || (c % 500) || ' days'), a % 9000 / 100.0, 10 + b % 12 * 5
FROM draws WHERE i <= 900;

COMMIT;
