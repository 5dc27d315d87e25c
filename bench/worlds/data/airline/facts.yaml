- id: commercial-flights
  kind: default-filter
  targets: [ops_leg.svc_typ, ops_leg, v_leg_board.svc_typ, v_leg_board]
  text:
    Only legs with svc_typ 'J' (timetabled) or 'C' (charter) count as flights. 'P' (positioning) and 'T' (training) legs fly empty, and are
    left out of every figure on flights, cancellations and punctuality unless empty legs are asked for.
  mentions: [[svc_typ, positioning, charter], ["'J'", "'P'", positioning]]
- id: leg-status
  kind: codes
  targets: [ops_leg.leg_stat, ops_leg, v_leg_board.leg_stat]
  text:
    leg_stat is 'A' = arrived as planned, 'V' = diverted, 'W' = cancelled because of weather or 'X' = cancelled for any other reason. Cancellations
    are 'W' and 'X' together. 'A' and 'V' legs both operated.
  mentions: [W, X, cancel]
- id: leg-times-utc
  kind: time-zone
  targets:
    [
      ops_leg.sched_dep,
      ops_leg.act_dep,
      ops_leg.sched_arr,
      ops_leg.act_arr,
      ops_leg,
      v_leg_board.sched_dep,
      v_leg_board.act_dep,
    ]
  text:
    sched_dep, sched_arr, act_dep and act_arr are in UTC. Every port is on Queensland time, which is UTC+10 all year, so add 10 hours for
    the time of day. flt_dt is already the local date.
  mentions: [UTC, ["10", Brisbane, AEST]]
- id: on-time
  kind: term
  targets: [ops_leg, ops_leg.act_dep, ops_leg.sched_dep, v_leg_board]
  term: On time
  text:
    A flight is on time when act_dep is at most 10 minutes after sched_dep; exactly 10 is still on time. Arrival times play no part. On-time
    performance is the share of operated flights that were on time, so cancelled flights are not in the base.
  mentions: [["10", ten], [act_dep, depart]]
- id: fuel-pounds
  kind: unit
  targets: [ops_leg.fuel_burn, ops_leg]
  text: ops_leg.fuel_burn is in pounds, as the cockpit gauges read, for every aircraft type. Multiply by 0.45359237 for kilograms.
  mentions: [[pound, lb, "0.4535", "2.2046"]]
- id: delay-causes
  kind: codes
  targets: [ops_delay.dly_cd, ops_delay]
  text:
    "dly_cd is the airline's own cause code, not the IATA one: 1 = ground handling, 2 = engineering, 3 = crew, 4 = weather, 5 = air traffic
    control, 6 = late inbound aircraft."
  mentions: ["2", engineering, "4", weather]
- id: delay-hhmm
  kind: time-encoding
  targets: [ops_delay.dly_dur, ops_delay]
  text:
    "dly_dur is hours and minutes written as one number, HHMM: 45 is 45 minutes and 130 is 1 hour 30 minutes. Minutes are dly_dur // 100 *
    60 + dly_dur % 100; convert before adding or comparing."
  mentions: [[HHMM, hours and minutes, "% 100"]]
- id: route-nautical-miles
  kind: unit
  targets: [ref_route.dist, ref_route]
  text: ref_route.dist is in nautical miles. Multiply by 1.852 for kilometres.
  mentions: [[nautical, "1.852"]]
- id: final-loadsheet
  kind: current-row
  targets: [ops_loadsheet, ops_loadsheet.edno, ops_loadsheet.leg_id]
  text:
    A loadsheet is reissued whenever the load changes before departure, and every edition stays in ops_loadsheet. What a leg really carried
    is on its row with the highest edno.
  mentions: [edno, [highest, latest, max, last, final]]
- id: coupon-to-leg
  kind: join
  targets: [res_coupon.flight, res_coupon, res_coupon.travel_dt, ops_leg.flt_no, ops_leg]
  text:
    res_coupon.flight is 'BQ' and the flight number padded to four digits, such as 'BQ0220'. A coupon's leg is the ops_leg row where flt_no
    = CAST(substr(flight, 3) AS INTEGER) and flt_dt = travel_dt; both parts are needed.
  mentions: [flt_no, [BQ, substr], [travel_dt, flt_dt]]
- id: coupon-status
  kind: spelling
  targets: [res_coupon.cpn_stat, res_coupon]
  text:
    cpn_stat is stored as 'LIFT' (the passenger flew), 'FORF' (a no-show, who forfeits the fare) or 'RFND' (refunded). Passengers carried
    and flown revenue count 'LIFT' coupons only.
  mentions: [LIFT]
- id: staff-travel
  kind: default-filter
  targets: [res_coupon.fare_cls, res_coupon]
  text:
    Coupons in fare_cls 'N' are staff travel at a token fare. Leave them out of every passenger, no-show, fare and revenue figure taken from
    res_coupon. Counts of bookings in res_booking are not adjusted.
  mentions: [["'N'", class N, fare_cls N]]
- id: coupon-value
  kind: look-alike
  targets: [res_coupon.fare_amt, res_coupon.pror_amt, res_coupon]
  text:
    fare_amt is the fare of the whole ticket, repeated on each of its coupons, so adding it up counts return tickets twice. The revenue of
    one coupon is pror_amt, its prorated share, in Australian dollars.
  mentions: [pror_amt]
