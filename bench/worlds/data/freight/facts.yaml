- id: voided-consignments
  kind: default-filter
  targets: [conhdr.rec_id, conhdr]
  text:
    conhdr rows with rec_id = 'Z' were keyed in error and voided, yet keep their status, dates and weight. Every count or total
    of consignments uses only rec_id = 'A'.
  mentions: [rec_id, [Z, A]]
- id: consignment-status
  kind: codes
  targets: [conhdr.sts, conhdr]
  text: conhdr.sts is 'F' = delivered, 'D' = held in a depot, 'R' = on the road, 'B' = returned to sender, 'W' = lost.
  mentions: [B, W]
- id: weight-tenths
  kind: unit
  targets: [conhdr.wgt, conhdr]
  text: "conhdr.wgt is the weight of the whole consignment in tenths of a kilogram: divide by 10 for kilograms."
  mentions: [["10", "0.1", tenths, tenth, hectograms, 100 g]]
- id: postcode-per-network
  kind: grain
  targets: [zonmst, zonmst.pcd, zonmst.net_cd, zonmst.area_cls, conhdr.dst_pcd]
  text:
    "zonmst has one row per postcode district and network (net_cd), so joining conhdr.dst_pcd to zonmst.pcd alone repeats each consignment
    two or three times. A district's area_cls is the same on all its rows: take distinct districts, or match the service's net_cd
    as well."
  mentions: [[net_cd, network, distinct]]
- id: service-level
  kind: term
  targets: [conhdr, conhdr.dlv_dt, conhdr.due_dt, conhdr.dly_cd]
  term: Service level
  text:
    Service level is the percentage of delivered consignments (those with a dlv_dt) whose dlv_dt is on or before due_dt. Consignments
    with dly_cd 'C' (consignee's fault) or 'W' (weather) are left out of both sides of the ratio; all others, including those with no
    dly_cd, count.
  mentions: [due_dt, dly_cd, C, W]
- id: haulage-revenue
  kind: term
  targets: [conchg, conchg.chg_typ, conchg.chg_amt]
  term: Haulage revenue
  text:
    Haulage revenue is the sum of conchg.chg_amt for chg_typ 'B' (base carriage), 'Z' (remote zone) and 'T' (tail-lift), dated by
    pst_dt. Fuel surcharge ('F'), insurance ('I') and duty ('D') are not part of it.
  mentions: [chg_typ, [B, F], [Z, I], [T, D]]
- id: dangerous-goods
  kind: json
  targets: [conpcs.ext_dat, conpcs]
  text:
    In the JSON of conpcs.ext_dat, the key u2 is the piece's ADR dangerous-goods class as text ('3' = flammable liquids, '8' = corrosives,
    and so on). A u2 of '0' means that the piece is not dangerous goods.
  mentions: [u2, "0"]
- id: scan-clock
  kind: time
  targets: [scnevt.scn_ts, scnevt]
  text: "scnevt.scn_ts is seconds since 2000-01-01 00:00 in depot local time, not Unix time: read it as TIMESTAMP '2000-01-01' + to_seconds(scn_ts)."
  mentions: [["2000", "2000-01-01", "946684800"]]
- id: scan-events
  kind: codes
  targets: [scnevt.evt_cd, scnevt]
  text:
    scnevt.evt_cd is 'U' = collected from the sender, 'F' = forwarded from the origin depot, 'C' = failed delivery attempt (carded),
    'P' = delivered.
  mentions: [U, C]
