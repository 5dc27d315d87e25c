- id: service-class
  kind: codes
  targets: [net_route.svc_class, net_route]
  text: net_route.svc_class is 10 = tram, 20 = local bus, 30 = express bus, 40 = school bus or 50 = night bus. Every class but 10 is a bus route.
  mentions: ["10", tram, "30", express, "50", night]
- id: passenger-trips
  kind: default-filter
  targets: [ops_trip.run_type, ops_trip, v_trip_sheet.run_type, v_trip_sheet]
  text:
    Only trips with run_type 'REV' are services for the public. 'DH' (empty runs to and from the depot) and 'TRN' (driver training) are left
    out of every figure on trips, cancellations or distance.
  mentions: [[REV, TRN]]
- id: trip-outcome
  kind: codes
  targets: [ops_trip.outcome_cd, ops_trip, v_trip_sheet.outcome_cd]
  text:
    A trip's outcome_cd is 'F' = ran in full, 'C' = cut short (it set out but did not reach the terminus) or 'N' = cancelled (never ran).
    'C' is not a cancellation.
  mentions: [["'N'", N =], cancel, [short, curtail]]
- id: distance-metres
  kind: unit
  targets: [ops_trip.plan_dist, ops_trip.run_dist, ops_trip]
  text: ops_trip.plan_dist and run_dist are in metres. Divide by 1000 for kilometres.
  mentions: [[metres, meters, "1000"]]
- id: timetable-clock
  kind: time-encoding
  targets: [ops_trip.sched_dep, ops_trip, v_trip_sheet.sched_dep]
  text:
    sched_dep is local time written as the integer HHMM, so 745 is 07:45. Trips after midnight stay on the previous service day and run on
    past 2400, so 2515 is 01:15 the next morning.
  mentions: [[HHMM, "2400"]]
- id: variance-sign
  kind: sign
  targets: [ops_timing.variance_sec, ops_timing]
  text: variance_sec is the timetabled time minus the actual time, in seconds, so a negative value is late and a positive value is early.
  mentions: [[negative, < 0, below zero, minus], late]
- id: punctuality
  kind: term
  targets: [ops_timing, ops_timing.variance_sec, ops_timing.point_no]
  term: Punctuality
  text:
    Punctuality is the percentage of timing point readings that are on time, which means at most 60 seconds early and at most 240 seconds
    late, both inclusive. Readings at the first timing point (point_no 1) are left out of punctuality, and of no other figure.
  mentions: ["60", "240", [point_no, first timing point]]
- id: counter-fault
  kind: sentinel
  targets: [ops_load.peak_load, ops_load]
  text:
    "A peak_load of 255 means that the passenger counter failed on that trip. It is not a load: leave those rows out of averages, maximums,
    counts and shares of loads."
  mentions: ["255"]
- id: tap-utc
  kind: time-zone
  targets: [afc_tap.tap_ts, afc_tap]
  text:
    afc_tap.tap_ts is in UTC. Port Kessary is 10 hours ahead all year, and taps are reported by local calendar day and hour, so add 10 hours
    first. Every other date and time in the warehouse is already local.
  mentions: [[UTC, 10 hour]]
- id: boardings
  kind: term
  targets: [afc_tap, afc_tap.tap_type]
  term: Boarding
  text:
    A boarding is a row of afc_tap with tap_type 'ON' (the start of a journey) or 'XFR' (a free transfer onto another vehicle). 'OFF' rows
    are passengers getting off, and are not boardings.
  mentions: [[XFR, "OFF"]]
- id: fare-taken
  kind: look-alike
  targets: [afc_tap.purse_amt, afc_tap.fare_amt, afc_tap]
  text:
    Fare revenue is the sum of afc_tap.purse_amt, the dollars really taken from the card. fare_amt is the list fare before daily and weekly
    caps, and overstates what passengers paid.
  mentions: [purse_amt]
- id: tap-vehicle
  kind: join
  targets: [afc_tap.vehicle_ref, afc_tap, flt_vehicle.fleet_no, flt_vehicle]
  text:
    afc_tap.vehicle_ref is the fleet number as text with leading zeros. Join with CAST(afc_tap.vehicle_ref AS INTEGER) = flt_vehicle.fleet_no.
    It is not vehicle_id, though the numbers overlap.
  mentions: [vehicle_ref, fleet_no]
- id: work-order-key
  kind: join
  targets: [flt_part_issue.wo_no, flt_work_order.wo_no, flt_part_issue.site, flt_part_issue, flt_work_order]
  text:
    Each depot numbers its own work orders, so wo_no repeats across depots. Join parts to work orders on both flt_part_issue.site = flt_work_order.depot_cd
    and wo_no.
  mentions: [site, depot_cd, wo_no]
- id: home-depot
  kind: current-row
  targets: [flt_allocation.to_dt, flt_vehicle.depot_cd, flt_allocation, flt_vehicle]
  text:
    A vehicle's depot today is on its row of flt_allocation with to_dt = '2099-12-31'; the other rows are past allocations. flt_vehicle.depot_cd
    is the depot that first took delivery, and is never updated.
  mentions: [flt_allocation, ["2099", latest, most recent]]
