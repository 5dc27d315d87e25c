tables:
  - name: bag_mishandled
    description: Mishandled baggage cases.
    owners: [airports]
    columns:
      - name: comp_aud
        description: Compensation paid.
  - name: crew_duty
    description: Crew on each leg, from the rostering system.
    owners: [crew-planning]
    terms: [Sector]
    columns:
      - name: blk_mins
        description: Block minutes.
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
        description: End of employment.
  - name: ffp_ledger
    description: Frequent flyer points movements.
    owners: [loyalty]
    columns:
      - name: txn_typ
        description:
          "Kind of movement: earned on a flight, earned with a partner, redeemed, or expired. One of 'FLIGHT', 'PARTNER', 'AWARD'
          or 'EXPIRY'."
      - name: pts
        description: Points.
  - name: ffp_member
    description: Members of the Brolga Club frequent flyer program.
    owners: [loyalty]
    columns:
      - name: given_name
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: email
        description: Login and contact address. Unique.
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
  - name: mx_part_issue
    columns:
      - name: part_no
        description: The part issued from stores. Always matches a row in mx_part.
  - name: mx_work_order
    description: Closed maintenance work orders.
    owners: [engineering]
    columns:
      - name: ground_hrs
        description: Hours that the aircraft was out of service.
  - name: ops_delay
    description: Departure delays logged by operations control.
    columns:
      - name: dly_cd
        description: Delay code.
      - name: dly_dur
        description: Length of the delay.
  - name: ops_leg
    description: Flight legs from the operations control system.
    owners: [ops-control]
    terms: [Sector]
    columns:
      - name: flt_dt
        description: Date of the flight.
      - name: leg_stat
        description: Status of the leg.
      - name: sched_dep
        description: Scheduled departure.
      - name: act_dep
        description: Actual departure.
      - name: fuel_burn
        description: Fuel used.
  - name: ops_loadsheet
    description: Weight and balance loadsheets.
    columns:
      - name: pax_ob
        description: Passengers on board.
  - name: ref_ac_type
    columns:
      - name: seats
        description: Passenger seats. Between 19 and 34.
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
        description: Great-circle distance.
  - name: res_booking
    description: Bookings from the reservations system.
    owners: [commercial]
    terms: [PNR]
    columns:
      - name: pnr
        description: Booking reference. Unique.
      - name: sales_src
        description: Where the booking was sold.
      - name: attrs
        description: Other attributes.
  - name: res_coupon
    description: "Ticket coupons: one passenger on one flight."
    owners: [revenue-accounting]
    columns:
      - name: cpn_no
        description: Position on the ticket. Between 1 and 2.
      - name: fare_cls
        description: Fare class.
      - name: fare_amt
        description: Fare in AUD.
  - name: res_extra
    description: Extras sold with a booking.
    owners: [commercial]
    columns:
      - name: pnr
        description: The booking. Always matches a row in res_booking.
      - name: extra_typ
        description: Kind of extra. One of 'BAG', 'SEAT' or 'LOUNGE'.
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