- id: ledger-dates
  kind: time
  targets: [invhdr.doc_dt, invhdr.due_dt, invhdr]
  text:
    "invhdr.doc_dt and invhdr.due_dt are integers in the form CYYDDD: the thousands are years since 1900 and the last three digits
    the day of the year, so 124032 is 1 February 2024. Convert with make_date(1900 + doc_dt // 1000, 1, 1) + (doc_dt % 1000 - 1)."
  mentions: [[CYYDDD, "1900", Julian, day of the year, day of year]]
- id: credit-notes
  kind: sign
  targets: [invhdr.net_amt, invhdr.vat_amt, invhdr.doc_typ, invhdr]
  text:
    invhdr holds invoices (doc_typ 'R') and credit notes (doc_typ 'G'), both with positive net_amt and vat_amt. Sales and VAT totals
    are the 'R' rows minus the 'G' rows.
  mentions: [G, [subtract, subtracted, minus, negative, negate, positive, deduct]]
- id: financial-year
  kind: calendar
  targets:
    [
      invhdr,
      invhdr.doc_dt,
      conhdr,
      conhdr.bkg_dt,
      conhdr.dlv_dt,
      clmhdr,
      clmhdr.opn_dt,
      conchg,
      conchg.pst_dt,
      arcash,
      arcash.rcp_dt,
    ]
  term: Financial year
  text:
    "The financial year runs from 1 October to 30 September and is named for the year in which it ends: FY2024 is 2023-10-01 to
    2024-09-30."
  mentions: [[October, Oct, 10-01]]
- id: country-letters
  kind: spelling
  targets: [cusmst.ctry, cusmst]
  text:
    "cusmst.ctry holds vehicle-plate letters, not ISO codes: 'GB', 'D' for Germany, 'F' for France, 'B' for Belgium, 'E'
    for Spain and 'NL'. Ireland is 'EIR' on older accounts and 'IRL' on newer ones, so match both."
  mentions: [D, EIR, IRL]
- id: limit-in-force
  kind: current-row
  targets: [cuscrl.gen_no, cuscrl, cuscrl.cr_lim]
  text:
    A customer's credit limit in force is its cuscrl row with gen_no = 0. Generations 1 to 3 are superseded limits, and gen_no 9
    is a request not yet approved, although it has the latest key_dt.
  mentions: [gen_no, "0"]
- id: claim-reasons
  kind: codes
  targets: [clmhdr.rsn_cd, clmhdr]
  text: clmhdr.rsn_cd is 'B' = damage, 'D' = delay, 'M' = missing in transit, 'P' = theft, 'T' = temperature.
  mentions: [B, P]
- id: paid-in-full
  kind: null-meaning
  targets: [clmhdr.set_amt, clmhdr]
  text:
    clmhdr.set_amt is keyed only when the payout differs from the sum claimed (0 = rejected). On a closed claim (cls_dt set) a NULL
    means paid in full, so the payout is COALESCE(set_amt, clm_amt); open claims have paid nothing.
  mentions: [["NULL", empty, blank, COALESCE], [clm_amt, in full]]
- id: distance-driven
  kind: look-alike
  targets: [trphdr.tc_km, trphdr.tot_km, trphdr]
  text:
    trphdr.tc_km is the distance actually driven, from the tachograph, and is the one to report. trphdr.tot_km is only the route
    planner's figure.
  mentions: [tc_km]
- id: stop-to-trip
  kind: join
  targets: [trpstp, trpstp.ctl_cd, trpstp.trp_no, trpstp.dep_cd, trphdr, trphdr.trp_no]
  text:
    Each depot numbers its own trips, so a stop joins its trip on trpstp.ctl_cd = trphdr.dep_cd AND trpstp.trp_no = trphdr.trp_no.
    trpstp.dep_cd is the depot called at, not the depot that ran the trip.
  mentions: [ctl_cd, trp_no]
- id: wait-not-recorded
  kind: sentinel
  targets: [trpstp.wait_min, trpstp]
  text:
    trpstp.wait_min = 999 means that the wait was not recorded. Leave those stops out of every total, average or threshold of waiting
    time.
  mentions: ["999"]
- id: fuel-to-vehicle
  kind: join
  targets: [fueltx.veh_ref, fueltx, vehmst.flt_no]
  text:
    fueltx.veh_ref is the fleet number painted on the cab and joins vehmst.flt_no. It overlaps with vehmst.veh_no, which gives the
    wrong vehicle.
  mentions: [flt_no]
- id: yard-pump-gallons
  kind: unit
  targets: [fueltx.qty, fueltx.src_cd, fueltx]
  text:
    fueltx.qty is in imperial gallons where src_cd = 'Y' (our own yard pumps) and in litres where src_cd = 'K' (fuel cards). Multiply
    the 'Y' rows by 4.54609 for litres.
  mentions: ["Y", ["4.54609", "4.546", imperial]]
- id: old-maintenance-table
  kind: deprecated
  targets: [vehmnt, wsjob]
  text:
    "vehmnt is the retired maintenance module: it holds estimates for only some jobs and stops in February 2025. Use wsjob for all
    maintenance counts, costs and days off the road, in every year."
  mentions: [wsjob]
- id: stale-cusmst-pay-trm
  kind: stale
  targets: [cusmst.pay_trm]
  text: Payment terms in days. One of 14, 30 or 45.
  truth: Payment terms in days. One of 14, 30, 45 or 60.
- id: stale-cuscnt-email
  kind: stale
  targets: [cuscnt.email]
  text: Work email address. Never empty.
  truth: Work email address. NULL for some contacts.
- id: stale-vehmst-reg-no
  kind: stale
  targets: [vehmst.reg_no]
  text: Registration plate. Unique.
  truth: "Registration plate. Not unique: two plates are each on two vehicles."
- id: stale-depmst-dock-cnt
  kind: stale
  targets: [depmst.dock_cnt]
  text: Number of loading docks. Between 8 and 40.
  truth: Number of loading docks. Between 8 and 58.
- id: holds-depmst-region
  kind: holds
  targets: [depmst.region]
  text: Operating region. One of 'Midlands', 'North', 'Scotland', 'South' or 'West'.
- id: holds-cusmst-cus-nm
  kind: holds
  targets: [cusmst.cus_nm]
  text: Trading name. Unique.
- id: holds-drvmst-lic-cat
  kind: holds
  targets: [drvmst.lic_cat]
  text: Licence category. One of 'B', 'C1', 'C' or 'CE'.
- id: holds-arcash-pay-mth
  kind: holds
  targets: [arcash.pay_mth]
  text: Payment method. One of 'BACS', 'DD', 'CARD' or 'CHEQUE'.
- id: holds-arcash-doc-no
  kind: holds
  targets: [arcash.doc_no]
  text: Document paid. Every value exists in invhdr.doc_no.
- id: holds-conpcs-hgt-cm
  kind: holds
  targets: [conpcs.hgt_cm]
  text: Height of the piece. Between 5 and 200.
- id: holds-cuscnt-tel-no
  kind: holds
  targets: [cuscnt.tel_no]
  text: Telephone number. Never empty.
- id: holds-trphdr-veh-no
  kind: holds
  targets: [trphdr.veh_no]
  text: Vehicle used. Every value exists in vehmst.veh_no.
