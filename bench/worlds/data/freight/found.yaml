tables:
  - name: arcash
    owners: [finance]
    columns:
      - name: doc_no
        description: Document paid. Every value exists in invhdr.doc_no.
      - name: pay_mth
        description: Payment method. One of 'BACS', 'DD', 'CARD' or 'CHEQUE'.
  - name: clmhdr
    owners: [customer-care]
    columns:
      - name: clm_amt
        description: Amount claimed.
  - name: conchg
    description: Consignment charges.
    columns:
      - name: chg_amt
        description: Charge amount.
  - name: conhdr
    description: Consignment headers.
    owners: [network-operations]
    terms: [Consignment]
    columns:
      - name: con_no
        description: Consignment number.
      - name: org_dep
        description: Origin depot.
      - name: dst_dep
        description: Delivering depot.
      - name: bkg_dt
        description: Booking date.
      - name: sts
        description: Status.
      - name: wgt
        description: Weight.
  - name: conpcs
    columns:
      - name: hgt_cm
        description: Height of the piece. Between 5 and 200.
  - name: cuscnt
    description: Customer contacts.
    owners: [sales-admin]
    columns:
      - name: fst_nm
        tags: [pii]
      - name: lst_nm
        tags: [pii]
      - name: email
        description: Work email address. Never empty.
        tags: [pii]
      - name: tel_no
        description: Telephone number. Never empty.
        tags: [pii]
  - name: cuscrl
    columns:
      - name: cr_lim
        description: Credit limit.
  - name: cusmst
    description: Customer master.
    owners: [sales-admin]
    columns:
      - name: cus_nm
        description: Trading name. Unique.
      - name: ctry
        description: Country.
      - name: dep_cd
        description: Home depot.
      - name: pay_trm
        description: Payment terms in days. One of 14, 30 or 45.
  - name: depmst
    description: Depot master.
    columns:
      - name: dep_nm
        description: Depot name.
      - name: region
        description: Operating region. One of 'Midlands', 'North', 'Scotland', 'South' or 'West'.
      - name: dock_cnt
        description: Number of loading docks. Between 8 and 40.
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
    columns:
      - name: qty
        description: Quantity.
  - name: invhdr
    description: Sales ledger documents.
    owners: [finance]
    columns:
      - name: doc_dt
        description: Document date.
      - name: net_amt
        description: Amount before VAT.
  - name: scnevt
    columns:
      - name: scn_ts
        description: Time of the scan.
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
        description: Trip distance.
  - name: trpstp
    columns:
      - name: wait_min
        description: Waiting time.
  - name: vehmnt
    description: Vehicle maintenance.
  - name: vehmst
    description: Vehicle master.
    owners: [fleet]
    columns:
      - name: reg_no
        description: Registration plate. Unique.
  - name: wsjob
    columns:
      - name: vor_days
        description: Days off the road.
  - name: zonmst
    columns:
      - name: area_cls
        description: Area class.
terms:
  - name: Consignment
    definition: One or more pieces booked together, from one sender to one address.
