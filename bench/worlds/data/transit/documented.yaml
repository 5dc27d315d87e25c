tables:
  - name: afc_card
    description: Kessary Go fare cards.
    owners: [ticketing]
    columns:
      - name: serial_no
        description: Number printed on the card. Unique.
        tags: [pii]
      - name: card_type
        description: Fare category. One of 'Adult', 'Student', 'Senior' or 'Child'.
  - name: afc_outlet
    description: Places where cards are topped up.
    owners: [ticketing]
  - name: afc_penalty
    description: Fines issued by inspectors.
    owners: [revenue-protection]
    terms: [Contract year]
    columns:
      - name: stop_id
        description: Where the fine was issued. Temporary stops 9001 to 9004, used since August 2025, have no row in net_stop.
      - name: paid_dt
        description: Day on which the fine was paid.
  - name: afc_tap
    description: Card reader transactions.
    owners: [ticketing]
    terms: [Boarding]
    columns:
      - name: card_id
        description: The card presented. Always matches a row in afc_card.
      - name: tap_ts
        description:
          Time of the tap. afc_tap.tap_ts is in UTC. Port Kessary is 10 hours ahead all year, and taps are reported by local calendar
          day and hour, so add 10 hours first. Every other date and time in the warehouse is already local.
      - name: fare_amt
        description:
          Fare in dollars. Fare revenue is the sum of afc_tap.purse_amt, the dollars really taken from the card. fare_amt is the list
          fare before daily and weekly caps, and overstates what passengers paid.
      - name: purse_amt
        description:
          Fare revenue is the sum of afc_tap.purse_amt, the dollars really taken from the card. fare_amt is the list fare before daily
          and weekly caps, and overstates what passengers paid.
      - name: vehicle_ref
        description:
          afc_tap.vehicle_ref is the fleet number as text with leading zeros. Join with CAST(afc_tap.vehicle_ref AS INTEGER) = flt_vehicle.fleet_no.
          It is not vehicle_id, though the numbers overlap.
  - name: afc_topup
    owners: [ticketing]
    columns:
      - name: amount_aud
        description:
          "Amount in dollars. afc_topup.amount_aud is always positive. entry_cd 'L' loads money onto a card and 'R' reverses a
          load of the same day, so the value of top-ups is always reported net: 'L' amounts minus 'R' amounts."
      - name: outlet_id
        description:
          A row of afc_topup with a NULL outlet_id is an automatic top-up, taken from the holder's bank account when the balance runs
          low. The outlet is not unknown, and top-ups at 'Online' outlets are not automatic.
      - name: entry_cd
        description:
          "afc_topup.amount_aud is always positive. entry_cd 'L' loads money onto a card and 'R' reverses a load of the same day,
          so the value of top-ups is always reported net: 'L' amounts minus 'R' amounts."
  - name: crm_case
    description:
      crm_complaint is the old complaints register and stopped on 11 May 2025. Use crm_case with case_type 'Complaint', which has every
      complaint, the old ones included.
    owners: [customer-relations]
    terms: [Handling time, Contract year]
    columns:
      - name: case_type
        description: Kind of contact. One of 'Complaint', 'Enquiry' or 'Suggestion'.
      - name: topic
        description:
          "What the case is about. Each topic has two spellings, because cases taken by phone store a code: 'Driver behaviour' is
          also 'STAFF', 'Late running' is 'RELIAB', 'Fares' is 'TKT', 'Cleanliness' is 'CLEAN' and 'Did not stop' is 'FTS'.
          Count both spellings."
  - name: crm_complaint
    description:
      Customer complaints. crm_complaint is the old complaints register and stopped on 11 May 2025. Use crm_case with case_type 'Complaint',
      which has every complaint, the old ones included.
    owners: [customer-relations]
  - name: flt_allocation
    columns:
      - name: to_dt
        description:
          A vehicle's depot today is on its row of flt_allocation with to_dt = '2099-12-31'; the other rows are past allocations. flt_vehicle.depot_cd
          is the depot that first took delivery, and is never updated.
  - name: flt_model
    description: Vehicle models.
    owners: [engineering]
    columns:
      - name: power_source
        description: What drives the vehicle. One of 'diesel', 'gas', 'overhead' or 'battery'.
  - name: flt_part_issue
    columns:
      - name: wo_no
        description:
          Each depot numbers its own work orders, so wo_no repeats across depots. Join parts to work orders on both flt_part_issue.site
          = flt_work_order.depot_cd and wo_no.
  - name: flt_vehicle
    description: Buses and trams.
    owners: [engineering]
    terms: [Working fleet]
    columns:
      - name: fleet_no
        description: Number painted on the vehicle. Unique.
      - name: depot_cd
        description:
          Depot code. A vehicle's depot today is on its row of flt_allocation with to_dt = '2099-12-31'; the other rows are past allocations.
          flt_vehicle.depot_cd is the depot that first took delivery, and is never updated.
      - name: state_cd
        description: State of the vehicle.
  - name: flt_work_order
    description: Workshop jobs.
    owners: [engineering]
    terms: [Contract year]
    columns:
      - name: wo_no
        description:
          Work order number. Each depot numbers its own work orders, so wo_no repeats across depots. Join parts to work orders on both
          flt_part_issue.site = flt_work_order.depot_cd and wo_no.
      - name: labour_time
        description:
          Labour booked to the job. flt_work_order.labour_time is in tenths of an hour (units of 6 minutes), so 25 is two and a half
          hours. Divide by 10 for hours.
  - name: hr_absence
    description:
      "Unplanned driver absence. hr_absence has one row per day off. One absence is all the rows with the same notice_no: it starts
      on their earliest absence_dt, and its length in days is their number."
    owners: [people-and-culture]
    columns:
      - name: reason
        description: Reason given. One of 'Sick', 'Carer', 'Work injury' or 'Bereavement'.
        tags: [sensitive]
  - name: hr_driver
    description: Bus and tram drivers.
    owners: [people-and-culture]
    columns:
      - name: given_name
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: licence_no
        description: Driving licence number. A driver who was hired again has the same number on two rows.
        tags: [pii]
      - name: finish_dt
        description: Last day of employment.
  - name: net_depot
    description: Depots.
    owners: [network-planning]
  - name: net_route
    description: Routes of the network.
    owners: [network-planning]
    columns:
      - name: route_no
        description: Number shown to passengers. Never empty.
      - name: svc_class
        description:
          Class of service. net_route.svc_class is 10 = tram, 20 = local bus, 30 = express bus, 40 = school bus or 50 = night bus.
          Every class but 10 is a bus route.
      - name: depot_cd
        description: The depot that runs the route.
  - name: net_stop
    description: Stops and platforms.
    owners: [network-planning]
    columns:
      - name: fare_zone
        description: Fare zone. Between 1 and 4.
  - name: ops_incident
    description: Safety incidents.
    owners: [safety]
    terms: [Contract year]
    columns:
      - name: report
        description:
          The controller's report form. The number of passengers injured in an incident is at $.cas.pax in the JSON of ops_incident.report.
          Beside it, crew counts injured staff and tp other road users. Where cas is absent, nobody was hurt.
  - name: ops_load
    description: Feed from the on-board passenger counters.
    columns:
      - name: peak_load
        description:
          "Most passengers on board at once during the trip. A peak_load of 255 means that the passenger counter failed on that trip.
          It is not a load: leave those rows out of averages, maximums, counts and shares of loads."
      - name: ramp_uses
        description: Times that the ramp was put out. Between 0 and 2.
  - name: ops_timing
    description: Readings at timing points.
    owners: [control-room]
    terms: [Punctuality]
    columns:
      - name: variance_sec
        description:
          Difference from the timetable. variance_sec is the timetabled time minus the actual time, in seconds, so a negative value
          is late and a positive value is early.
  - name: ops_trip
    description: Trips from the control room system.
    owners: [control-room]
    terms: [Service day, Contract year]
    columns:
      - name: service_dt
        description: Service day of the trip.
      - name: sched_dep
        description:
          Scheduled departure. sched_dep is local time written as the integer HHMM, so 745 is 07:45. Trips after midnight stay on the
          previous service day and run on past 2400, so 2515 is 01:15 the next morning.
      - name: plan_dist
        description: Planned distance. ops_trip.plan_dist and run_dist are in metres. Divide by 1000 for kilometres.
      - name: run_dist
        description: Distance covered. ops_trip.plan_dist and run_dist are in metres. Divide by 1000 for kilometres.
      - name: run_type
        description:
          Only trips with run_type 'REV' are services for the public. 'DH' (empty runs to and from the depot) and 'TRN' (driver training)
          are left out of every figure on trips, cancellations or distance.
      - name: outcome_cd
        description:
          A trip's outcome_cd is 'F' = ran in full, 'C' = cut short (it set out but did not reach the terminus) or 'N' = cancelled
          (never ran). 'C' is not a cancellation.
terms:
  - name: Service day
    definition: The day of the timetable to which a trip belongs.
  - name: Handling time
    definition: The number of days from the day a case was received to the day it was closed.
  - name: Punctuality
    definition:
      Punctuality is the percentage of timing point readings that are on time, which means at most 60 seconds early and at most 240
      seconds late, both inclusive. Readings at the first timing point (point_no 1) are left out of punctuality, and of no other figure.
  - name: Boarding
    definition:
      A boarding is a row of afc_tap with tap_type 'ON' (the start of a journey) or 'XFR' (a free transfer onto another vehicle). 'OFF'
      rows are passengers getting off, and are not boardings.
  - name: Working fleet
    definition:
      The working fleet is the vehicles with state_cd 'A' (available), 'R' (in for repair) or 'W' (waiting for parts). Vehicles that
      are 'S' (stored) or 'D' (disposed of) are not in it.
  - name: Contract year
    definition:
      The contract year runs from 1 October to 30 September and is named for the year in which it starts. Contract year 2024 is 2024-10-01
      to 2025-09-30, and its first quarter is October to December 2024.
