# Questions for the bike-share sample. The comments say why the baseline agent passes or fails each group.
questions:
  # The catalog has all that these need.
  - id: trips-2024
    question: How many trips started in 2024?
    sql: SELECT COUNT(*) FROM trips WHERE strftime('%Y', started_at) = '2024'
  - id: bikes-by-model
    question: How many bikes are there per model?
    sql: SELECT model, COUNT(*) FROM bikes GROUP BY model

  # Codes and spellings that the catalog does not list.
  - id: electric-bikes
    question: How many electric bikes are there?
    sql: SELECT COUNT(*) FROM bikes WHERE model = 'Electric'
  - id: stolen-bikes
    question: How many bikes were stolen?
    sql: SELECT COUNT(*) FROM bikes WHERE state = 9
  - id: annual-riders
    question: How many riders are on the annual plan?
    sql: SELECT COUNT(*) FROM riders WHERE plan = 'Y'

  # Units.
  - id: average-duration
    question: What is the average trip duration in minutes?
    sql: SELECT AVG(duration) / 60.0 FROM trips
  - id: fares-june
    question: What is the total fare of trips in June 2024, in euros?
    sql: SELECT SUM(fare) / 100.0 FROM trips WHERE started_at >= '2024-06-01' AND started_at < '2024-07-01'

  # Closed stations are still in their table, and docks counts the broken ones too.
  - id: station-count
    question: How many stations are there?
    sql: SELECT COUNT(*) FROM stations WHERE is_deleted = 0
  - id: dock-count
    question: How many docks are there?
    sql: SELECT SUM(working_docks) FROM stations WHERE is_deleted = 0

  # A table that nobody could find by its name, and a term that nobody wrote down.
  - id: repair-count
    question: How many repairs were there?
    sql: SELECT COUNT(*) FROM mnt_log
  - id: overtime-trips
    question: How many overtime trips were there?
    sql: SELECT COUNT(*) FROM trips WHERE duration > 2700

  # The agent's own fault: no catalog would help.
  - id: repeat-riders
    question: How many rider ids are on more than one trip?
    sql: SELECT COUNT(*) FROM (SELECT rider_id FROM trips GROUP BY rider_id HAVING COUNT(*) > 1)

  # Held out: scored, and never healed from. The last needs a fact that no other question brings up.
  - id: cargo-duration
    question: What is the average duration of trips on cargo bikes, in minutes?
    sql: SELECT AVG(t.duration) / 60.0 FROM trips t JOIN bikes b ON b.id = t.bike_id WHERE b.model = 'Cargo'
    holdout: true
  - id: stations-by-district
    question: How many stations are there in each district?
    sql: SELECT district, COUNT(*) FROM stations WHERE is_deleted = 0 GROUP BY district
    holdout: true
  - id: repairs-2025
    question: How many repairs were there in 2025?
    sql: SELECT COUNT(*) FROM mnt_log WHERE done_on >= '2025-01-01'
    holdout: true
  - id: monthly-riders
    question: How many riders are on the monthly plan?
    sql: SELECT COUNT(*) FROM riders WHERE plan = 'M'
    holdout: true
