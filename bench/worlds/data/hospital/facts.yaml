- id: enc-class
  kind: codes
  targets:
    - pat_enc.enc_class_c
    - pat_enc
  text:
    enc_class_c is 101 outpatient, 102 acute inpatient, 104 emergency, 105 observation, 107 day case and 109 subacute inpatient.
    An inpatient stay is 102 or 109; observation does not count as inpatient even when it runs overnight.
  mentions:
    - "102"
    - "109"
    - "107"
- id: disch-disp
  kind: codes
  targets:
    - pat_enc.disch_disp_c
    - pat_enc
  text:
    disch_disp_c is 10 home, 16 self-discharged against advice, 23 transferred to another hospital, 27 to residential aged care,
    31 died and 44 died under palliative care; deaths are 31 and 44 together. It is empty for outpatient and emergency encounters and
    until discharge.
  mentions:
    - "16"
    - "27"
    - "31"
    - "44"
- id: ed-wait
  kind: sentinel
  targets:
    - ed_visit.wait_min
    - ed_visit
  text:
    In wait_min, 999 means that the patient left before being seen and -1 that the patient was seen but the time was not captured.
    Neither is a wait, so leave both out of any waiting-time figure.
  mentions:
    - "999"
    - "-1"
- id: bounce-back
  kind: term
  targets:
    - ed_visit
    - ed_visit.arrive_dttm
    - pat_enc
  term: Bounce-back
  text:
    A bounce-back is an ED visit whose arrive_dttm is within 96 hours after the depart_dttm of the same patient's previous ED visit
    (the patient is pat_enc.pat_id), at any of our hospitals and however that visit ended. It is counted on the date and at the hospital
    of the return visit.
  mentions:
    - - "96"
      - 4 days
      - four days
- id: training-patients
  kind: default-filter
  targets:
    - patient.rec_type_c
    - patient
  text:
    Patient rows with rec_type_c = 3 are dummy records made in clerk training; they have no encounters and are left out of every
    patient count. 1 (front desk), 2 (referral) and 6 (online) are real patients.
  mentions:
    - rec_type_c
    - "3"
- id: site-names
  kind: spelling
  targets:
    - facility.site_name
    - facility
    - facility.site_cd
    - v_ward_dir.site_name
  text:
    'Staff use names that are not stored: "the Base" is St Orrin Hospital (SOH), "the Annexe" is Kelderry District Hospital (KDH)
    and "the Hill" is Port Ansley Hospital (PAH).'
  mentions:
    - Base
    - - Orrin
      - SOH
    - Annexe
    - - Kelderry
      - KDH
- id: principal-dx
  kind: grain
  targets:
    - enc_dx.dx_role_c
    - enc_dx
    - enc_dx.line
  text:
    enc_dx holds up to four diagnoses for an encounter, and the principal diagnosis (what the stay was for) is the one row with
    dx_role_c = 3. Roles 1, 2 and 5 are secondary, and line is only the order of typing.
  mentions:
    - dx_role_c
    - "3"
- id: bed-current
  kind: current-row
  targets:
    - bed_hx
    - bed_hx.line
    - bed_hx.eff_dt
    - bed_hx.bed_status
  text:
    bed_hx keeps every status that a bed has had, and the current one is the row with the highest line for that bed_id. Do not go
    by the latest eff_dt, since corrections are back-dated.
  mentions:
    - line
    - - highest
      - max
      - greatest
      - largest
      - last
      - latest
- id: census-midnight
  kind: current-row
  targets:
    - ward_census.snap_c
    - ward_census
    - ward_census.occ_beds
    - ward_census.staffed_beds
  text:
    "Each ward is counted three times a day: snap_c 1 at 08:00, 3 at 14:00 and 2 at midnight, closing census_dt. Bed-days and occupancy
    are reported from the midnight count (snap_c = 2) alone."
  mentions:
    - snap_c
    - "2"
- id: theatre-source
  kind: deprecated
  targets:
    - theatre_case
    - or_log
  text:
    "theatre_case is the old booking feed: it still loads, but misses about a fifth of cases and many cancellations, and its times
    are estimates. Use or_log for all theatre reporting."
  mentions:
    - or_log
- id: theatre-utc
  kind: time
  targets:
    - or_log.in_room_dttm
    - or_log.out_room_dttm
    - or_log
    - or_log.sched_dttm
  text:
    or_log.in_room_dttm and out_room_dttm are in UTC, while sched_dttm, case_dt and every other time in the warehouse are local.
    Add 10 hours for local time; there is no daylight saving.
  mentions:
    - UTC
    - - "10"
      - ten
- id: rx-cost-unit
  kind: unit
  targets:
    - rx_txn.cost_amt
    - rx_txn
  text: "rx_txn.cost_amt is the cost of the whole line in tenths of a cent: divide by 1000 for dollars."
  mentions:
    - - "1000"
      - 1,000
      - tenths of a cent
      - tenth of a cent
      - thousandths
- id: rx-returns
  kind: sign
  targets:
    - rx_txn.txn_type_c
    - rx_txn
    - rx_txn.qty
    - rx_txn.cost_amt
  text:
    Rows with txn_type_c = 2 are returns to pharmacy, stored with positive qty and cost_amt, and must be subtracted from usage and
    spend. 1 (issue to a patient) and 4 (issue to ward stock) are added.
  mentions:
    - txn_type_c
    - "2"
    - - subtract
      - negat
      - minus
      - deduct
