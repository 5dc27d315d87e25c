tables:
  - name: bag_mishandled
    description:
      Mishandled baggage cases. bag_mishandled comes from the old baggage system and has had no new cases or payments since March 2025.
      Use bag_pir, which has one row for every mishandled bag, the older ones included.
    owners: [airports]
    columns:
      - name: comp_aud
        description: Compensation paid.
  - name: bag_pir
    description:
      bag_mishandled comes from the old baggage system and has had no new cases or payments since March 2025. Use bag_pir, which has
      one row for every mishandled bag, the older ones included.
  - name: crew_duty
    description: Crew on each leg, from the rostering system.
    owners: [crew-planning]
    terms: [Sector, Roster period]
    columns:
      - name: blk_mins
        description: Block minutes.
      - name: duty_cd
        description:
          A duty with duty_cd 'PX' is a crew member riding as a passenger to get to or from work. It carries blk_mins but never counts
          toward flying hours or sectors flown. 'OP' (operating) and 'LT' (line training) both count.
  - name: crew_member
    description: Pilots and cabin crew.
    owners: [crew-planning]
    columns:
      - name: given_name
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: base_cd
        description: Home base.
      - name: work_email
        description: Company email address. Never empty.
        tags: [pii]
      - name: end_dt
        description:
          "End of employment. end_dt is never NULL: crew who still work here have 2099-12-31. Any other date is the last day of someone
          who has left."
      - name: rank_cd
        description: rank_cd is 'P1' = captain, 'P2' = first officer or 'CA' = cabin attendant (not captain). Pilots are 'P1' and 'P2'.
  - name: ffp_ledger
    description: Frequent flyer points movements.
    owners: [loyalty]
    columns:
      - name: txn_typ
        description:
          "Kind of movement: earned on a flight, earned with a partner, redeemed, or expired. One of 'FLIGHT', 'PARTNER', 'AWARD'
          or 'EXPIRY'."
      - name: pts
        description:
          "Points. ffp_ledger is signed as Finance books the liability: points earned are negative, and points redeemed or expired
          are positive. A member's balance is minus the sum of pts."
  - name: ffp_member
    description: Members of the Brolga Club frequent flyer program.
    owners: [loyalty]
    columns:
      - name: given_name
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: email
        description: Login and contact address. Family members can share one address.
        tags: [pii]
      - name: tier
        description: Present tier. One of 'Ochre', 'Sapphire' or 'Opal'.
  - name: fleet_aircraft
    description: Aircraft in the fleet.
    columns:
      - name: rego
        description: Registration.
      - name: msn
        description: Manufacturer's serial number.
  - name: mx_defect
    description: Technical log defects.
    owners: [engineering]
    columns:
      - name: ata_ch
        description: ATA chapter.
      - name: cleared_dt
        description: Day on which the defect was cleared.
      - name: tail
        description:
          "Engineering stores an aircraft's registration without the 'VH-' prefix: tail 'BQA' is rego 'VH-BQA'. Join on fleet_aircraft.rego
          = 'VH-' || tail."
  - name: mx_part_issue
    columns:
      - name: part_no
        description: The part issued from stores. Borrowed parts, whose numbers start with 'POOL-', have no row in mx_part.
  - name: mx_work_order
    description:
      "Closed maintenance work orders. mx_work_order has one row per trade that worked on an order, so one work order is one wo_no.
      labour_hrs is that trade's own, but ground_hrs is for the whole order and is repeated on each of its rows: take it once per wo_no."
    owners: [engineering]
    columns:
      - name: ground_hrs
        description: Hours that the aircraft was out of service.
      - name: tail
        description:
          "Engineering stores an aircraft's registration without the 'VH-' prefix: tail 'BQA' is rego 'VH-BQA'. Join on fleet_aircraft.rego
          = 'VH-' || tail."
  - name: ops_delay
    description: Departure delays logged by operations control.
    columns:
      - name: dly_cd
        description:
          "Delay code. dly_cd is the airline's own cause code, not the IATA one: 1 = ground handling, 2 = engineering, 3 = crew, 4
          = weather, 5 = air traffic control, 6 = late inbound aircraft."
      - name: dly_dur
        description:
          "Length of the delay. dly_dur is hours and minutes written as one number, HHMM: 45 is 45 minutes and 130 is 1 hour 30 minutes.
          Minutes are dly_dur // 100 * 60 + dly_dur % 100; convert before adding or comparing."
  - name: ops_leg
    description: Flight legs from the operations control system.
    owners: [ops-control]
    terms: [Sector, On time]
    columns:
      - name: flt_dt
        description: Date of the flight.
      - name: leg_stat
        description:
          Status of the leg. leg_stat is 'A' = arrived as planned, 'V' = diverted, 'W' = cancelled because of weather or 'X' = cancelled
          for any other reason. Cancellations are 'W' and 'X' together. 'A' and 'V' legs both operated.
      - name: sched_dep
        description:
          Scheduled departure. sched_dep, sched_arr, act_dep and act_arr are in UTC. Every port is on Queensland time, which is UTC+10
          all year, so add 10 hours for the time of day. flt_dt is already the local date.
      - name: act_dep
        description:
          Actual departure. sched_dep, sched_arr, act_dep and act_arr are in UTC. Every port is on Queensland time, which is UTC+10
          all year, so add 10 hours for the time of day. flt_dt is already the local date.
      - name: fuel_burn
        description:
          Fuel used. ops_leg.fuel_burn is in pounds, as the cockpit gauges read, for every aircraft type. Multiply by 0.45359237 for
          kilograms.
      - name: svc_typ
        description:
          Only legs with svc_typ 'J' (timetabled) or 'C' (charter) count as flights. 'P' (positioning) and 'T' (training) legs fly
          empty, and are left out of every figure on flights, cancellations and punctuality unless empty legs are asked for.
      - name: sched_arr
        description:
          sched_dep, sched_arr, act_dep and act_arr are in UTC. Every port is on Queensland time, which is UTC+10 all year, so add
          10 hours for the time of day. flt_dt is already the local date.
      - name: act_arr
        description:
          sched_dep, sched_arr, act_dep and act_arr are in UTC. Every port is on Queensland time, which is UTC+10 all year, so add
          10 hours for the time of day. flt_dt is already the local date.
  - name: ops_loadsheet
    description:
      Weight and balance loadsheets. A loadsheet is reissued whenever the load changes before departure, and every edition stays in
      ops_loadsheet. What a leg really carried is on its row with the highest edno.
    columns:
      - name: pax_ob
        description: Passengers on board.
  - name: ref_ac_type
    columns:
      - name: seats
        description: Passenger seats. Between 19 and 50.
  - name: ref_port
    description: Airports served.
    columns:
      - name: port_cd
        description: IATA code.
      - name: icao_cd
        description: ICAO code. Unique.
  - name: ref_route
    description: Routes, one for each direction.
    owners: [network-planning]
    columns:
      - name: dist
        description: Great-circle distance. ref_route.dist is in nautical miles. Multiply by 1.852 for kilometres.
  - name: res_booking
    description: Bookings from the reservations system.
    owners: [commercial]
    terms: [PNR]
    columns:
      - name: pnr
        description: Booking reference. Unique.
      - name: sales_src
        description:
          Where the booking was sold. A booking with a NULL sales_src was made on the airline's own website, which sends no source.
          It does not mean that the source is unknown. 'OTA' is other companies' travel sites.
      - name: attrs
        description:
          Other attributes. The promo code used on a booking is in the JSON of attrs at $.mktg.offer, in capitals. With no promo code
          the key is absent, or the whole column is NULL.
  - name: res_coupon
    description: "Ticket coupons: one passenger on one flight."
    owners: [revenue-accounting]
    columns:
      - name: cpn_no
        description: Position on the ticket. Between 1 and 2.
      - name: fare_cls
        description:
          Fare class. Coupons in fare_cls 'N' are staff travel at a token fare. Leave them out of every passenger, no-show, fare and
          revenue figure taken from res_coupon. Counts of bookings in res_booking are not adjusted.
      - name: fare_amt
        description:
          Fare in AUD. fare_amt is the fare of the whole ticket, repeated on each of its coupons, so adding it up counts return tickets
          twice. The revenue of one coupon is pror_amt, its prorated share, in Australian dollars.
      - name: flight
        description:
          res_coupon.flight is 'BQ' and the flight number padded to four digits, such as 'BQ0220'. A coupon's leg is the ops_leg row
          where flt_no = CAST(substr(flight, 3) AS INTEGER) and flt_dt = travel_dt; both parts are needed.
      - name: cpn_stat
        description:
          cpn_stat is stored as 'LIFT' (the passenger flew), 'FORF' (a no-show, who forfeits the fare) or 'RFND' (refunded). Passengers
          carried and flown revenue count 'LIFT' coupons only.
      - name: pror_amt
        description:
          fare_amt is the fare of the whole ticket, repeated on each of its coupons, so adding it up counts return tickets twice. The
          revenue of one coupon is pror_amt, its prorated share, in Australian dollars.
  - name: res_extra
    description: Extras sold with a booking.
    owners: [commercial]
    columns:
      - name: pnr
        description: The booking. Always matches a row in res_booking.
      - name: extra_typ
        description: Kind of extra. One of 'BAG', 'SEAT', 'LOUNGE' or 'PET'.
  - name: res_pax
    columns:
      - name: given_name
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: pax_typ
        description: Adult or child. One of 'ADT' or 'CHD'.
  - name: sked_flight
    description: The published timetable.
    owners: [network-planning]
    columns:
      - name: days_op
        description: Days of operation, with Monday as 1.
terms:
  - name: PNR
    definition: "Passenger name record: one booking, for one or more people."
  - name: Sector
    definition: One take-off and landing. Also called a leg.
  - name: On time
    definition:
      A flight is on time when act_dep is at most 10 minutes after sched_dep; exactly 10 is still on time. Arrival times play no part.
      On-time performance is the share of operated flights that were on time, so cancelled flights are not in the base.
  - name: Roster period
    definition:
      Crew work is reported in roster periods of 28 days, Monday to Sunday, 13 to a year, going by duty_dt. Roster period 1 of 2025
      ran from 2025-01-06 to 2025-02-02, and each later one starts 28 days after the one before.
