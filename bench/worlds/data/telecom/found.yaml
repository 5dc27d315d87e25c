tables:
  - name: bil_adjustment
    description: Manual adjustments to accounts.
    owners: [billing-ops]
    columns:
      - name: adj_amt
        description: Amount of the adjustment, in dollars.
  - name: bil_invoice
    description: Invoices from the billing system. Amounts are in dollars with GST.
    owners: [billing-ops]
    terms: [Bill cycle]
    columns:
      - name: invoice_dt
        description: Date on the invoice.
      - name: acct_no
        description: The account billed. Always matches a row in crm_account.
  - name: bil_invoice_line
    owners: [billing-ops]
    columns:
      - name: charge_type
        description: One of 'plan', 'usage', 'roaming' or 'equipment'.
      - name: line_amt
        description: Amount of the line, in dollars.
  - name: bil_payment
    description: Payments received.
    owners: [billing-ops]
    columns:
      - name: paid_amt
        description: Amount paid, in dollars.
  - name: care_agent
    description: Contact centre staff.
    owners: [customer-care]
    columns:
      - name: agent_nm
        tags: [pii]
  - name: care_case
    description: Support cases.
    owners: [customer-care]
    columns:
      - name: contact_chan
        description: How the customer got in touch.
      - name: topic
        description: What the case is about. One of 'billing', 'coverage', 'speed', 'handset' or 'moving'.
      - name: open_ts
        description: When the case was raised, local time.
  - name: care_survey
    description: Surveys answered after a case.
    terms: [CSAT]
    columns:
      - name: case_id
        description: The case surveyed. Always matches a row in care_case.
      - name: csat_score
        description: Satisfaction score. Between 1 and 5.
  - name: crm_account
    description: Accounts from the CRM.
    owners: [customer-data]
    columns:
      - name: acct_nm
        tags: [pii]
      - name: email_addr
        description: Billing email address. Never empty.
        tags: [pii]
      - name: segment
        description: Market segment. One of 'consumer', 'business' or 'farm'.
      - name: open_dt
        description: When the account was opened.
  - name: crm_device
    description: Handsets sold.
    columns:
      - name: imei
        description: Serial number of the handset. Unique.
      - name: sale_price
        description: Price paid, in dollars.
  - name: crm_order
    description: Orders for new services.
    owners: [sales-ops]
    columns:
      - name: svc_id
        description: The service ordered. Unique.
      - name: order_doc
        description: Order details from the sales portal.
  - name: crm_service
    description: Mobile and broadband services.
    owners: [customer-data]
    terms: [Broadband]
    columns:
      - name: product_line
        description: One of 'Mobile', 'Fibre' or 'Fixed Wireless'.
      - name: msisdn
        description: Mobile number.
        tags: [pii]
      - name: svc_stat
        description: Status of the service.
      - name: start_dt
        description: Day of connection.
      - name: contract_end_dt
        description: End of the contract.
      - name: end_dt
        description: Day of disconnection.
  - name: crm_service_plan
    columns:
      - name: plan_cd
        description: Code of the plan.
  - name: fld_job
    description: Technician appointments.
    owners: [field-ops]
    columns:
      - name: job_type
        description: One of 'install' or 'repair'.
      - name: result_cd
        description: Result of the appointment.
  - name: med_data_daily
    description: Data usage by service and day.
    owners: [mediation]
    columns:
      - name: dl_vol
        description: Volume downloaded.
      - name: ul_vol
        description: Volume uploaded.
  - name: med_voice_cdr
    description: Outgoing voice records from the mobile switch.
    owners: [mediation]
    columns:
      - name: a_number
        tags: [pii]
      - name: dest_class
        description: Kind of number called. One of 'mobile', 'landline', 'international' or 'premium'.
      - name: start_tm
        description: Start time.
      - name: rated_amt
        description: Rated charge.
  - name: net_fault
    description: Faults at network sites.
    owners: [network-ops]
    columns:
      - name: down_ts
        description: When service was lost, local time.
      - name: restore_ts
        description: When service came back, local time.
      - name: severity
        description: Severity given by the alarm system.
  - name: net_site
    description: Radio sites.
    owners: [network-ops]
    columns:
      - name: site_nm
        description: Name of the site. Unique.
      - name: backhaul
        description: Link to the core network. One of 'fibre' or 'microwave'.
  - name: ref_plan
    description: Plans on sale.
    owners: [product]
    columns:
      - name: plan_nm
        description: Name of the plan.
      - name: monthly_fee
        description: List price in dollars a month. Between 19 and 118.
terms:
  - name: Broadband
    definition: The Fibre and Fixed Wireless product lines.
  - name: Bill cycle
    definition: The group of accounts that are billed on the same day of the month.
  - name: CSAT
    definition: The average csat_score of the surveys answered.
