- id: hosted-brand
  kind: default-filter
  targets:
    [crm_account.brand_cd, crm_account, crm_service, crm_service.acct_no, v_service_account, v_service_account.brand_cd]
  text:
    "Accounts with brand_cd 'KM' belong to Kooka Mobile, a reseller that we host. They and their services, which are all mobile, are not
    our customers: leave them out of every count of accounts, services or churn. Our own brands are 'BR' and 'ZP'. Kooka has no orders, bills,
    usage or cases here."
  mentions: [[KM, ZP]]
- id: service-status
  kind: codes
  targets: [crm_service.svc_stat, crm_service, v_service_account.svc_stat]
  text:
    svc_stat is 10 = waiting to be connected, 20 = active, 30 = barred for non-payment, 40 = paused at the customer's request or 90 = disconnected.
    Only 20 counts as active.
  mentions: ["20", active, "30", [barred, non-payment], "40", paused]
- id: churn
  kind: term
  targets: [crm_service, crm_service.disc_rsn_cd, crm_service.end_dt]
  term: Churn
  text:
    A service has churned, on its end_dt, when its disc_rsn_cd is 'PORT', 'CUST' or 'DEBT'. Disconnections for 'MIGR' (moved to another of
    our products), 'RELO' (moved house with us) and 'COOL' (cancelled while cooling off) are not churn.
  mentions: [[PORT, MIGR], [CUST, RELO], [DEBT, COOL]]
- id: no-contract-date
  kind: sentinel
  targets: [crm_service.contract_end_dt, crm_service]
  text:
    A contract_end_dt of 2099-12-31 means that the service is month-to-month and has never had a contract. It is not a real end date, so leave
    it out of anything about contracts.
  mentions: ["2099"]
- id: service-region
  kind: null-meaning
  targets: [crm_service.region_id, crm_service, crm_account.region_id]
  text:
    crm_service.region_id is filled only when a service is in another region than its account. NULL means the account's region, so a service's
    region is COALESCE(crm_service.region_id, crm_account.region_id).
  mentions: [["NULL", coalesce, empty], account]
- id: current-plan
  kind: current-row
  targets: [crm_service_plan, crm_service_plan.hist_seq, crm_service_plan.request_dt, crm_service_plan.plan_cd]
  text:
    A service's current plan is its crm_service_plan row with hist_seq = 0. Rows 1, 2 and so on are earlier plans, and -1 is a requested change
    that has not been provisioned, so the latest request_dt is not always the current plan.
  mentions: [hist_seq, ["0", zero]]
- id: port-in-donor
  kind: json
  targets: [crm_order.order_doc, crm_order]
  text:
    When a customer brings a mobile number from another carrier (a port-in), that carrier's name is at $.mnp.donor in the JSON of order_doc.
    Other orders have no mnp key.
  mentions: [mnp, donor]
- id: sales-month
  kind: calendar
  targets: [crm_order, crm_order.order_dt, crm_device, crm_device.sold_dt]
  term: Sales month
  text:
    A sales month runs from the 26th of the month before to the 25th, and is named for the month in which it ends. The March 2025 sales month
    is 2025-02-26 to 2025-03-25. It dates orders and handset sales.
  mentions: [["26", 26th], ["25", 25th]]
- id: proof-runs
  kind: default-filter
  targets: [bil_run.run_mode, bil_invoice, bil_invoice_line, bil_invoice.run_id, bil_run]
  text:
    Bill runs with run_mode 'P' are proofs, made the day before some live runs. Their invoices and lines stay in bil_invoice and bil_invoice_line
    but were never issued. For anything billed, join bil_run on run_id and keep run_mode = 'L' (live).
  mentions: [run_mode, ["'L'", "'P'", proof]]
- id: billed-amount
  kind: look-alike
  targets: [bil_invoice.invoice_amt, bil_invoice.cycle_amt, bil_invoice]
  text:
    The amount billed on an invoice is cycle_amt, the sum of its lines. invoice_amt is the amount to pay, which also has the unpaid balance
    brought forward from earlier invoices, so it is not used for billing totals or averages.
  mentions: [cycle_amt]
- id: adjustment-sign
  kind: sign
  targets: [bil_adjustment.adj_amt, bil_adjustment]
  text: A positive adj_amt is a credit to the customer, and a negative one is an extra charge to the customer.
  mentions: [[positive, "> 0", negative, < 0], [credit, charge]]
- id: cdr-number-join
  kind: join
  targets: [med_voice_cdr.a_number, crm_service.msisdn, med_voice_cdr, v_service_account.msisdn]
  text:
    med_voice_cdr.a_number is the calling number as an integer with country code 61 (61491370037), and crm_service.msisdn is text with a leading
    zero ('0491370037'). Join on msisdn = '0' || substr(CAST(a_number AS VARCHAR), 3). Numbers are never reused.
  mentions: [a_number, msisdn, ["61", substr, right]]
- id: cdr-time
  kind: time
  targets: [med_voice_cdr.start_tm, med_voice_cdr]
  text:
    "start_tm is Unix time in milliseconds, UTC. Days and hours are reported in Queensland time, which is UTC+10 all year: epoch_ms(start_tm)
    + INTERVAL 10 HOUR."
  mentions: [[millisecond, epoch_ms], ["10", Brisbane, AEST]]
