tables:
  - name: BILL_HDR
    description:
      Bill headers. A bill is identified by CO_CD and BILL_NO together. Reversed bills (RV_IND = 'X') stay here, so always take them out
      before counting or adding up.
    owners: [billing-operations]
    terms: [Trading year]
    columns:
      - name: CA_NO
        description: Account billed. Always matches a row in CA_HDR.
      - name: BILL_DT
        description: Date the bill was issued.
      - name: BILL_AMT
        description:
          "The 'please pay' figure in pounds: this bill's charges plus arrears brought forward. Do not use it for how much we billed or how
          big a bill was; use PER_AMT."
      - name: PER_AMT
        description: This bill's own charges in pounds, with VAT. Use it for any amount billed or size of bill.
      - name: BILL_NO
        description: Bill number. Each company code runs its own sequence, so the same number can belong to two different bills.
      - name: CO_CD
        description: Company code, 10 or 20. BILL_LN calls it LDGR_ID.
      - name: RV_IND
        description: "'X' when we reversed the bill and issued a new one; an empty string (not NULL) on bills that stand. Report only on bills that stand."
  - name: BILL_LN
    description:
      Bill line items. Match to BILL_HDR on both BILL_LN.BILL_NO = BILL_HDR.BILL_NO and BILL_LN.LDGR_ID = BILL_HDR.CO_CD. Lines of
      reversed bills (see BILL_HDR.RV_IND) are still here and must be dropped.
    owners: [billing-operations]
    columns:
      - name: CHG_TYP
        description: Charge type. One of 'ELEC', 'GAS', 'STND' or 'VAT'. STND is the standing charge.
      - name: LN_AMT
        description: Line amount in pounds.
      - name: LDGR_ID
        description: The bill's company code (BILL_HDR.CO_CD).
  - name: BP_MSTR
    description: Business partner (customer) master. Any count of customers excludes BP_GRP 'Z9'.
    owners: [customer-operations]
    columns:
      - name: BP_NM
        description: Name. Never empty.
        tags: [pii]
      - name: BP_GRP
        description:
          "Partner grouping. 'Z1' and 'Z2' are real customers. 'Z9' is a dummy that we set up when we do not know who occupies a property: not
          a customer, though its accounts, bills and meters do count as accounts, bills and meters."
      - name: SEG_CD
        description: "Segment: DOM for domestic, SME for business."
      - name: EMAIL_ADDR
        tags: [pii]
      - name: MKT_OPT
        description: Y if opted in to marketing, otherwise N.
      - name: CRT_DT
        description: Date created.
  - name: CA_HDR
    description: Contract accounts.
    owners: [customer-operations]
    terms: [Open account]
    columns:
      - name: CA_NO
        description: Account number, as ten characters with leading zeros. Unique.
      - name: PAY_MTH
        description:
          "Payment method: 'E' direct debit, 'K' prepayment (pay as you go), 'O' standing order, 'D' on demand, when the bill arrives. Take
          care, D is not direct debit."
      - name: BILL_FRQ
        description:
          "Billing frequency: 'M' monthly, 'Q' quarterly, 'H' half-yearly. Left NULL, the system bills quarterly, so most quarterly accounts
          are NULL and not 'Q'."
      - name: EBILL_IND
        description: Y for paperless billing, otherwise N.
  - name: DUN_HIST
    description: Dunning letters sent.
    owners: [credit-control]
    columns:
      - name: DUN_LVL
        description: Level of the letter. Between 1 and 4.
  - name: FIN_TXN
    description: Postings to customer accounts.
    owners: [finance]
    columns:
      - name: TXN_TYP
        description: Posting type. One of 'BILL', 'PYMT', 'FEE' or 'ADJ'.
      - name: PST_DT
        description:
          Posting date in the vendor's CYYDDD form, (year - 1900) * 1000 + day of the year. So 125001 is 1 January 2025 and 126059 is 28
          February 2026.
      - name: TXN_AMT
        description:
          "Amount in pounds, with no sign. Always net the two sides of SH_IND: what a customer owes is S less H, and money received is H less
          S on PYMT rows."
      - name: SH_IND
        description:
          "'S' is a debit (the customer owes more) and 'H' a credit (owes less). Any type can be either: a bounced payment is PYMT with S, a
          waived fee is FEE with H."
  - name: MTR_DEV
    description: Installed meters.
    owners: [metering]
    columns:
      - name: SER_NO
        description: Serial number. A few are shared by two meters, so identify a meter by MTR_ID.
      - name: MFR_NM
        description: Manufacturer.
      - name: SMRT_IND
        description: Y for a smart meter, otherwise N.
      - name: CERT_EXP_DT
        description: Date the certification expires.
  - name: MTR_RDG
    description:
      Meter readings, one row per register. Day-and-night meters give two rows whenever they are read, so count readings as distinct
      MTR_ID and RD_DT. Add up all rows for consumption.
    owners: [metering]
    terms: [Trading year]
    columns:
      - name: RD_TYP
        description:
          "Where the reading came from: '01' our meter reader, '03' the customer, '05' remotely from a smart meter. The estimates are '02' (by
          the system) and '07' (by an agent)."
      - name: CONS_QTY
        description:
          "Consumption since the previous reading, as the meter measures it: kWh for electricity, cubic metres for gas (see SUP_PT.FUEL_CD).
          We multiply gas by 11.2 to get kWh."
      - name: TOU_CD
        description: Register. Every reading has 'R1'; day-and-night meters also have 'R2'.
  - name: PAY_ARR
    description:
      Debt repayment arrangements, with all their revisions. For what is in force on an account, keep the rows with ARR_ST = 'A' and then
      take the highest REV_NO.
    owners: [credit-control]
    columns:
      - name: WKLY_AMT
        description: Weekly instalment in pounds.
      - name: ARR_ST
        description: "'A' agreed, 'P' only proposed, 'R' refused. Until a new revision is agreed, the last agreed one carries on."
  - name: PREM
    description: Premises.
    columns:
      - name: ADDR_LN1
        tags: [pii]
      - name: TOWN
        description:
          Post town, in capitals and keyed by hand. For Great Sallow match 'GREAT SALLOW', 'GT SALLOW' and 'GT. SALLOW'. For Market Thrapley
          match 'MARKET THRAPLEY' and 'MKT THRAPLEY'. Little Sallow and Thrapley Fen are separate places.
      - name: PSTCD
        description: Postcode. Never empty.
        tags: [pii]
  - name: PSR_REG
    description: Do not use. The vendor's Priority Services Register, untouched since August 2024, when care_flags took over.
    owners: [customer-operations]
  - name: SUP_PT
    description: Supply points.
    owners: [metering]
    columns:
      - name: FUEL_CD
        description: E for electricity, G for gas.
      - name: MKT_REF
        description: Industry reference of the supply point. Unique.
      - name: EAC_KWH
        description:
          Estimated annual consumption in kWh. The system fills in 99999 until an estimate arrives; treat that as unknown in any sum, average
          or comparison.
  - name: SVC_AGR
    description: Supply agreements.
    terms: [Trading year, Competitive loss]
    columns:
      - name: END_DT
        description: Last day of the agreement. Empty while it is live.
      - name: END_RSN
        description:
          "Why it ended: '10' tariff change, '20' switched supplier, '21' erroneous transfer, '22' disconnection, '30' moved out, '41' left
          through a broker or collective switch."
  - name: TRF_HDR
    description: Tariffs.
    owners: [pricing]
    columns:
      - name: TRF_NM
        description: Tariff name.
      - name: TERM_MTHS
        description: Fixed term in months. Between 0 and 24.
      - name: EXIT_FEE
        description: Exit fee in pounds.
      - name: GRN_IND
        description: Y for a green tariff, otherwise N.
  - name: TRF_RATE
    owners: [pricing]
    columns:
      - name: RATE_YR
        description: Calendar year in which the prices apply.
      - name: UNIT_RT
        description: Unit rate in pence per kWh.
      - name: STD_CHG
        description: Standing charge in pence per day.
  - name: V_CA_OVW
    columns:
      - name: PAY_MTH
        description: "As CA_HDR.PAY_MTH: 'E' direct debit, 'K' prepayment, 'O' standing order, 'D' on demand."
      - name: BILL_FRQ
        description: "As CA_HDR.BILL_FRQ: both NULL and 'Q' are quarterly."
      - name: TOWN
        description: As PREM.TOWN, with its variants 'GT SALLOW', 'GT. SALLOW' and 'MKT THRAPLEY'.
  - name: care_flags
    description: The live Priority Services Register, which replaced PSR_REG. One row for each current need of a customer; needs that lapse are deleted.
    columns:
      - name: need
        description: One of 'medical_equipment', 'pension_age', 'young_children', 'sight_or_hearing' or 'limited_mobility'.
  - name: complaints
    description: Complaints logged by the resolutions team.
    owners: [resolutions]
    terms: [Trading year]
    columns:
      - name: account_ref
        description:
          "The account as printed on letters, such as 'WV410007-3': a prefix, six digits of account number, and a check digit. Join with
          CA_HDR.CA_NO = lpad(substr(account_ref, 3, 6), 10, '0')."
      - name: channel
        description: How it reached us. One of 'phone', 'email', 'letter' or 'app'.
      - name: resolved_on
        description: Empty until resolved.
  - name: contact_centre_calls
    description: Inbound calls.
  - name: engineers
    owners: [field-services]
    columns:
      - name: full_name
        tags: [pii]
  - name: field_jobs
    description: Jobs for field engineers.
    owners: [field-services]
    terms: [Standards breach]
    columns:
      - name: engineer_id
        description: Engineer assigned. Ids from 901 up are contractors, used since October 2025, and are not in engineers.
      - name: job_type
        description: One of 'no_supply', 'meter_fault', 'safety_check', 'accuracy_test' or 'meter_move'.
      - name: status
        description: One of 'booked', 'completed' or 'cancelled'.
      - name: visit_report
        description:
          Form sent from the handheld, as JSON. Meter tampering is recorded at $.checks.rp, short for revenue protection, as 'clear',
          'suspected' or 'confirmed'. A replaced seal ($.checks.seal) is routine and is not tampering.
  - name: job_board
    terms: [Standards breach]
  - name: smart_usage
    description: Hourly electricity use from the smart pilot.
    owners: [data-platform]
    columns:
      - name: hour_start
        description:
          Start of the hour in UTC. We report days and hours in UK local time, so add one hour to anything before 2025-10-26 01:00 UTC, when
          the clocks went back, and nothing afterwards.
      - name: consumption
        description: Electricity used in the hour, in watt-hours (1000 to the kWh).
terms:
  - name: Open account
    definition: A contract account that has no CLOSE_DT.
  - name: Dual fuel
    definition: A premise that has both an electricity and a gas supply point.
  - name: Trading year
    definition:
      "Our year opens on 1 October and closes on 30 September, and goes by the year in which it opens: trading year 2024 is 2024-10-01 to
      2025-09-30. Q1 is October to December."
  - name: Competitive loss
    definition:
      "A supply that went to a rival: a row of SVC_AGR with END_RSN '20' or '41', dated by END_DT. We count agreements, so a dual-fuel home
      that leaves is two losses."
  - name: Standards breach
    definition:
      "A completed field job that took longer than we guarantee, in calendar days from raised_on to completed_on: over 1 day for
      'no_supply', over 7 days for 'meter_fault'. No other job type has a guarantee."
