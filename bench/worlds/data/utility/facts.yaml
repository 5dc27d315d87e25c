- id: reading-types
  kind: codes
  targets: [MTR_RDG.RD_TYP, MTR_RDG]
  text:
    RD_TYP is '01' for a meter reader's visit, '02' for a system estimate, '03' for a reading given by the customer, '05' for a remote smart
    reading and '07' for an estimate keyed by an agent. Estimated readings are '02' and '07'.
  mentions: ["02", "07", estimate, "03", customer]
- id: payment-methods
  kind: codes
  targets: [CA_HDR.PAY_MTH, CA_HDR, V_CA_OVW.PAY_MTH]
  text: PAY_MTH is 'E' for direct debit, 'D' for paying on demand when the bill arrives, 'K' for prepayment and 'O' for standing order.
  mentions: [E, direct debit, K, [prepay, prepayment]]
- id: town-spellings
  kind: spelling
  targets: [PREM.TOWN, PREM, V_CA_OVW.TOWN]
  text:
    Towns are in upper case, and two have several spellings. Great Sallow is 'GREAT SALLOW', 'GT SALLOW' or 'GT. SALLOW'; Market Thrapley is
    'MARKET THRAPLEY' or 'MKT THRAPLEY'. 'LITTLE SALLOW' and 'THRAPLEY FEN' are other towns.
  mentions: [GT SALLOW, GT. SALLOW, MKT THRAPLEY]
- id: gas-volume
  kind: unit
  targets: [MTR_RDG.CONS_QTY, MTR_RDG]
  text: CONS_QTY is in kWh on electricity meters but in cubic metres on gas meters. The company converts gas at 11.2 kWh per cubic metre.
  mentions: ["11.2"]
- id: watt-hours
  kind: unit
  targets: [smart_usage.consumption, smart_usage]
  text: smart_usage.consumption is in watt-hours. Divide by 1000 for kWh.
  mentions: [[watt-hour, watt hour, "1000", "1,000"]]
- id: reversed-bills
  kind: default-filter
  targets: [BILL_HDR, BILL_HDR.RV_IND, BILL_LN]
  text:
    A bill with RV_IND 'X' was reversed and replaced by another. Leave it and its lines out of all bill counts and amounts. Bills that stand
    have an empty string.
  mentions: [RV_IND, [X, reversed, empty]]
- id: occupier-records
  kind: default-filter
  targets: [BP_MSTR, BP_MSTR.BP_GRP]
  text:
    Partners with BP_GRP 'Z9' are placeholders for unknown occupiers and are never counted as customers. Their accounts, bills and meters are
    real and stay in those figures.
  mentions: [Z9]
- id: arrangement-in-force
  kind: current-row
  targets: [PAY_ARR, PAY_ARR.REV_NO, PAY_ARR.ARR_ST, PAY_ARR.WKLY_AMT]
  text:
    PAY_ARR keeps every revision. The arrangement in force on an account is its highest REV_NO among rows with ARR_ST 'A' (agreed). Later rows
    that are 'P' (proposed) or 'R' (refused) do not replace it.
  mentions: [[REV_NO, ENT_DT], [highest, latest, max, most recent], [ARR_ST, agreed]]
- id: complaint-account
  kind: join
  targets: [complaints.account_ref, complaints, CA_HDR.CA_NO]
  text:
    complaints.account_ref is 'WV', the six-digit account number, a hyphen and a check digit. To reach CA_HDR.CA_NO, which is zero-padded to
    ten characters, take characters 3 to 8 and pad them, or cast both to integers.
  mentions: [account_ref, CA_NO, [pad, lpad, cast, zeros, integer]]
- id: bill-line-key
  kind: join
  targets: [BILL_LN, BILL_LN.BILL_NO, BILL_LN.LDGR_ID, BILL_HDR, BILL_HDR.BILL_NO, BILL_HDR.CO_CD]
  text: Each of the two company codes numbers its own bills, so BILL_NO repeats. Join BILL_LN to BILL_HDR on BILL_NO and on LDGR_ID = CO_CD.
  mentions: [BILL_NO, LDGR_ID, CO_CD]
- id: register-rows
  kind: grain
  targets: [MTR_RDG, MTR_RDG.TOU_CD, MTR_RDG.RDG_ID, MTR_RDG.MTR_ID]
  text:
    MTR_RDG has one row per register, so a day-and-night meter has two rows (TOU_CD 'R1' and 'R2') each time it is read. One reading is one
    MTR_ID and RD_DT; consumption adds up over the rows.
  mentions: [[register, TOU_CD, distinct], [RD_DT, R1, two rows]]
- id: priority-register-moved
  kind: deprecated
  targets: [PSR_REG, care_flags]
  text:
    PSR_REG was frozen at the end of August 2024. The Priority Services Register is now care_flags, with one row for each need that a customer
    has today.
  mentions: [care_flags]
- id: billed-amount
  kind: look-alike
  targets: [BILL_HDR.BILL_AMT, BILL_HDR.PER_AMT, BILL_HDR]
  text:
    What a bill charges, VAT included, is PER_AMT, and that is the column for amounts billed and bill sizes. BILL_AMT adds unpaid balances
    brought forward from earlier bills.
  mentions: [PER_AMT]