- id: cdr-partials
  kind: grain
  targets: [med_voice_cdr, med_voice_cdr.call_ref, med_voice_cdr.duration_sec]
  text:
    The switch cuts a new med_voice_cdr row every 15 minutes, so a long call has several rows with the same call_ref. Count calls as distinct
    call_ref; a call's length and charge are the sums over its rows.
  mentions: [call_ref, [distinct, several, more than one, multiple, sum]]
- id: rated-unit
  kind: unit
  targets: [med_voice_cdr.rated_amt, med_voice_cdr]
  text: rated_amt is in hundredths of a cent. Divide by 10000 for dollars.
  mentions: [["10000", "10,000", hundredths of a cent]]
- id: volume-unit
  kind: unit
  targets:
    [
      med_data_daily_nx.dl_vol,
      med_data_daily_nx.ul_vol,
      med_data_daily.dl_vol,
      med_data_daily.ul_vol,
      med_data_daily_nx,
      med_data_daily,
    ]
  text: dl_vol and ul_vol are in kilobytes of 1024 bytes. A gigabyte is 1048576 of them (1024 * 1024).
  mentions: [[kilobyte, KiB, KB, "1048576", "1024"]]
- id: old-data-feed
  kind: deprecated
  targets: [med_data_daily, med_data_daily_nx]
  text:
    med_data_daily is the old mediation feed. It still loads, but drops files that arrive late and so undercounts. Use med_data_daily_nx for
    all data usage; it is complete for every date.
  mentions: [med_data_daily_nx]
- id: merged-cases
  kind: default-filter
  targets: [care_case.close_cd, care_case]
  text:
    Cases with close_cd 'MRG' are duplicates that were merged into another case. Leave them out of every figure on cases. All others count,
    including open cases, whose close_cd is NULL.
  mentions: [MRG]
- id: channel-spellings
  kind: spelling
  targets: [care_case.contact_chan, care_case]
  text:
    The help desk was replaced on 2025-08-11 and old cases were not recoded. Phone is stored as 'PHONE' before then and 'voice' since; chat
    is 'WEBCHAT' before and 'messaging' since. 'EMAIL' and 'STORE' did not change.
  mentions: [PHONE, voice, WEBCHAT, messaging]
- id: site-key
  kind: join
  targets: [net_fault.site_no, net_site.site_no, net_fault, net_site, net_fault.region_id, net_site.region_id]
  text:
    Site numbers start again from 1 in each region. A site is identified by region_id and site_no together, so join net_fault to net_site
    on both.
  mentions: [region_id, site_no]
- id: reportable-outage
  kind: term
  targets: [net_fault, net_fault.svcs_affected, net_fault.severity]
  term: Reportable outage
  text:
    A reportable outage is a fault that lasted 4 hours or more from down_ts to restore_ts and had svcs_affected of 250 or more. Its severity
    plays no part.
  mentions: [[4 hours, four hours, "240", 4 hour], "250"]
- id: job-results
  kind: codes
  targets: [fld_job.result_cd, fld_job]
  text: result_cd is 'R1' = done, 'R2' = temporary fix, 'X1' = customer not home, 'X2' = technician did not turn up or 'X3' = called off for weather.
  mentions: [X1, [not home, no access, nobody home], X2, technician]
- id: stale-imei-unique
  kind: stale
  targets: [crm_device.imei]
  text: Unique.
  truth: Returned handsets are refurbished and sold again, so some IMEIs are on two rows.
- id: stale-backhaul-kinds
  kind: stale
  targets: [net_site.backhaul]
  text: One of 'fibre' or 'microwave'.
  truth: "'satellite' has been a third kind since September 2024."
- id: stale-fee-range
  kind: stale
  targets: [ref_plan.monthly_fee]
  text: Between 19 and 118.
  truth: Fees run from 19 to 149; Fibre Gigabit costs 149.
- id: stale-survey-case
  kind: stale
  targets: [care_survey.case_id]
  text: Always matches a row in care_case.
  truth: Cases from before 2025 were purged, so 90 surveys from late 2024 match no case.
- id: holds-invoice-account
  kind: holds
  targets: [bil_invoice.acct_no]
  text: Always matches a row in crm_account.
- id: holds-charge-types
  kind: holds
  targets: [bil_invoice_line.charge_type]
  text: One of 'plan', 'usage', 'roaming' or 'equipment'.
- id: holds-csat-range
  kind: holds
  targets: [care_survey.csat_score]
  text: Between 1 and 5.
- id: holds-account-email
  kind: holds
  targets: [crm_account.email_addr]
  text: Never empty.
- id: holds-segments
  kind: holds
  targets: [crm_account.segment]
  text: One of 'consumer', 'business' or 'farm'.
- id: holds-order-service
  kind: holds
  targets: [crm_order.svc_id]
  text: Unique.
- id: holds-site-name
  kind: holds
  targets: [net_site.site_nm]
  text: Unique.
- id: holds-job-types
  kind: holds
  targets: [fld_job.job_type]
  text: One of 'install' or 'repair'.
