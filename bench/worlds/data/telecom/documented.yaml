tables:
  - name: bil_adjustment
    description: Manual adjustments to accounts.
    owners: [billing-ops]
    columns:
      - name: adj_amt
        description:
          Amount of the adjustment, in dollars. A positive adj_amt is a credit to the customer, and a negative one is an extra charge
          to the customer.
  - name: bil_invoice
    description:
      Invoices from the billing system. Amounts are in dollars with GST. Bill runs with run_mode 'P' are proofs, made the day before
      some live runs. Their invoices and lines stay in bil_invoice and bil_invoice_line but were never issued. For anything billed, join bil_run
      on run_id and keep run_mode = 'L' (live).
    owners: [billing-ops]
    terms: [Bill cycle]
    columns:
      - name: invoice_dt
        description: Date on the invoice.
      - name: acct_no
        description: The account billed. Always matches a row in crm_account.
      - name: invoice_amt
        description:
          The amount billed on an invoice is cycle_amt, the sum of its lines. invoice_amt is the amount to pay, which also has the
          unpaid balance brought forward from earlier invoices, so it is not used for billing totals or averages.
      - name: cycle_amt
        description:
          The amount billed on an invoice is cycle_amt, the sum of its lines. invoice_amt is the amount to pay, which also has the
          unpaid balance brought forward from earlier invoices, so it is not used for billing totals or averages.
  - name: bil_invoice_line
    description:
      Bill runs with run_mode 'P' are proofs, made the day before some live runs. Their invoices and lines stay in bil_invoice and
      bil_invoice_line but were never issued. For anything billed, join bil_run on run_id and keep run_mode = 'L' (live).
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
  - name: bil_run
    columns:
      - name: run_mode
        description:
          Bill runs with run_mode 'P' are proofs, made the day before some live runs. Their invoices and lines stay in bil_invoice
          and bil_invoice_line but were never issued. For anything billed, join bil_run on run_id and keep run_mode = 'L' (live).
  - name: care_agent
    description: Contact centre staff.
    owners: [customer-care]
    columns:
      - name: agent_nm
        tags: [pii]
  - name: care_case
    description:
      Support cases. Cases with close_cd 'MRG' are duplicates that were merged into another case. Leave them out of every figure on
      cases. All others count, including open cases, whose close_cd is NULL.
    owners: [customer-care]
    columns:
      - name: contact_chan
        description:
          How the customer got in touch. The help desk was replaced on 2025-08-11 and old cases were not recoded. Phone is stored as
          'PHONE' before then and 'voice' since; chat is 'WEBCHAT' before and 'messaging' since. 'EMAIL' and 'STORE' did not change.
      - name: topic
        description: What the case is about. One of 'billing', 'coverage', 'speed', 'handset' or 'moving'.
      - name: open_ts
        description: When the case was raised, local time.
      - name: close_cd
        description:
          Cases with close_cd 'MRG' are duplicates that were merged into another case. Leave them out of every figure on cases. All
          others count, including open cases, whose close_cd is NULL.
  - name: care_survey
    description: Surveys answered after a case.
    terms: [CSAT]
    columns:
      - name: case_id
        description: The case surveyed. Surveys from 2024 match no row in care_case, because those cases were purged.
      - name: csat_score
        description: Satisfaction score. Between 1 and 5.
  - name: crm_account
    description:
      "Accounts from the CRM. Accounts with brand_cd 'KM' belong to Kooka Mobile, a reseller that we host. They and their services,
      which are all mobile, are not our customers: leave them out of every count of accounts, services or churn. Our own brands are 'BR' and
      'ZP'. Kooka has no orders, bills, usage or cases here."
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
      - name: brand_cd
        description:
          "Accounts with brand_cd 'KM' belong to Kooka Mobile, a reseller that we host. They and their services, which are all mobile,
          are not our customers: leave them out of every count of accounts, services or churn. Our own brands are 'BR' and 'ZP'. Kooka has
          no orders, bills, usage or cases here."
  - name: crm_device
    description: Handsets sold.
    terms: [Sales month]
    columns:
      - name: imei
        description: Serial number of the handset. A refurbished handset that is sold again has the same IMEI on two rows.
      - name: sale_price
        description: Price paid, in dollars.
  - name: crm_order
    description: Orders for new services.
    owners: [sales-ops]
    terms: [Sales month]
    columns:
      - name: svc_id
        description: The service ordered. Unique.
      - name: order_doc
        description:
          Order details from the sales portal. When a customer brings a mobile number from another carrier (a port-in), that carrier's
          name is at $.mnp.donor in the JSON of order_doc. Other orders have no mnp key.
  - name: crm_service
    description:
      "Mobile and broadband services. Accounts with brand_cd 'KM' belong to Kooka Mobile, a reseller that we host. They and their
      services, which are all mobile, are not our customers: leave them out of every count of accounts, services or churn. Our own brands are
      'BR' and 'ZP'. Kooka has no orders, bills, usage or cases here."
    owners: [customer-data]
    terms: [Broadband, Churn]
    columns:
      - name: product_line
        description: One of 'Mobile', 'Fibre' or 'Fixed Wireless'.
      - name: msisdn
        description:
          Mobile number. med_voice_cdr.a_number is the calling number as an integer with country code 61 (61491370037), and crm_service.msisdn
          is text with a leading zero ('0491370037'). Join on msisdn = '0' || substr(CAST(a_number AS VARCHAR), 3). Numbers are never reused.
        tags: [pii]
      - name: svc_stat
        description:
          Status of the service. svc_stat is 10 = waiting to be connected, 20 = active, 30 = barred for non-payment, 40 = paused at
          the customer's request or 90 = disconnected. Only 20 counts as active.
      - name: start_dt
        description: Day of connection.
      - name: contract_end_dt
        description:
          End of the contract. A contract_end_dt of 2099-12-31 means that the service is month-to-month and has never had a contract.
          It is not a real end date, so leave it out of anything about contracts.
      - name: end_dt
        description: Day of disconnection.
      - name: region_id
        description:
          crm_service.region_id is filled only when a service is in another region than its account. NULL means the account's region,
          so a service's region is COALESCE(crm_service.region_id, crm_account.region_id).
  - name: crm_service_plan
    description:
      A service's current plan is its crm_service_plan row with hist_seq = 0. Rows 1, 2 and so on are earlier plans, and -1 is a requested
      change that has not been provisioned, so the latest request_dt is not always the current plan.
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
        description:
          Result of the appointment. result_cd is 'R1' = done, 'R2' = temporary fix, 'X1' = customer not home, 'X2' = technician did
          not turn up or 'X3' = called off for weather.
  - name: med_data_daily
    description:
      Data usage by service and day. med_data_daily is the old mediation feed. It still loads, but drops files that arrive late and
      so undercounts. Use med_data_daily_nx for all data usage; it is complete for every date.
    owners: [mediation]
    columns:
      - name: dl_vol
        description: Volume downloaded. dl_vol and ul_vol are in kilobytes of 1024 bytes. A gigabyte is 1048576 of them (1024 * 1024).
      - name: ul_vol
        description: Volume uploaded. dl_vol and ul_vol are in kilobytes of 1024 bytes. A gigabyte is 1048576 of them (1024 * 1024).
  - name: med_data_daily_nx
    description:
      med_data_daily is the old mediation feed. It still loads, but drops files that arrive late and so undercounts. Use med_data_daily_nx
      for all data usage; it is complete for every date.
    columns:
      - name: dl_vol
        description: dl_vol and ul_vol are in kilobytes of 1024 bytes. A gigabyte is 1048576 of them (1024 * 1024).
      - name: ul_vol
        description: dl_vol and ul_vol are in kilobytes of 1024 bytes. A gigabyte is 1048576 of them (1024 * 1024).
  - name: med_voice_cdr
    description:
      Outgoing voice records from the mobile switch. The switch cuts a new med_voice_cdr row every 15 minutes, so a long call has several
      rows with the same call_ref. Count calls as distinct call_ref; a call's length and charge are the sums over its rows.
    owners: [mediation]
    columns:
      - name: a_number
        tags: [pii]
        description:
          med_voice_cdr.a_number is the calling number as an integer with country code 61 (61491370037), and crm_service.msisdn is
          text with a leading zero ('0491370037'). Join on msisdn = '0' || substr(CAST(a_number AS VARCHAR), 3). Numbers are never reused.
      - name: dest_class
        description: Kind of number called. One of 'mobile', 'landline', 'international' or 'premium'.
      - name: start_tm
        description:
          "Start time. start_tm is Unix time in milliseconds, UTC. Days and hours are reported in Queensland time, which is UTC+10
          all year: epoch_ms(start_tm) + INTERVAL 10 HOUR."
      - name: rated_amt
        description: Rated charge. rated_amt is in hundredths of a cent. Divide by 10000 for dollars.
  - name: net_fault
    description: Faults at network sites.
    owners: [network-ops]
    terms: [Reportable outage]
    columns:
      - name: down_ts
        description: When service was lost, local time.
      - name: restore_ts
        description: When service came back, local time.
      - name: severity
        description: Severity given by the alarm system.
      - name: site_no
        description:
          Site numbers start again from 1 in each region. A site is identified by region_id and site_no together, so join net_fault
          to net_site on both.
  - name: net_site
    description: Radio sites.
    owners: [network-ops]
    columns:
      - name: site_nm
        description: Name of the site. Unique.
      - name: backhaul
        description: Link to the core network. One of 'fibre', 'microwave' or 'satellite'.
      - name: site_no
        description:
          Site numbers start again from 1 in each region. A site is identified by region_id and site_no together, so join net_fault
          to net_site on both.
  - name: ref_plan
    description: Plans on sale.
    owners: [product]
    columns:
      - name: plan_nm
        description: Name of the plan.
      - name: monthly_fee
        description: List price in dollars a month. Between 19 and 149.
terms:
  - name: Broadband
    definition: The Fibre and Fixed Wireless product lines.
  - name: Bill cycle
    definition: The group of accounts that are billed on the same day of the month.
  - name: CSAT
    definition: The average csat_score of the surveys answered.
  - name: Churn
    definition:
      A service has churned, on its end_dt, when its disc_rsn_cd is 'PORT', 'CUST' or 'DEBT'. Disconnections for 'MIGR' (moved to another
      of our products), 'RELO' (moved house with us) and 'COOL' (cancelled while cooling off) are not churn.
  - name: Sales month
    definition:
      A sales month runs from the 26th of the month before to the 25th, and is named for the month in which it ends. The March 2025
      sales month is 2025-02-26 to 2025-03-25. It dates orders and handset sales.
  - name: Reportable outage
    definition:
      A reportable outage is a fault that lasted 4 hours or more from down_ts to restore_ts and had svcs_affected of 250 or more. Its
      severity plays no part.
