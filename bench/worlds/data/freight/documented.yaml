tables:
  - name: arcash
    owners: [finance]
    terms: [Financial year]
    columns:
      - name: doc_no
        description: Document paid. Every value exists in invhdr.doc_no.
      - name: pay_mth
        description: Payment method. One of 'BACS', 'DD', 'CARD' or 'CHEQUE'.
  - name: clmhdr
    description: Customer claims.
    owners: [customer-care]
    terms: [Financial year]
    columns:
      - name: rsn_cd
        description: clmhdr.rsn_cd is 'B' = damage, 'D' = delay, 'M' = missing in transit, 'P' = theft, 'T' = temperature.
      - name: clm_amt
        description: Amount claimed.
      - name: set_amt
        description:
          clmhdr.set_amt is keyed only when the payout differs from the sum claimed (0 = rejected). On a closed claim (cls_dt
          set) a NULL means paid in full, so the payout is COALESCE(set_amt, clm_amt); open claims have paid nothing.
  - name: conchg
    description: Consignment charges.
    terms: [Haulage revenue, Financial year]
    columns:
      - name: chg_amt
        description: Charge amount.
  - name: conhdr
    description:
      Consignment headers. conhdr rows with rec_id = 'Z' were keyed in error and voided, yet keep their status, dates and weight.
      Every count or total of consignments uses only rec_id = 'A'.
    owners: [network-operations]
    terms: [Consignment, Service level, Financial year]
    columns:
      - name: con_no
        description: Consignment number.
      - name: rec_id
        description: "'A' = live, 'Z' = voided. Report only on 'A'."
      - name: org_dep
        description: Origin depot.
      - name: dst_dep
        description: Delivering depot.
      - name: bkg_dt
        description: Booking date.
      - name: sts
        description: Status. conhdr.sts is 'F' = delivered, 'D' = held in a depot, 'R' = on the road, 'B' = returned to sender, 'W' = lost.
      - name: wgt
        description: "Weight. conhdr.wgt is the weight of the whole consignment in tenths of a kilogram: divide by 10 for kilograms."
  - name: conpcs
    description: Pieces of a consignment.
    columns:
      - name: hgt_cm
        description: Height of the piece. Between 5 and 200.
      - name: ext_dat
        description:
          In the JSON of conpcs.ext_dat, the key u2 is the piece's ADR dangerous-goods class as text ('3' = flammable liquids,
          '8' = corrosives, and so on). A u2 of '0' means that the piece is not dangerous goods.
  - name: cuscnt
    description: Customer contacts.
    owners: [sales-admin]
    columns:
      - name: fst_nm
        tags: [pii]
      - name: lst_nm
        tags: [pii]
      - name: email
        description: Work email address. NULL for some contacts.
        tags: [pii]
      - name: tel_no
        description: Telephone number. Never empty.
        tags: [pii]
  - name: cuscrl
    description:
      Customer credit limits. A customer's credit limit in force is its cuscrl row with gen_no = 0. Generations 1 to 3 are
      superseded limits, and gen_no 9 is a request not yet approved, although it has the latest key_dt.
    columns:
      - name: gen_no
        description: 0 = in force, 1 to 3 = superseded, 9 = requested and not approved.
      - name: cr_lim
        description: Credit limit.
  - name: cusmst
    description: Customer master.
    owners: [sales-admin]
    columns:
      - name: cus_nm
        description: Trading name. Unique.
      - name: ctry
        description:
          "Country. cusmst.ctry holds vehicle-plate letters, not ISO codes: 'GB', 'D' for Germany, 'F' for France, 'B'
          for Belgium, 'E' for Spain and 'NL'. Ireland is 'EIR' on older accounts and 'IRL' on newer ones, so match both."
      - name: dep_cd
        description: Home depot.
      - name: pay_trm
        description: Payment terms in days. One of 14, 30, 45 or 60.
  - name: depmst
    description: Depot master.
    columns:
      - name: dep_nm
        description: Depot name.
      - name: region
        description: Operating region. One of 'Midlands', 'North', 'Scotland', 'South' or 'West'.
      - name: dock_cnt
        description: Number of loading docks. Between 8 and 58.
  - name: drvmst
    description: Driver master.
    owners: [people-team]
    columns:
      - name: fst_nm
        tags: [pii]
      - name: lst_nm
        tags: [pii]
      - name: lic_no
        tags: [pii]
      - name: lic_cat
        description: Licence category. One of 'B', 'C1', 'C' or 'CE'.
      - name: mob_no
        tags: [pii]
      - name: hr_rate
        tags: [pii]
  - name: fueltx
    description: Fuel transactions.
    columns:
      - name: veh_ref
        description:
          fueltx.veh_ref is the fleet number painted on the cab and joins vehmst.flt_no. It overlaps with vehmst.veh_no, which
          gives the wrong vehicle.
      - name: src_cd
        description: "'Y' = yard pump (qty in imperial gallons), 'K' = fuel card (qty in litres)."
      - name: qty
        description:
          Quantity. fueltx.qty is in imperial gallons where src_cd = 'Y' (our own yard pumps) and in litres where src_cd = 'K'
          (fuel cards). Multiply the 'Y' rows by 4.54609 for litres.
  - name: invhdr
    description:
      Sales ledger documents. invhdr holds invoices (doc_typ 'R') and credit notes (doc_typ 'G'), both with positive net_amt
      and vat_amt. Sales and VAT totals are the 'R' rows minus the 'G' rows.
    owners: [finance]
    terms: [Financial year]
    columns:
      - name: doc_typ
        description: "'R' = invoice, 'G' = credit note, which is stored positive and must be subtracted."
      - name: doc_dt
        description:
          "Document date. invhdr.doc_dt and invhdr.due_dt are integers in the form CYYDDD: the thousands are years since 1900
          and the last three digits the day of the year, so 124032 is 1 February 2024. Convert with make_date(1900 + doc_dt // 1000, 1,
          1) + (doc_dt % 1000 - 1)."
      - name: due_dt
        description: Due date, as a CYYDDD integer like doc_dt.
      - name: net_amt
        description: Amount before VAT.
  - name: scnevt
    description: Handheld scans of consignments.
    columns:
      - name: evt_cd
        description:
          scnevt.evt_cd is 'U' = collected from the sender, 'F' = forwarded from the origin depot, 'C' = failed delivery attempt
          (carded), 'P' = delivered.
      - name: scn_ts
        description:
          "Time of the scan. scnevt.scn_ts is seconds since 2000-01-01 00:00 in depot local time, not Unix time: read it as TIMESTAMP
          '2000-01-01' + to_seconds(scn_ts)."
  - name: svcmst
    columns:
      - name: svc_nm
        description: Service name.
      - name: trn_days
        description: Transit days.
  - name: trphdr
    description: Trip headers.
    columns:
      - name: dep_cd
        description: Operating depot.
      - name: veh_no
        description: Vehicle used. Every value exists in vehmst.veh_no.
      - name: tot_km
        description: Trip distance as planned. For the distance driven, use tc_km.
      - name: tc_km
        description:
          trphdr.tc_km is the distance actually driven, from the tachograph, and is the one to report. trphdr.tot_km is only
          the route planner's figure.
  - name: trpstp
    description:
      Stops made on trips. Each depot numbers its own trips, so a stop joins its trip on trpstp.ctl_cd = trphdr.dep_cd AND
      trpstp.trp_no = trphdr.trp_no. trpstp.dep_cd is the depot called at, not the depot that ran the trip.
    columns:
      - name: dep_cd
        description: Depot called at.
      - name: ctl_cd
        description: Depot that ran the trip. With trp_no it joins trphdr (dep_cd, trp_no).
      - name: wait_min
        description:
          Waiting time. trpstp.wait_min = 999 means that the wait was not recorded. Leave those stops out of every total, average
          or threshold of waiting time.
  - name: vehmnt
    description:
      "Vehicle maintenance. vehmnt is the retired maintenance module: it holds estimates for only some jobs and stops in February
      2025. Use wsjob for all maintenance counts, costs and days off the road, in every year."
  - name: vehmst
    description: Vehicle master.
    owners: [fleet]
    columns:
      - name: flt_no
        description: Fleet number, which fueltx.veh_ref refers to.
      - name: reg_no
        description: "Registration plate. Not unique: two plates are each on two vehicles."
  - name: wsjob
    description: Workshop jobs. The record of all vehicle maintenance, in every year; it replaces vehmnt.
    columns:
      - name: vor_days
        description: Days off the road.
  - name: zonmst
    description:
      "Postcode districts. zonmst has one row per postcode district and network (net_cd), so joining conhdr.dst_pcd to zonmst.pcd
      alone repeats each consignment two or three times. A district's area_cls is the same on all its rows: take distinct districts,
      or match the service's net_cd as well."
    columns:
      - name: area_cls
        description: Area class.
terms:
  - name: Consignment
    definition: One or more pieces booked together, from one sender to one address.
  - name: Service level
    definition:
      Service level is the percentage of delivered consignments (those with a dlv_dt) whose dlv_dt is on or before due_dt. Consignments
      with dly_cd 'C' (consignee's fault) or 'W' (weather) are left out of both sides of the ratio; all others, including those with no
      dly_cd, count.
  - name: Haulage revenue
    definition:
      Haulage revenue is the sum of conchg.chg_amt for chg_typ 'B' (base carriage), 'Z' (remote zone) and 'T' (tail-lift), dated
      by pst_dt. Fuel surcharge ('F'), insurance ('I') and duty ('D') are not part of it.
  - name: Financial year
    definition:
      "The financial year runs from 1 October to 30 September and is named for the year in which it ends: FY2024 is 2023-10-01
      to 2024-09-30."
