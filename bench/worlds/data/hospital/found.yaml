tables:
  - name: ar_txn
    owners:
      - revenue-office
    columns:
      - name: txn_type
        description: One of RECEIPT, REFUND or WRITE_OFF.
      - name: amount
        description: Amount in dollars.
  - name: bed_hx
    description: Bed register.
  - name: claim
    description: Claims to payers.
    owners:
      - revenue-office
    columns:
      - name: payer_id
        description: The payer. Never empty.
      - name: svc_dt
        description: Date of service.
      - name: claim_status
        description: Status.
  - name: drug
    columns:
      - name: drug_name
        description: Name and strength. Unique.
      - name: pack_size
        description: Units in a pack, between 1 and 100.
  - name: ed_visit
    description: Emergency department visits.
    terms:
      - ED
    columns:
      - name: arr_mode
        description: One of Walk-in, Ambulance or Police.
      - name: wait_min
        description: Wait to be seen.
      - name: triage_doc
        description: Triage form.
  - name: enc_dx
    columns:
      - name: dx_cd
        description: Diagnosis code. Every value is in dx_ref.dx_cd.
  - name: facility
    description: The group's hospitals.
    columns:
      - name: site_name
        description: Hospital name.
  - name: or_log
    columns:
      - name: in_room_dttm
        description: Patient into theatre.
      - name: asa_score
        description: Anaesthetic risk score, between 1 and 4.
  - name: pat_enc
    description: Patient encounters.
    owners:
      - health-information
    columns:
      - name: acct_no
        description: Account number.
      - name: enc_class_c
        description: Encounter class.
      - name: attend_staff_id
        description: The attending doctor. Never empty.
      - name: adm_dttm
        description: When the encounter began.
      - name: disch_dttm
        description: When the encounter ended.
      - name: disch_disp_c
        description: Discharge disposition.
  - name: patient
    description: Patient master index.
    owners:
      - health-information
    columns:
      - name: mrn
        description: Medical record number. Unique.
        tags:
          - pii
      - name: first_name
        tags:
          - pii
      - name: last_name
        tags:
          - pii
      - name: birth_yr
        description: Year of birth.
        tags:
          - pii
      - name: phone
        tags:
          - pii
      - name: town
        description: Home town.
        tags:
          - pii
      - name: reg_dt
        description: Date of registration.
  - name: payer
    columns:
      - name: payer_type
        description: One of GOVT, FUND, WORKCOMP or MOTOR.
  - name: rx_txn
    description: Pharmacy transactions.
    owners:
      - pharmacy
    columns:
      - name: qty
        description: Quantity in units.
      - name: cost_amt
        description: Cost.
  - name: shift
    description: Roster data.
    owners:
      - people-and-culture
    columns:
      - name: shift_type
        description: One of AM, PM or NIGHT.
      - name: rostered_min
        description: Rostered minutes.
  - name: staff
    description: Staff list from HR.
    owners:
      - people-and-culture
    columns:
      - name: first_name
        tags:
          - pii
      - name: last_name
        tags:
          - pii
      - name: email
        description: Work email address. Unique.
        tags:
          - pii
      - name: mobile
        tags:
          - pii
  - name: staff_hx
    terms:
      - FTE
    columns:
      - name: fte
        description: Full-time equivalent.
  - name: theatre_case
    description: Theatre cases.
    columns:
      - name: op_date
        description: Date of the operation.
  - name: ward
    columns:
      - name: cost_ctr
        description: Cost centre.
  - name: ward_census
    description: Ward census figures.
    owners:
      - patient-flow
    columns:
      - name: occ_beds
        description: Occupied beds.
terms:
  - name: FTE
    definition: "Full-time equivalent: a person's contracted hours as a share of full-time hours."
  - name: ED
    definition: Emergency department.
