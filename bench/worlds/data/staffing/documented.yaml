tables:
  - name: crm_activity
    description: Sales and service contact with clients.
    terms: [Trading year]
    columns:
      - name: activity_type
        description: One of 'Call', 'Email', 'Site visit' or 'Service review'.
  - name: crm_application
    description: Applications for vacancies.
    owners: [front-office]
    columns:
      - name: stage
        description:
          "Pipeline stage. stage is the furthest point that an application reached: 10 applied, 20 screened by us, 30 CV sent to the
          client, 40 client interview, 50 offer made, 60 offer accepted. An application has been through every lower stage, so those that got
          as far as an interview are stage >= 40."
  - name: crm_candidate
    description: Candidate records from the CRM.
    owners: [front-office]
    columns:
      - name: forename
        tags: [pii]
      - name: surname
        tags: [pii]
      - name: email
        description: Personal email address. Never empty.
        tags: [pii]
      - name: ni_number
        description: National Insurance number. The same number can be on more than one record.
        tags: [pii]
      - name: source
        description:
          Where the record came from. Rows with source 'Talentmine' are CVs bought in bulk from a data broker. Those people never registered
          with us and are left out of every figure on candidates.
      - name: created_date
        description: Day the candidate was added.
      - name: profile
        description:
          "Extra details. A candidate's forklift licence is at $.tickets.flt in the JSON of profile: 'Y' means a valid licence and
          'E' an expired one. The key is absent for those who never held one."
  - name: crm_client
    description: Companies that we supply.
    owners: [sales]
    columns:
      - name: client_name
        description: Trading name. Unique.
      - name: sector
        description:
          "Industry sector. The logistics sector is stored in three ways: 'Logistics', 'LOGISTICS' and 'Transport/Whse'. Report
          them as one. The other sectors have one spelling each: 'Manufacturing', 'Food Production', 'Retail', 'Public Sector' and 'Financial
          Services'."
      - name: branch_id
        description: Branch that looks after the client.
      - name: payment_days
        description: Agreed payment terms in days. Between 14 and 90.
      - name: external_ref
        description:
          fin_invoice.account is the letter A and then the client's external_ref padded to five digits, such as 'A00042'. Join on CAST(substr(fin_invoice.account,
          2) AS INTEGER) = crm_client.external_ref. The number is not the client_id.
  - name: crm_compliance_check
    description: Vetting of candidates.
    owners: [compliance]
    columns:
      - name: check_type
        description: Kind of check. One of 'Right to work', 'Reference', 'DBS' or 'Drug and alcohol'.
  - name: crm_contact
    owners: [sales]
    columns:
      - name: full_name
        tags: [pii]
      - name: email
        description: Work email address. NULL where none was given.
        tags: [pii]
  - name: crm_placement
    description: Candidates placed with clients.
    owners: [front-office]
    terms: [Temp, Trading year]
    columns:
      - name: deal_type
        description:
          Type of placement. deal_type is 'T' for a temp placement, 'C' for contingent permanent, 'R' for retained permanent and 'F'
          for a fixed-term hire on the client's payroll. Permanent (perm) business is 'C' and 'R' together; 'F' earns a fee too but is neither
          perm nor temp.
      - name: start_date
        description: Start date.
      - name: end_date
        description:
          End date. An end_date of 2049-12-31 marks an open-ended temp placement, with no finish agreed. It is not a real date. end_date
          is NULL only on permanent hires.
      - name: pay_rate
        description: Hourly pay in pounds.
      - name: charge_rate
        description: Hourly charge to the client in pounds.
      - name: fee
        description: One-off fee in pounds.
      - name: outcome
        description:
          "A placement with outcome 'NS' is a no-start: the candidate never turned up, although the row keeps its dates, rates and
          fee. Leave these out of every figure on placements, starts and fees. The outcomes 'OK' (running, or a permanent hire) and 'FIN'
          (finished) both count."
      - name: linked_id
        description:
          "Each extension of a temp placement is a further row in crm_placement with its own dates, and linked_id points to the row
          that it extends. An extension is not a new placement or a start: count those only where linked_id is NULL."
  - name: crm_vacancy
    description: Jobs that clients have asked us to fill.
    owners: [front-office]
    terms: [Trading year]
    columns:
      - name: received_date
        description: Day the vacancy was taken on.
      - name: pay_offered
        description:
          Advertised pay. pay_offered is in pounds a year where pay_basis is 1, a day where it is 2 and an hour where it is 3. For
          the annual equivalent, multiply a day rate by 230 and an hourly rate by 1950.
      - name: status
        description: One of 'Open', 'Filled', 'Lost' or 'Withdrawn'.
      - name: consultant_id
        description:
          A vacancy with a NULL consultant_id is handled by the National Accounts desk, which has no row in org_consultant or org_branch.
          It is not unassigned, and it keeps the branch_id of its client.
      - name: pay_basis
        description:
          pay_offered is in pounds a year where pay_basis is 1, a day where it is 2 and an hour where it is 3. For the annual equivalent,
          multiply a day rate by 230 and an hourly rate by 1950.
  - name: fin_budget
    description:
      Monthly figures by branch. fin_budget is the first draft of the branch budgets and has not been maintained since April 2024.
      The budget in force, for both sales (in pounds) and starts, is in fin_plan.
    owners: [finance]
  - name: fin_fx_rate
    description:
      Documents in ledger 'SL2' (clients in the Republic of Ireland) and their receipts are in euros; 'SL1' is in pounds. For pounds,
      divide an 'SL2' amount by fin_fx_rate.rate (euros to the pound) for the month of its document_date.
  - name: fin_invoice
    description: Sales ledger documents.
    owners: [finance]
    terms: [Trading year]
    columns:
      - name: account
        description:
          Customer account. fin_invoice.account is the letter A and then the client's external_ref padded to five digits, such as 'A00042'.
          Join on CAST(substr(fin_invoice.account, 2) AS INTEGER) = crm_client.external_ref. The number is not the client_id.
      - name: document_date
        description: Tax point date.
      - name: net_amount
        description:
          Amount before VAT. doc_type 1 is an invoice and doc_type 2 is a credit note. Both are stored with positive amounts, so sales
          are invoices minus credit notes, before VAT, each dated by its own document_date. Documents in ledger 'SL2' (clients in the Republic
          of Ireland) and their receipts are in euros; 'SL1' is in pounds. For pounds, divide an 'SL2' amount by fin_fx_rate.rate (euros to the
          pound) for the month of its document_date.
      - name: doc_type
        description:
          doc_type 1 is an invoice and doc_type 2 is a credit note. Both are stored with positive amounts, so sales are invoices minus
          credit notes, before VAT, each dated by its own document_date.
      - name: ledger
        description:
          Documents in ledger 'SL2' (clients in the Republic of Ireland) and their receipts are in euros; 'SL1' is in pounds. For pounds,
          divide an 'SL2' amount by fin_fx_rate.rate (euros to the pound) for the month of its document_date.
  - name: fin_plan
    description:
      fin_budget is the first draft of the branch budgets and has not been maintained since April 2024. The budget in force, for both
      sales (in pounds) and starts, is in fin_plan.
    terms: [Trading year]
  - name: fin_receipt
    description: Money received from clients.
    owners: [finance]
    terms: [Days to pay]
    columns:
      - name: document_no
        description: The invoice paid. Always matches a row in fin_invoice.
      - name: method
        description: One of 'Bank transfer', 'Direct debit' or 'Cheque'.
  - name: org_consultant
    description: Our own recruitment staff.
    owners: [hr]
    columns:
      - name: full_name
        tags: [pii]
      - name: work_email
        description: Unique.
        tags: [pii]
      - name: grade
        description: One of 'Trainee', 'Consultant', 'Senior' or 'Manager'.
      - name: leave_date
        description: Last working day. Empty while employed.
  - name: pay_payslip
    description:
      Payslips of temporary workers. The two payrolls number their runs separately, so run_no alone does not identify a run. Join on
      both pay_payslip.run_no = pay_run.run_no and pay_payslip.scheme = pay_run.company_no.
    owners: [payroll]
    terms: [Temp]
    columns:
      - name: gross_pay
        description:
          Pay before deductions. gross_pay is the worker's running total for the tax year to date and must not be summed or averaged.
          The gross pay of the payslip itself is in earnings. The other amounts on a payslip are for that payslip alone.
      - name: net_pay
        description: Take-home pay.
      - name: earnings
        description:
          gross_pay is the worker's running total for the tax year to date and must not be summed or averaged. The gross pay of the
          payslip itself is in earnings. The other amounts on a payslip are for that payslip alone.
  - name: pay_run
    description:
      Payroll runs. The two payrolls number their runs separately, so run_no alone does not identify a run. Join on both pay_payslip.run_no
      = pay_run.run_no and pay_payslip.scheme = pay_run.company_no.
    owners: [payroll]
    columns:
      - name: pay_date
        description: Day the money reached the workers.
  - name: tms_shift
    description: Gate clockings at industrial sites.
    columns:
      - name: clocked_in
        description:
          "When the worker badged in. clocked_in is in UTC, while rostered_start is UK local time (Europe/London). Convert clocked_in
          to local time before comparing the two or reading the time of day: during British Summer Time (30 March to 26 October in 2025) add one
          hour."
      - name: rostered_start
        description:
          "clocked_in is in UTC, while rostered_start is UK local time (Europe/London). Convert clocked_in to local time before comparing
          the two or reading the time of day: during British Summer Time (30 March to 26 October in 2025) add one hour."
  - name: tms_timesheet
    description:
      Timesheets from the time system. A corrected timesheet is sent again in full as a new row of tms_timesheet with its own lines,
      and the earlier ones stay. For each placement_id and week_ending only the row with the latest submitted_at counts, in any figure on timesheets,
      hours, pay, charges or margin.
    owners: [payroll]
    columns:
      - name: week_ending
        description: The Sunday that ends the week worked.
  - name: tms_timesheet_line
    description:
      A corrected timesheet is sent again in full as a new row of tms_timesheet with its own lines, and the earlier ones stay. For
      each placement_id and week_ending only the row with the latest submitted_at counts, in any figure on timesheets, hours, pay, charges or
      margin.
    owners: [payroll]
    terms: [Temp margin]
    columns:
      - name: hours
        description:
          "Time worked. Between 0 and 12. hours is written as hours and minutes, not as a decimal: 7.30 is seven and a half hours and
          7.45 is seven and three quarters. Convert each line with floor(hours) + (hours - floor(hours)) * 100 / 60 before adding or averaging."
      - name: pay_amount
        description: Pay to the worker in pounds.
      - name: charge_amount
        description: Charge to the client in pounds.
      - name: rate_code
        description:
          rate_code is 'R1' for basic time, 'R2' for night work, 'R3' for overtime at time and a half and 'R4' for overtime at double
          time. Overtime is 'R3' and 'R4' together; night work is not overtime.
terms:
  - name: Temp
    definition: A worker whom we pay through our own payroll and charge to a client by the hour.
  - name: Days to pay
    definition: The number of days from an invoice's date to the day its payment was received.
  - name: Temp margin
    definition:
      Temp margin is charge_amount less 1.27 times pay_amount on timesheet lines, dated by work_date. The 27% is the standard on-cost
      for holiday pay, employer's National Insurance and pension, and is stored nowhere.
  - name: Trading year
    definition:
      The trading year runs from 1 February to 31 January and is named for the year in which it starts. Trading year 2024 is 2024-02-01
      to 2025-01-31, and its first quarter is February to April 2024.
