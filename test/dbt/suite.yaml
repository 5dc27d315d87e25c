questions:
  - id: takings
    question: What were the takings in March 2025?
    sql: SELECT SUM(fare / 100.0) FROM journeys WHERE status = 'C' AND ride_date < DATE '2025-04-01'
  - id: takings-per-ride
    question: What are the takings per ride?
    sql: SELECT SUM(fare / 100.0) FILTER (WHERE status = 'C') / COUNT(ride_id) FROM journeys
  - id: typical-ride
    question: What is the typical ride length?
    sql: SELECT AVG(minutes) FROM journeys
  - id: zone-minutes
    question: How many minutes were ridden in each zone?
    sql: SELECT zone, SUM(minutes_ridden) FROM zone_days GROUP BY zone
  - id: riders
    question: How many riders are there?
    sql: SELECT COUNT(*) FROM dim_riders_v2
  - id: largest-fare
    question: What is the largest fare, in pounds?
    sql: SELECT MAX(fare) / 100.0 FROM journeys
  - id: electric
    question: How many journeys were on electric bikes?
    sql: SELECT COUNT(*) FROM journeys WHERE bike_kind = 2
  - id: students
    question: How many riders are on the student plan?
    sql: SELECT COUNT(*) FROM dim_riders_v2 WHERE plan_code = 'S'
  - id: past-students
    question: How many student plans are in the riders' history?
    sql: SELECT COUNT(*) FROM riders_history WHERE plan_code = 'S'
  - id: centre-docks
    question: How many docks are in the Centre zone?
    sql: SELECT SUM(docks) FROM stations WHERE zone = 'centre'
  - id: long-hauls
    question: How many long hauls were there?
    sql: SELECT COUNT(*) FROM journeys WHERE minutes > 35
