tables:
  - name: ar_txn
    description: Receipts, refunds and write-offs posted against claims.
    owners:
      - revenue-office
    terms:
      - Financial year
    columns:
      - name: txn_type
        description: One of RECEIPT, REFUND or WRITE_OFF.
      - name: amount
        description: Amount in dollars.
  - name: bed_hx
    description:
      Bed register. bed_hx keeps every status that a bed has had, and the current one is the row with the highest line for
      that bed_id. Do not go by the latest eff_dt, since corrections are back-dated.
  - name: claim
    description:
      Claims to payers. claim has one row for each submission, and a resubmitted claim repeats its claim_no with a higher seq
      and its full amounts. Count claims by claim_no, and take status and amounts only from the row with the highest seq.
    owners:
      - revenue-office
    terms:
      - Financial year
    columns:
      - name: acct_no
        description:
          A claim joins to its encounter in pat_enc on both site_id and acct_no. Each hospital numbers its own accounts, so acct_no
          alone also matches other hospitals' encounters.
      - name: payer_id
        description: The payer. Never empty.
      - name: svc_dt
        description: Date of service.
      - name: claim_status
        description: Status.
      - name: billed_amt
        description: "List price in dollars, not what was billed: use sched_amt."
      - name: sched_amt
        description:
          What we bill a payer is sched_amt, the contracted price in dollars. Despite its name, billed_amt is the list price,
          which is never sent to anyone and is not reported as billing.
  - name: drug
    description: The formulary.
    columns:
      - name: drug_name
        description: Name and strength. Unique.
      - name: pack_size
        description: Units in a pack, between 1 and 500.
      - name: alt_ref
        description: The dispensing system's number, which rx_txn.drug_no refers to.
  - name: ed_visit
    description: Emergency department visits.
    terms:
      - ED
      - Bounce-back
      - Financial year
    columns:
      - name: arr_mode
        description: One of Walk-in, Ambulance or Police.
      - name: wait_min
        description:
          Wait to be seen. In wait_min, 999 means that the patient left before being seen and -1 that the patient was seen but
          the time was not captured. Neither is a wait, so leave both out of any waiting-time figure.
      - name: triage_doc
        description:
          Triage form. The triage category (1 most urgent, to 5) is the key nac in triage_doc, assigned by the nurse. The key
          cat is only the check-in software's suggestion and is never reported.
  - name: enc_dx
    description: Coded diagnoses of discharged ward stays.
    columns:
      - name: dx_cd
        description: Diagnosis code. Every value is in dx_ref.dx_cd.
      - name: dx_role_c
        description:
          enc_dx holds up to four diagnoses for an encounter, and the principal diagnosis (what the stay was for) is the one
          row with dx_role_c = 3. Roles 1, 2 and 5 are secondary, and line is only the order of typing.
  - name: facility
    description: The group's hospitals.
    columns:
      - name: site_name
        description:
          'Hospital name. Staff use names that are not stored: "the Base" is St Orrin Hospital (SOH), "the Annexe" is Kelderry
          District Hospital (KDH) and "the Hill" is Port Ansley Hospital (PAH).'
  - name: or_log
    description: The theatre log, one row per scheduled case. Use it for all theatre reporting, never theatre_case.
    columns:
      - name: sched_dttm
        description: Scheduled start, in local time.
      - name: in_room_dttm
        description:
          Patient into theatre. or_log.in_room_dttm and out_room_dttm are in UTC, while sched_dttm, case_dt and every other time
          in the warehouse are local. Add 10 hours for local time; there is no daylight saving.
      - name: out_room_dttm
        description: Patient out of theatre, in UTC. Add 10 hours for local time.
      - name: asa_score
        description: Anaesthetic risk score, between 1 and 4.
  - name: pat_enc
    description: Patient encounters.
    owners:
      - health-information
    terms:
      - Financial year
    columns:
      - name: acct_no
        description: "Account number. Unique only within a hospital: join to claim on site_id and acct_no together."
      - name: enc_class_c
        description:
          Encounter class. enc_class_c is 101 outpatient, 102 acute inpatient, 104 emergency, 105 observation, 107 day case and
          109 subacute inpatient. An inpatient stay is 102 or 109; observation does not count as inpatient even when it runs overnight.
      - name: attend_staff_id
        description: The attending doctor. Empty for about a third of outpatient encounters since October 2024.
      - name: adm_dttm
        description: When the encounter began.
      - name: disch_dttm
        description: When the encounter ended.
      - name: disch_disp_c
        description:
          Discharge disposition. disch_disp_c is 10 home, 16 self-discharged against advice, 23 transferred to another hospital,
          27 to residential aged care, 31 died and 44 died under palliative care; deaths are 31 and 44 together. It is empty for outpatient
          and emergency encounters and until discharge.
  - name: patient
    description: Patient master index. Leave out training records (rec_type_c = 3).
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
      - name: rec_type_c
        description:
          Patient rows with rec_type_c = 3 are dummy records made in clerk training; they have no encounters and are left out
          of every patient count. 1 (front desk), 2 (referral) and 6 (online) are real patients.
  - name: payer
    columns:
      - name: payer_type
        description: One of GOVT, FUND, WORKCOMP, MOTOR or OVERSEAS.
  - name: rx_txn
    description: Pharmacy transactions.
    owners:
      - pharmacy
    columns:
      - name: drug_no
        description:
          rx_txn.drug_no is the dispensing system's number and joins to drug.alt_ref. It also matches values of drug.drug_id,
          but that gives the wrong drug.
      - name: txn_type_c
        description:
          Rows with txn_type_c = 2 are returns to pharmacy, stored with positive qty and cost_amt, and must be subtracted from
          usage and spend. 1 (issue to a patient) and 4 (issue to ward stock) are added.
      - name: qty
        description: Quantity in units.
      - name: cost_amt
        description: "Cost. rx_txn.cost_amt is the cost of the whole line in tenths of a cent: divide by 1000 for dollars."
  - name: shift
    description: Roster data. Leave out withdrawn shifts (rec_stat_c = 2).
    owners:
      - people-and-culture
    columns:
      - name: shift_type
        description: One of AM, PM or NIGHT.
      - name: rostered_min
        description: Rostered minutes.
      - name: worked_min
        description:
          worked_min is filled in only when a shift ran over or under; NULL means that it was worked exactly as rostered. Time
          worked is COALESCE(worked_min, rostered_min).
      - name: rec_stat_c
        description:
          Shifts with rec_stat_c = 2 were withdrawn from the roster and never worked, whatever minutes they show; leave them
          out of every count and total. 1 (as published) and 4 (swapped in) are live.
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
        description: "Work email address. Not unique: staff with the same initial and surname have the same value."
        tags:
          - pii
      - name: mobile
        tags:
          - pii
  - name: staff_hx
    description: Employment history, one row per period.
    terms:
      - FTE
      - Core workforce
    columns:
      - name: eff_to
        description: Last day of the period; NULL on the current row. People who have left have no open row.
      - name: emp_type_c
        description: 1 permanent, 2 casual, 3 agency, 4 fixed-term.
      - name: fte
        description: Full-time equivalent.
  - name: theatre_case
    description:
      "Theatre cases. theatre_case is the old booking feed: it still loads, but misses about a fifth of cases and many cancellations,
      and its times are estimates. Use or_log for all theatre reporting."
    columns:
      - name: op_date
        description: Date of the operation.
  - name: ward
    columns:
      - name: cost_ctr
        description: Cost centre.
  - name: ward_census
    description: Ward census figures. Three rows a ward a day; report from snap_c = 2.
    owners:
      - patient-flow
    columns:
      - name: snap_c
        description:
          "Each ward is counted three times a day: snap_c 1 at 08:00, 3 at 14:00 and 2 at midnight, closing census_dt. Bed-days
          and occupancy are reported from the midnight count (snap_c = 2) alone."
      - name: occ_beds
        description: Occupied beds.