- id: no-annual-estimate
  kind: sentinel
  targets: [SUP_PT.EAC_KWH, SUP_PT]
  text: EAC_KWH of 99999 means that no estimate has been received. Leave those supply points out of totals, averages and thresholds on it.
  mentions: [["99999", "99,999"]]
- id: default-frequency
  kind: null-meaning
  targets: [CA_HDR.BILL_FRQ, CA_HDR, V_CA_OVW.BILL_FRQ]
  text: A NULL BILL_FRQ means that the account is billed quarterly, the system default, just like 'Q'. 'M' is monthly and 'H' half-yearly.
  mentions: [["NULL", empty, blank], quarterly]
- id: posting-side
  kind: sign
  targets: [FIN_TXN.TXN_AMT, FIN_TXN.SH_IND, FIN_TXN]
  text:
    TXN_AMT is always positive. SH_IND 'S' is a debit, which raises what the customer owes, and 'H' a credit, which lowers it. Every type has
    both sides (a bounced payment is a 'PYMT' with 'S'), so balances and totals must be netted.
  mentions: [SH_IND, S, H]
- id: posting-date-format
  kind: time
  targets: [FIN_TXN.PST_DT, FIN_TXN]
  text: "PST_DT is an integer of the form CYYDDD: years since 1900, times 1000, plus the day of the year. 125032 is 1 February 2025."
  mentions: [[CYYDDD, "1900", Julian, day of the year, day of year]]
- id: pilot-clock
  kind: time
  targets: [smart_usage.hour_start, smart_usage]
  text:
    hour_start is in UTC, while days and times of day are always reported in UK local time, which is one hour ahead until 2025-10-26 01:00 UTC
    and the same after that.
  mentions: [[UTC, GMT], [local, London, BST, one hour, 1 hour]]
- id: trading-year
  kind: calendar
  targets:
    [BILL_HDR, BILL_HDR.BILL_DT, MTR_RDG, MTR_RDG.RD_DT, SVC_AGR, SVC_AGR.END_DT, complaints, complaints.received_on]
  term: Trading year
  text:
    The trading year runs from 1 October to 30 September and takes the number of the year in which it starts. Trading year 2024 is 2024-10-01
    to 2025-09-30, and its first quarter is October to December 2024.
  mentions: [[October, 10-01], [September, 09-30, starts]]
- id: tamper-key
  kind: json
  targets: [field_jobs.visit_report, field_jobs]
  text:
    "The engineer's finding on meter tampering is at $.checks.rp (revenue protection) in visit_report: 'clear', 'suspected' or 'confirmed'. The
    seal check beside it says nothing about tampering."
  mentions: [checks, rp]
- id: competitive-loss
  kind: term
  targets: [SVC_AGR, SVC_AGR.END_RSN]
  term: Competitive loss
  text:
    A competitive loss is a supply agreement that ended with END_RSN '20' (switched supplier) or '41' (left through a broker or collective
    switch), counted per agreement and dated by END_DT. '10' (tariff change), '21' (erroneous transfer), '22' (disconnection) and '30' (moved
    out) are not losses.
  mentions: [END_RSN, "20", "41"]
- id: standards-breach
  kind: term
  targets: [field_jobs, field_jobs.job_type, field_jobs.completed_on, field_jobs.raised_on, job_board]
  term: Standards breach
  text:
    A standards breach is a completed 'no_supply' job finished more than 1 calendar day after raised_on, or a completed 'meter_fault' job
    finished more than 7 calendar days after it. Other job types cannot breach.
  mentions: [no_supply, meter_fault, ["7", seven]]
- id: stale-complaint-channels
  kind: stale
  targets: [complaints.channel]
  text: One of 'phone', 'email' or 'letter'.
  truth: "'app' has been a fourth channel since June 2025."
- id: stale-serial-unique
  kind: stale
  targets: [MTR_DEV.SER_NO]
  text: Unique.
  truth: Some serial numbers are on two meters.
- id: stale-dunning-levels
  kind: stale
  targets: [DUN_HIST.DUN_LVL]
  text: Between 1 and 3.
  truth: A level 4 letter was added in May 2025.
- id: stale-job-engineer
  kind: stale
  targets: [field_jobs.engineer_id]
  text: Always matches a row in engineers.
  truth: Since October 2025 some jobs go to contractors, with ids 901 to 903, who are not in engineers.
- id: holds-bill-account
  kind: holds
  targets: [BILL_HDR.CA_NO]
  text: Always matches a row in CA_HDR.
- id: holds-charge-types
  kind: holds
  targets: [BILL_LN.CHG_TYP]
  text: One of 'ELEC', 'GAS', 'STND' or 'VAT'.
- id: holds-partner-name
  kind: holds
  targets: [BP_MSTR.BP_NM]
  text: Never empty.
- id: holds-account-number
  kind: holds
  targets: [CA_HDR.CA_NO]
  text: Unique.
- id: holds-postcode
  kind: holds
  targets: [PREM.PSTCD]
  text: Never empty.
- id: holds-market-reference
  kind: holds
  targets: [SUP_PT.MKT_REF]
  text: Unique.
- id: holds-tariff-term
  kind: holds
  targets: [TRF_HDR.TERM_MTHS]
  text: Between 0 and 24.
- id: holds-job-status
  kind: holds
  targets: [field_jobs.status]
  text: One of 'booked', 'completed' or 'cancelled'.
