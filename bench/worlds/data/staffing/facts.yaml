- id: deal-types
  kind: codes
  targets: [crm_placement.deal_type, crm_placement, v_placement_summary.deal_type]
  text:
    deal_type is 'T' for a temp placement, 'C' for contingent permanent, 'R' for retained permanent and 'F' for a fixed-term hire on the client's
    payroll. Permanent (perm) business is 'C' and 'R' together; 'F' earns a fee too but is neither perm nor temp.
  mentions: [["'C'", contingent], ["'R'", retained], perm]
- id: no-starts
  kind: default-filter
  targets: [crm_placement.outcome, crm_placement, v_placement_summary.outcome, v_placement_summary]
  text:
    "A placement with outcome 'NS' is a no-start: the candidate never turned up, although the row keeps its dates, rates and fee. Leave
    these out of every figure on placements, starts and fees. The outcomes 'OK' (running, or a permanent hire) and 'FIN' (finished) both count."
  mentions: [NS]
- id: extensions
  kind: grain
  targets: [crm_placement.linked_id, crm_placement, v_placement_summary.linked_id, v_placement_summary]
  text:
    "Each extension of a temp placement is a further row in crm_placement with its own dates, and linked_id points to the row that it extends.
    An extension is not a new placement or a start: count those only where linked_id is NULL."
  mentions: [linked_id, [extension, extend, "NULL"]]
- id: open-ended
  kind: sentinel
  targets: [crm_placement.end_date, crm_placement, v_placement_summary.end_date]
  text:
    An end_date of 2049-12-31 marks an open-ended temp placement, with no finish agreed. It is not a real date. end_date is NULL only on permanent
    hires.
  mentions: ["2049"]
- id: resubmitted-timesheets
  kind: current-row
  targets:
    [
      tms_timesheet,
      tms_timesheet_line,
      tms_timesheet.submitted_at,
      tms_timesheet.week_ending,
      tms_timesheet_line.timesheet_id,
    ]
  text:
    A corrected timesheet is sent again in full as a new row of tms_timesheet with its own lines, and the earlier ones stay. For each placement_id
    and week_ending only the row with the latest submitted_at counts, in any figure on timesheets, hours, pay, charges or margin.
  mentions: [submitted_at, [latest, most recent, newest, last, max], week_ending]
- id: hours-and-minutes
  kind: time-encoding
  targets: [tms_timesheet_line.hours, tms_timesheet_line]
  text:
    "hours is written as hours and minutes, not as a decimal: 7.30 is seven and a half hours and 7.45 is seven and three quarters. Convert
    each line with floor(hours) + (hours - floor(hours)) * 100 / 60 before adding or averaging."
  mentions: [[minutes, "60", "0.6"]]
- id: rate-codes
  kind: codes
  targets: [tms_timesheet_line.rate_code, tms_timesheet_line]
  text:
    rate_code is 'R1' for basic time, 'R2' for night work, 'R3' for overtime at time and a half and 'R4' for overtime at double time. Overtime
    is 'R3' and 'R4' together; night work is not overtime.
  mentions: [R3, R4, overtime]
- id: temp-margin
  kind: term
  targets: [tms_timesheet_line, tms_timesheet_line.pay_amount, tms_timesheet_line.charge_amount]
  term: Temp margin
  text:
    Temp margin is charge_amount less 1.27 times pay_amount on timesheet lines, dated by work_date. The 27% is the standard on-cost for holiday
    pay, employer's National Insurance and pension, and is stored nowhere.
  mentions: [["1.27", 27%], charge_amount, pay_amount]
- id: clock-utc
  kind: time-zone
  targets: [tms_shift.clocked_in, tms_shift.rostered_start, tms_shift]
  text:
    "clocked_in is in UTC, while rostered_start is UK local time (Europe/London). Convert clocked_in to local time before comparing the two
    or reading the time of day: during British Summer Time (30 March to 26 October in 2025) add one hour."
  mentions: [[UTC, Europe/London, Summer Time, BST]]
- id: payslip-run-join
  kind: join
  targets: [pay_payslip, pay_run, pay_payslip.run_no, pay_payslip.scheme, pay_run.run_no, pay_run.company_no]
  text:
    The two payrolls number their runs separately, so run_no alone does not identify a run. Join on both pay_payslip.run_no = pay_run.run_no
    and pay_payslip.scheme = pay_run.company_no.
  mentions: [run_no, scheme, company_no]
- id: gross-to-date
  kind: look-alike
  targets: [pay_payslip.gross_pay, pay_payslip.earnings, pay_payslip]
  text:
    gross_pay is the worker's running total for the tax year to date and must not be summed or averaged. The gross pay of the payslip itself
    is in earnings. The other amounts on a payslip are for that payslip alone.
  mentions: [earnings]
- id: credit-notes
  kind: sign
  targets: [fin_invoice.doc_type, fin_invoice.net_amount, fin_invoice]
  text:
    doc_type 1 is an invoice and doc_type 2 is a credit note. Both are stored with positive amounts, so sales are invoices minus credit notes,
    before VAT, each dated by its own document_date.
  mentions: [doc_type, "2", [credit, subtract, minus, negative]]
- id: euro-ledger
  kind: unit
  targets: [fin_invoice.ledger, fin_invoice.net_amount, fin_fx_rate, fin_fx_rate.rate, fin_invoice]
  text:
    Documents in ledger 'SL2' (clients in the Republic of Ireland) and their receipts are in euros; 'SL1' is in pounds. For pounds, divide
    an 'SL2' amount by fin_fx_rate.rate (euros to the pound) for the month of its document_date.
  mentions: [SL2, [fin_fx_rate, euro, EUR]]