terms:
  - name: FTE
    definition: "Full-time equivalent: a person's contracted hours as a share of full-time hours."
  - name: ED
    definition: Emergency department.
  - name: Bounce-back
    definition:
      A bounce-back is an ED visit whose arrive_dttm is within 96 hours after the depart_dttm of the same patient's previous
      ED visit (the patient is pat_enc.pat_id), at any of our hospitals and however that visit ended. It is counted on the date and at
      the hospital of the return visit.
  - name: Financial year
    definition:
      Also written FY, or fiscal year. The financial year runs from 1 September to 31 August and is named for the year in which
      it ends, so FY25 is 2024-09-01 to 2025-08-31. Its quarters start in September, December, March and June.
  - name: Core workforce
    definition:
      The core workforce is the staff whose open staff_hx row (eff_to IS NULL) has emp_type_c 1 (permanent) or 4 (fixed-term)
      and fte of at least 0.6. Casual (2) and agency (3) staff are never core.
documents:
  - title: Reporting calendar
    text:
      The financial year runs from 1 September to 31 August and is named for the year in which it ends, so FY25 is 2024-09-01 to 2025-08-31.
      Its quarters start in September, December, March and June. A year given without FY is a calendar year.
    tables:
      - ar_txn
      - claim
      - pat_enc
      - ed_visit
