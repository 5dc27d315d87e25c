tables:
  - name: crm_activity
    description: Sales and service contact with clients.
    columns:
      - name: activity_type
        description: One of 'Call', 'Email', 'Site visit' or 'Service review'.
  - name: crm_application
    description: Applications for vacancies.
    owners: [front-office]
    columns:
      - name: stage
        description: Pipeline stage.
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
        description: National Insurance number. Unique.
        tags: [pii]
      - name: source
        description: Where the record came from.
      - name: created_date
        description: Day the candidate was added.
      - name: profile
        description: Extra details.
  - name: crm_client
    description: Companies that we supply.
    owners: [sales]
    columns:
      - name: client_name
        description: Trading name. Unique.
      - name: sector
        description: Industry sector.
      - name: branch_id
        description: Branch that looks after the client.
      - name: payment_days
        description: Agreed payment terms in days. Between 14 and 60.
  - name: crm_compliance_check
    description: Vetting of candidates.
    owners: [compliance]
    columns:
      - name: check_type
        description: Kind of check. One of 'Right to work', 'Reference' or 'DBS'.
  - name: crm_contact
    owners: [sales]
    columns:
      - name: full_name
        tags: [pii]
      - name: email
        description: Work email address. Never empty.
        tags: [pii]
  - name: crm_placement
    description: Candidates placed with clients.
    owners: [front-office]
    terms: [Temp]
    columns:
      - name: deal_type
        description: Type of placement.
      - name: start_date
        description: Start date.
      - name: end_date
        description: End date.
      - name: pay_rate
        description: Hourly pay in pounds.
      - name: charge_rate
        description: Hourly charge to the client in pounds.
      - name: fee
        description: One-off fee in pounds.
  - name: crm_vacancy
    description: Jobs that clients have asked us to fill.
    owners: [front-office]
    columns:
      - name: received_date
        description: Day the vacancy was taken on.
      - name: pay_offered
        description: Advertised pay.
      - name: status
        description: One of 'Open', 'Filled', 'Lost' or 'Withdrawn'.
  - name: fin_budget
    description: Monthly figures by branch.
    owners: [finance]
  - name: fin_invoice
    description: Sales ledger documents.
    owners: [finance]
    columns:
      - name: account
        description: Customer account.
      - name: document_date
        description: Tax point date.
      - name: net_amount
        description: Amount before VAT.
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
    description: Payslips of temporary workers.
    owners: [payroll]
    terms: [Temp]
    columns:
      - name: gross_pay
        description: Pay before deductions.
      - name: net_pay
        description: Take-home pay.
  - name: pay_run
    description: Payroll runs.
    owners: [payroll]
    columns:
      - name: pay_date
        description: Day the money reached the workers.
  - name: tms_shift
    description: Gate clockings at industrial sites.
    columns:
      - name: clocked_in
        description: When the worker badged in.
  - name: tms_timesheet
    description: Timesheets from the time system.
    owners: [payroll]
    columns:
      - name: week_ending
        description: The Sunday that ends the week worked.
  - name: tms_timesheet_line
    owners: [payroll]
    columns:
      - name: hours
        description: Time worked. Between 0 and 12.
      - name: pay_amount
        description: Pay to the worker in pounds.
      - name: charge_amount
        description: Charge to the client in pounds.
terms:
  - name: Temp
    definition: A worker whom we pay through our own payroll and charge to a client by the hour.
  - name: Days to pay
    definition: The number of days from an invoice's date to the day its payment was received.