- id: working-fleet
  kind: term
  targets: [flt_vehicle, flt_vehicle.state_cd]
  term: Working fleet
  text:
    The working fleet is the vehicles with state_cd 'A' (available), 'R' (in for repair) or 'W' (waiting for parts). Vehicles that are 'S'
    (stored) or 'D' (disposed of) are not in it.
  mentions: [state_cd, ["'W'", "'S'"], ["'R'", "'D'"]]
- id: labour-tenths
  kind: unit
  targets: [flt_work_order.labour_time, flt_work_order]
  text: flt_work_order.labour_time is in tenths of an hour (units of 6 minutes), so 25 is two and a half hours. Divide by 10 for hours.
  mentions: [[tenth, 6 minutes, six minutes, by 10, / 10]]
- id: auto-topup
  kind: null-meaning
  targets: [afc_topup.outlet_id, afc_topup]
  text:
    A row of afc_topup with a NULL outlet_id is an automatic top-up, taken from the holder's bank account when the balance runs low. The outlet
    is not unknown, and top-ups at 'Online' outlets are not automatic.
  mentions: [auto, ["NULL", empty, no outlet]]
- id: topup-reversals
  kind: sign
  targets: [afc_topup.amount_aud, afc_topup.entry_cd, afc_topup]
  text:
    "afc_topup.amount_aud is always positive. entry_cd 'L' loads money onto a card and 'R' reverses a load of the same day, so the value
    of top-ups is always reported net: 'L' amounts minus 'R' amounts."
  mentions: [entry_cd, [revers, minus, subtract]]
- id: old-complaints
  kind: deprecated
  targets: [crm_complaint, crm_case]
  text:
    crm_complaint is the old complaints register and stopped on 11 May 2025. Use crm_case with case_type 'Complaint', which has every complaint,
    the old ones included.
  mentions: [crm_case]
- id: phone-topics
  kind: spelling
  targets: [crm_case.topic, crm_case]
  text:
    "Each topic has two spellings, because cases taken by phone store a code: 'Driver behaviour' is also 'STAFF', 'Late running' is
    'RELIAB', 'Fares' is 'TKT', 'Cleanliness' is 'CLEAN' and 'Did not stop' is 'FTS'. Count both spellings."
  mentions: [STAFF, Driver behaviour, FTS, Did not stop]
- id: passengers-hurt
  kind: json
  targets: [ops_incident.report, ops_incident]
  text:
    The number of passengers injured in an incident is at $.cas.pax in the JSON of ops_incident.report. Beside it, crew counts injured staff
    and tp other road users. Where cas is absent, nobody was hurt.
  mentions: [cas, pax]
- id: absence-days
  kind: grain
  targets: [hr_absence, hr_absence.notice_no, hr_absence.absence_id]
  text:
    "hr_absence has one row per day off. One absence is all the rows with the same notice_no: it starts on their earliest absence_dt, and
    its length in days is their number."
  mentions: [notice_no, [per day, each day, distinct]]
- id: contract-year
  kind: calendar
  targets:
    [
      ops_trip,
      ops_trip.service_dt,
      ops_incident,
      ops_incident.incident_dt,
      afc_penalty,
      afc_penalty.issued_dt,
      crm_case,
      crm_case.received_dt,
      flt_work_order,
      flt_work_order.raised_dt,
    ]
  term: Contract year
  text:
    The contract year runs from 1 October to 30 September and is named for the year in which it starts. Contract year 2024 is 2024-10-01 to
    2025-09-30, and its first quarter is October to December 2024.
  mentions: [[October, 10-01], [September, 09-30, starts]]
- id: stale-fare-zones
  kind: stale
  targets: [net_stop.fare_zone]
  text: Between 1 and 3.
  truth: Zones run from 1 to 4; eleven outer stops are in zone 4.
- id: stale-power-sources
  kind: stale
  targets: [flt_model.power_source]
  text: One of 'diesel', 'gas' or 'overhead'.
  truth: "'battery' has been a fourth power source since 2022."
- id: stale-licence-unique
  kind: stale
  targets: [hr_driver.licence_no]
  text: Unique.
  truth: A driver who is hired again gets a new row, so seven licence numbers are each on two rows.
- id: stale-penalty-stop
  kind: stale
  targets: [afc_penalty.stop_id]
  text: Always matches a row in net_stop.
  truth: Since August 2025 some fines are at temporary stops 9001 to 9004, which are not in net_stop.
- id: holds-card-serial
  kind: holds
  targets: [afc_card.serial_no]
  text: Unique.
- id: holds-card-types
  kind: holds
  targets: [afc_card.card_type]
  text: One of 'Adult', 'Student', 'Senior' or 'Child'.
- id: holds-tap-card
  kind: holds
  targets: [afc_tap.card_id]
  text: Always matches a row in afc_card.
- id: holds-case-types
  kind: holds
  targets: [crm_case.case_type]
  text: One of 'Complaint', 'Enquiry' or 'Suggestion'.
- id: holds-fleet-number
  kind: holds
  targets: [flt_vehicle.fleet_no]
  text: Unique.
- id: holds-absence-reasons
  kind: holds
  targets: [hr_absence.reason]
  text: One of 'Sick', 'Carer', 'Work injury' or 'Bereavement'.
- id: holds-route-number
  kind: holds
  targets: [net_route.route_no]
  text: Never empty.
- id: holds-ramp-range
  kind: holds
  targets: [ops_load.ramp_uses]
  text: Between 0 and 2.