- id: website-bookings
  kind: null-meaning
  targets: [res_booking.sales_src, res_booking]
  text:
    A booking with a NULL sales_src was made on the airline's own website, which sends no source. It does not mean that the source is unknown.
    'OTA' is other companies' travel sites.
  mentions: [[website, web site], ["NULL", empty, no source]]
- id: promo-code
  kind: json
  targets: [res_booking.attrs, res_booking]
  text:
    The promo code used on a booking is in the JSON of attrs at $.mktg.offer, in capitals. With no promo code the key is absent, or the whole
    column is NULL.
  mentions: [mktg, offer]
- id: crew-ranks
  kind: codes
  targets: [crew_member.rank_cd, crew_member]
  text: rank_cd is 'P1' = captain, 'P2' = first officer or 'CA' = cabin attendant (not captain). Pilots are 'P1' and 'P2'.
  mentions: [P1, captain]
- id: crew-still-employed
  kind: sentinel
  targets: [crew_member.end_dt, crew_member]
  text: "end_dt is never NULL: crew who still work here have 2099-12-31. Any other date is the last day of someone who has left."
  mentions: ["2099"]
- id: paxing-duties
  kind: default-filter
  targets: [crew_duty.duty_cd, crew_duty, crew_duty.blk_mins]
  text:
    A duty with duty_cd 'PX' is a crew member riding as a passenger to get to or from work. It carries blk_mins but never counts toward flying
    hours or sectors flown. 'OP' (operating) and 'LT' (line training) both count.
  mentions: [[PX, "'LT'"]]
- id: roster-period
  kind: calendar
  targets: [crew_duty, crew_duty.duty_dt]
  term: Roster period
  text:
    Crew work is reported in roster periods of 28 days, Monday to Sunday, 13 to a year, going by duty_dt. Roster period 1 of 2025 ran from
    2025-01-06 to 2025-02-02, and each later one starts 28 days after the one before.
  mentions: [["28", four weeks, four-week], [01-06, January 6, 6 January]]
- id: tail-to-rego
  kind: join
  targets: [mx_defect.tail, mx_work_order.tail, mx_defect, mx_work_order, v_open_defect.tail, fleet_aircraft.rego]
  text:
    "Engineering stores an aircraft's registration without the 'VH-' prefix: tail 'BQA' is rego 'VH-BQA'. Join on fleet_aircraft.rego
    = 'VH-' || tail."
  mentions: [[VH-, prefix, last three]]
- id: work-order-trades
  kind: grain
  targets: [mx_work_order, mx_work_order.wo_no, mx_work_order.ground_hrs]
  text:
    "mx_work_order has one row per trade that worked on an order, so one work order is one wo_no. labour_hrs is that trade's own, but ground_hrs
    is for the whole order and is repeated on each of its rows: take it once per wo_no."
  mentions: [wo_no, [per trade, distinct, repeated, more than one, several]]
- id: old-bag-table
  kind: deprecated
  targets: [bag_mishandled, bag_pir]
  text:
    bag_mishandled comes from the old baggage system and has had no new cases or payments since March 2025. Use bag_pir, which has one row
    for every mishandled bag, the older ones included.
  mentions: [bag_pir]
- id: points-sign
  kind: sign
  targets: [ffp_ledger.pts, ffp_ledger]
  text:
    "ffp_ledger is signed as Finance books the liability: points earned are negative, and points redeemed or expired are positive. A member's
    balance is minus the sum of pts."
  mentions: [[negative, minus, below zero]]
- id: stale-extra-types
  kind: stale
  targets: [res_extra.extra_typ]
  text: One of 'BAG', 'SEAT' or 'LOUNGE'.
  truth: "'PET' has been a fourth kind since April 2025."
- id: stale-member-email-unique
  kind: stale
  targets: [ffp_member.email]
  text: Unique.
  truth: Family members have been able to share an address since late 2024, so 43 addresses are each on two accounts.
- id: stale-issued-part
  kind: stale
  targets: [mx_part_issue.part_no]
  text: Always matches a row in mx_part.
  truth: Since May 2025 parts borrowed from a shared pool are issued under 'POOL-' numbers, which have no row in mx_part.
- id: stale-seat-range
  kind: stale
  targets: [ref_ac_type.seats]
  text: Between 19 and 34.
  truth: Seats run from 19 to 50; the Dash 8-300 has 50.
- id: holds-pnr-unique
  kind: holds
  targets: [res_booking.pnr]
  text: Unique.
- id: holds-pax-types
  kind: holds
  targets: [res_pax.pax_typ]
  text: One of 'ADT' or 'CHD'.
- id: holds-coupon-number-range
  kind: holds
  targets: [res_coupon.cpn_no]
  text: Between 1 and 2.
- id: holds-extra-booking
  kind: holds
  targets: [res_extra.pnr]
  text: Always matches a row in res_booking.
- id: holds-crew-email
  kind: holds
  targets: [crew_member.work_email]
  text: Never empty.
- id: holds-tiers
  kind: holds
  targets: [ffp_member.tier]
  text: One of 'Ochre', 'Sapphire' or 'Opal'.
- id: holds-ledger-types
  kind: holds
  targets: [ffp_ledger.txn_typ]
  text: One of 'FLIGHT', 'PARTNER', 'AWARD' or 'EXPIRY'.
- id: holds-icao-unique
  kind: holds
  targets: [ref_port.icao_cd]
  text: Unique.