- id: drug-join
  kind: join
  targets:
    - rx_txn.drug_no
    - drug.alt_ref
    - rx_txn
    - drug
    - drug.drug_id
  text:
    rx_txn.drug_no is the dispensing system's number and joins to drug.alt_ref. It also matches values of drug.drug_id, but that
    gives the wrong drug.
  mentions:
    - drug_no
    - alt_ref
- id: claim-resubmission
  kind: grain
  targets:
    - claim
    - claim.seq
    - claim.claim_no
  text:
    claim has one row for each submission, and a resubmitted claim repeats its claim_no with a higher seq and its full amounts.
    Count claims by claim_no, and take status and amounts only from the row with the highest seq.
  mentions:
    - claim_no
    - seq
- id: claim-billed
  kind: look-alike
  targets:
    - claim.sched_amt
    - claim.billed_amt
    - claim
  text:
    What we bill a payer is sched_amt, the contracted price in dollars. Despite its name, billed_amt is the list price, which is
    never sent to anyone and is not reported as billing.
  mentions:
    - sched_amt
- id: claim-encounter-join
  kind: join
  targets:
    - claim.acct_no
    - pat_enc.acct_no
    - claim
    - claim.site_id
    - pat_enc
  text:
    A claim joins to its encounter in pat_enc on both site_id and acct_no. Each hospital numbers its own accounts, so acct_no alone
    also matches other hospitals' encounters.
  mentions:
    - site_id
    - acct_no
- id: fiscal-year
  kind: calendar
  targets:
    - ar_txn.post_dt
    - ar_txn
    - claim.svc_dt
    - claim
    - pat_enc.adm_dttm
    - pat_enc
    - ed_visit.arrive_dttm
    - ed_visit
    - v_ar_monthly
  term: Financial year
  text:
    The financial year runs from 1 September to 31 August and is named for the year in which it ends, so FY25 is 2024-09-01 to 2025-08-31.
    Its quarters start in September, December, March and June.
  mentions:
    - - September
      - Sep
      - 09-01
- id: shift-withdrawn
  kind: default-filter
  targets:
    - shift.rec_stat_c
    - shift
  text:
    Shifts with rec_stat_c = 2 were withdrawn from the roster and never worked, whatever minutes they show; leave them out of every
    count and total. 1 (as published) and 4 (swapped in) are live.
  mentions:
    - rec_stat_c
    - "2"
- id: shift-worked-null
  kind: null-meaning
  targets:
    - shift.worked_min
    - shift
    - shift.rostered_min
  text:
    worked_min is filled in only when a shift ran over or under; NULL means that it was worked exactly as rostered. Time worked
    is COALESCE(worked_min, rostered_min).
  mentions:
    - worked_min
    - - rostered_min
      - rostered
- id: triage-category
  kind: json
  targets:
    - ed_visit.triage_doc
    - ed_visit
  text:
    The triage category (1 most urgent, to 5) is the key nac in triage_doc, assigned by the nurse. The key cat is only the check-in
    software's suggestion and is never reported.
  mentions:
    - nac
- id: core-workforce
  kind: term
  targets:
    - staff_hx
    - staff_hx.emp_type_c
    - staff_hx.fte
    - staff
  term: Core workforce
  text:
    The core workforce is the staff whose open staff_hx row (eff_to IS NULL) has emp_type_c 1 (permanent) or 4 (fixed-term) and
    fte of at least 0.6. Casual (2) and agency (3) staff are never core.
  mentions:
    - emp_type_c
    - "1"
    - "4"
    - "0.6"
- id: stale-payer-type
  kind: stale
  targets:
    - payer.payer_type
  text: One of GOVT, FUND, WORKCOMP or MOTOR.
  truth: One of GOVT, FUND, WORKCOMP, MOTOR or OVERSEAS.
- id: stale-staff-email
  kind: stale
  targets:
    - staff.email
  text: Work email address. Unique.
  truth: "Work email address. Not unique: staff with the same initial and surname have the same value."
- id: stale-attending
  kind: stale
  targets:
    - pat_enc.attend_staff_id
  text: The attending doctor. Never empty.
  truth: The attending doctor. Empty for about a third of outpatient encounters since October 2024.
- id: stale-pack-size
  kind: stale
  targets:
    - drug.pack_size
  text: Units in a pack, between 1 and 100.
  truth: Units in a pack, between 1 and 500.
- id: holds-mrn
  kind: holds
  targets:
    - patient.mrn
  text: Medical record number. Unique.
- id: holds-shift-type
  kind: holds
  targets:
    - shift.shift_type
  text: One of AM, PM or NIGHT.
- id: holds-asa
  kind: holds
  targets:
    - or_log.asa_score
  text: Anaesthetic risk score, between 1 and 4.
- id: holds-claim-payer
  kind: holds
  targets:
    - claim.payer_id
  text: The payer. Never empty.
- id: holds-ar-type
  kind: holds
  targets:
    - ar_txn.txn_type
  text: One of RECEIPT, REFUND or WRITE_OFF.
- id: holds-dx-code
  kind: holds
  targets:
    - enc_dx.dx_cd
  text: Diagnosis code. Every value is in dx_ref.dx_cd.
- id: holds-arr-mode
  kind: holds
  targets:
    - ed_visit.arr_mode
  text: One of Walk-in, Ambulance or Police.
- id: holds-drug-name
  kind: holds
  targets:
    - drug.drug_name
  text: Name and strength. Unique.