- id: account-join
  kind: join
  targets: [fin_invoice.account, crm_client.external_ref, fin_invoice, crm_client]
  text:
    fin_invoice.account is the letter A and then the client's external_ref padded to five digits, such as 'A00042'. Join on CAST(substr(fin_invoice.account,
    2) AS INTEGER) = crm_client.external_ref. The number is not the client_id.
  mentions: [account, external_ref]
- id: old-budget
  kind: deprecated
  targets: [fin_budget, fin_plan]
  text:
    fin_budget is the first draft of the branch budgets and has not been maintained since April 2024. The budget in force, for both sales
    (in pounds) and starts, is in fin_plan.
  mentions: [fin_plan]
- id: trading-year
  kind: calendar
  targets:
    [
      fin_invoice,
      fin_plan,
      crm_vacancy,
      crm_placement,
      crm_activity,
      fin_invoice.document_date,
      fin_plan.month_start,
      crm_vacancy.received_date,
      crm_placement.start_date,
      crm_activity.activity_date,
    ]
  term: Trading year
  text:
    The trading year runs from 1 February to 31 January and is named for the year in which it starts. Trading year 2024 is 2024-02-01 to 2025-01-31,
    and its first quarter is February to April 2024.
  mentions: [[February, 02-01]]
- id: bought-cvs
  kind: default-filter
  targets: [crm_candidate.source, crm_candidate]
  text:
    Rows with source 'Talentmine' are CVs bought in bulk from a data broker. Those people never registered with us and are left out of every
    figure on candidates.
  mentions: [Talentmine]
- id: forklift-ticket
  kind: json
  targets: [crm_candidate.profile, crm_candidate]
  text:
    "A candidate's forklift licence is at $.tickets.flt in the JSON of profile: 'Y' means a valid licence and 'E' an expired one. The
    key is absent for those who never held one."
  mentions: [tickets, flt]
- id: application-stages
  kind: codes
  targets: [crm_application.stage, crm_application]
  text:
    "stage is the furthest point that an application reached: 10 applied, 20 screened by us, 30 CV sent to the client, 40 client interview,
    50 offer made, 60 offer accepted. An application has been through every lower stage, so those that got as far as an interview are stage >=
    40."
  mentions: ["40", interview, "50", offer]
- id: national-desk
  kind: null-meaning
  targets: [crm_vacancy.consultant_id, crm_vacancy]
  text:
    A vacancy with a NULL consultant_id is handled by the National Accounts desk, which has no row in org_consultant or org_branch. It is
    not unassigned, and it keeps the branch_id of its client.
  mentions: [National Accounts, ["NULL", empty, no consultant]]
- id: pay-basis
  kind: unit
  targets: [crm_vacancy.pay_offered, crm_vacancy.pay_basis, crm_vacancy]
  text:
    pay_offered is in pounds a year where pay_basis is 1, a day where it is 2 and an hour where it is 3. For the annual equivalent, multiply
    a day rate by 230 and an hourly rate by 1950.
  mentions: [pay_basis, "230", ["1950", "1,950"]]
- id: logistics-spellings
  kind: spelling
  targets: [crm_client.sector, crm_client]
  text:
    "The logistics sector is stored in three ways: 'Logistics', 'LOGISTICS' and 'Transport/Whse'. Report them as one. The other sectors
    have one spelling each: 'Manufacturing', 'Food Production', 'Retail', 'Public Sector' and 'Financial Services'."
  mentions: [Transport/Whse, Logistics]
- id: stale-check-types
  kind: stale
  targets: [crm_compliance_check.check_type]
  text: One of 'Right to work', 'Reference' or 'DBS'.
  truth: "'Drug and alcohol' has been a fourth kind of check since March 2025."
- id: stale-ni-unique
  kind: stale
  targets: [crm_candidate.ni_number]
  text: Unique.
  truth: Some people have registered twice, so 34 numbers are each on two records.
- id: stale-contact-email
  kind: stale
  targets: [crm_contact.email]
  text: Never empty.
  truth: Some of the newer contacts have no email address, and hold NULL.
- id: stale-payment-days
  kind: stale
  targets: [crm_client.payment_days]
  text: Between 14 and 60.
  truth: Terms run from 14 to 90 days; six clients are on 90.
- id: holds-activity-types
  kind: holds
  targets: [crm_activity.activity_type]
  text: One of 'Call', 'Email', 'Site visit' or 'Service review'.
- id: holds-candidate-email
  kind: holds
  targets: [crm_candidate.email]
  text: Never empty.
- id: holds-client-name
  kind: holds
  targets: [crm_client.client_name]
  text: Unique.
- id: holds-vacancy-status
  kind: holds
  targets: [crm_vacancy.status]
  text: One of 'Open', 'Filled', 'Lost' or 'Withdrawn'.
- id: holds-receipt-invoice
  kind: holds
  targets: [fin_receipt.document_no]
  text: Always matches a row in fin_invoice.
- id: holds-consultant-email
  kind: holds
  targets: [org_consultant.work_email]
  text: Unique.
- id: holds-grades
  kind: holds
  targets: [org_consultant.grade]
  text: One of 'Trainee', 'Consultant', 'Senior' or 'Manager'.
- id: holds-hours-range
  kind: holds
  targets: [tms_timesheet_line.hours]
  text: Between 0 and 12.
