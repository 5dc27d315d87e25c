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
    columns:
      - name: stop_id
        description: Where the fine was issued. Always matches a row in net_stop.
      - name: paid_dt
        description: Day on which the fine was paid.
  - name: afc_tap
    description: Card reader transactions.
    owners: [ticketing]
    columns:
      - name: card_id
        description: The card presented. Always matches a row in afc_card.
      - name: tap_ts
        description: Time of the tap.
      - name: fare_amt
        description: Fare in dollars.
  - name: afc_topup
    owners: [ticketing]
    columns:
      - name: amount_aud
        description: Amount in dollars.
  - name: crm_case
    owners: [customer-relations]
    terms: [Handling time]
    columns:
      - name: case_type
        description: Kind of contact. One of 'Complaint', 'Enquiry' or 'Suggestion'.
      - name: topic
        description: What the case is about.
  - name: crm_complaint
    description: Customer complaints.
    owners: [customer-relations]
  - name: flt_model
    description: Vehicle models.
    owners: [engineering]
    columns:
      - name: power_source
        description: What drives the vehicle. One of 'diesel', 'gas' or 'overhead'.
  - name: flt_vehicle
    description: Buses and trams.
    owners: [engineering]
    columns:
      - name: fleet_no
        description: Number painted on the vehicle. Unique.
      - name: depot_cd
        description: Depot code.
      - name: state_cd
        description: State of the vehicle.
  - name: flt_work_order
    description: Workshop jobs.
    owners: [engineering]
    columns:
      - name: wo_no
        description: Work order number.
      - name: labour_time
        description: Labour booked to the job.
  - name: hr_absence
    description: Unplanned driver absence.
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
        description: Driving licence number. Unique.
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
        description: Class of service.
      - name: depot_cd
        description: The depot that runs the route.
  - name: net_stop
    description: Stops and platforms.
    owners: [network-planning]
    columns:
      - name: fare_zone
        description: Fare zone. Between 1 and 3.
  - name: ops_incident
    description: Safety incidents.
    owners: [safety]
    columns:
      - name: report
        description: The controller's report form.
  - name: ops_load
    description: Feed from the on-board passenger counters.
    columns:
      - name: peak_load
        description: Most passengers on board at once during the trip.
      - name: ramp_uses
        description: Times that the ramp was put out. Between 0 and 2.
  - name: ops_timing
    description: Readings at timing points.
    owners: [control-room]
    columns:
      - name: variance_sec
        description: Difference from the timetable.
  - name: ops_trip
    description: Trips from the control room system.
    owners: [control-room]
    terms: [Service day]
    columns:
      - name: service_dt
        description: Service day of the trip.
      - name: sched_dep
        description: Scheduled departure.
      - name: plan_dist
        description: Planned distance.
      - name: run_dist
        description: Distance covered.
terms:
  - name: Service day
    definition: The day of the timetable to which a trip belongs.
  - name: Handling time
    definition: The number of days from the day a case was received to the day it was closed.
