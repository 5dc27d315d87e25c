tables:
  - name: BILL_HDR
    description: Bill headers.
    owners: [billing-operations]
    columns:
      - name: CA_NO
        description: Account billed. Always matches a row in CA_HDR.
      - name: BILL_DT
        description: Date the bill was issued.
      - name: BILL_AMT
        description: Bill amount in pounds.
      - name: PER_AMT
        description: Amount in pounds.
  - name: BILL_LN
    description: Bill line items.
    owners: [billing-operations]
    columns:
      - name: CHG_TYP
        description: Charge type. One of 'ELEC', 'GAS', 'STND' or 'VAT'.
      - name: LN_AMT
        description: Line amount in pounds.
  - name: BP_MSTR
    description: Business partner (customer) master.
    owners: [customer-operations]
    columns:
      - name: BP_NM
        description: Name. Never empty.
        tags: [pii]
      - name: BP_GRP
        description: Partner grouping.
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
        description: Account number. Unique.
      - name: PAY_MTH
        description: Payment method.
      - name: BILL_FRQ
        description: Billing frequency.
      - name: EBILL_IND
        description: Y for paperless billing, otherwise N.
  - name: DUN_HIST
    description: Dunning letters sent.
    owners: [credit-control]
    columns:
      - name: DUN_LVL
        description: Level of the letter. Between 1 and 3.
  - name: FIN_TXN
    description: Postings to customer accounts.
    owners: [finance]
    columns:
      - name: TXN_TYP
        description: Posting type. One of 'BILL', 'PYMT', 'FEE' or 'ADJ'.
      - name: PST_DT
        description: Posting date.
      - name: TXN_AMT
        description: Amount in pounds.
  - name: MTR_DEV
    description: Installed meters.
    owners: [metering]
    columns:
      - name: SER_NO
        description: Serial number. Unique.
      - name: MFR_NM
        description: Manufacturer.
      - name: SMRT_IND
        description: Y for a smart meter, otherwise N.
      - name: CERT_EXP_DT
        description: Date the certification expires.
  - name: MTR_RDG
    description: Meter readings.
    owners: [metering]
    columns:
      - name: RD_TYP
        description: Reading type.
      - name: CONS_QTY
        description: Consumption since the previous reading.
  - name: PAY_ARR
    description: Debt repayment arrangements.
    owners: [credit-control]
    columns:
      - name: WKLY_AMT
        description: Weekly instalment in pounds.
  - name: PREM
    description: Premises.
    columns:
      - name: ADDR_LN1
        tags: [pii]
      - name: TOWN
        description: Post town.
      - name: PSTCD
        description: Postcode. Never empty.
        tags: [pii]
  - name: PSR_REG
    description: Priority Services Register.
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
        description: Estimated annual consumption in kWh.
  - name: SVC_AGR
    description: Supply agreements.
    columns:
      - name: END_DT
        description: Last day of the agreement. Empty while it is live.
      - name: END_RSN
        description: End reason.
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
  - name: complaints
    description: Complaints logged by the resolutions team.
    owners: [resolutions]
    columns:
      - name: account_ref
        description: Reference quoted by the customer.
      - name: channel
        description: How it reached us. One of 'phone', 'email' or 'letter'.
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
    columns:
      - name: engineer_id
        description: Engineer assigned. Always matches a row in engineers.
      - name: job_type
        description: One of 'no_supply', 'meter_fault', 'safety_check', 'accuracy_test' or 'meter_move'.
      - name: status
        description: One of 'booked', 'completed' or 'cancelled'.
      - name: visit_report
        description: Form sent from the handheld.
  - name: smart_usage
    description: Hourly electricity use from the smart pilot.
    owners: [data-platform]
    columns:
      - name: hour_start
        description: Start of the hour.
terms:
  - name: Open account
    definition: A contract account that has no CLOSE_DT.
  - name: Dual fuel
    definition: A premise that has both an electricity and a gas supply point.
