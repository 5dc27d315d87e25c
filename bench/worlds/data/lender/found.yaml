tables:
  - name: col_case
    description: Collection cases.
    owners: [collections]
    columns:
      - name: collector_id
        description: Collector who works the case. Never empty.
      - name: open_day
        description: Day the case was opened.
      - name: close_day
        description: Day the case was closed.
  - name: col_contact
    owners: [collections]
    columns:
      - name: medium_nm
        description: How we tried to reach the borrower. One of 'Call', 'Text', 'Email' or 'Letter'.
  - name: crd_auth
    description: Card purchase attempts, from the processor.
    owners: [card-services]
    columns:
      - name: auth_ts
        description: Time of the attempt.
      - name: resp_cd
        description: Response code.
      - name: auth_amt
        description: Amount in dollars.
  - name: crd_card
    description: Cards issued.
    owners: [card-services]
    columns:
      - name: card_typ
        description: Kind of card. One of 'Debit' or 'Credit'.
      - name: holder_ref
        description: Cardholder reference.
      - name: last4
        tags: [pii]
      - name: limit_amt
        description: Credit limit.
  - name: crd_dispute
    description: Disputed card purchases.
    columns:
      - name: auth_id
        description: The purchase in dispute. Always matches a row in crd_auth.
  - name: dep_account
    description: Deposit (share) accounts.
    owners: [deposit-operations]
    terms: [Share]
    columns:
      - name: open_via
        description: How the account was opened. One of 'lobby', 'phone' or 'web'.
      - name: stat_cd
        description: Account status.
      - name: cur_bal
        description: Current balance in dollars.
  - name: dep_month_end
    description: Month-end balance of each deposit account.
    owners: [finance]
  - name: dep_product
    owners: [deposit-operations]
    columns:
      - name: product_nm
        description: Name of the product. Unique.
      - name: apy_pct
        description: Annual percentage yield. Between 0 and 5.
  - name: dep_txn
    description: Deposit account activity.
    owners: [deposit-operations]
    columns:
      - name: post_dt
        description: Posting date.
      - name: tran_cd
        description: Transaction code.
      - name: txn_amt
        description: Amount in dollars.
  - name: ln_chargeoff
    description: Loans charged off.
  - name: ln_loan
    description: Loans funded.
    owners: [lending]
    terms: [Charge-off]
    columns:
      - name: branch_no
        description: Booking branch.
      - name: fund_dt
        description: Date the loan was funded.
      - name: orig_amt
        description: Amount funded, in dollars.
      - name: term_mo
        description: Term in months. Between 12 and 72.
      - name: note_rate
        description: Interest rate.
      - name: orig_score
        description: Borrower's credit score at origination.
      - name: prin_bal
        description: Principal balance.
      - name: app_no
        description: The application behind the loan. Unique.
  - name: ln_month_end
    description: Loans on the books at each month end.
    owners: [finance]
    columns:
      - name: days_late
        description: Days past due.
  - name: ln_payment
    description: Loan payments received.
    owners: [lending]
    columns:
      - name: loan_no
        description: Loan number.
      - name: int_amt
        description: Interest part of the payment.
  - name: ln_vehicle
    description: Vehicles pledged on auto loans.
    columns:
      - name: vin
        description: Vehicle identification number. Unique.
      - name: make
        description: Make of the vehicle.
  - name: los_application
    description: Loan applications, from the origination system.
    owners: [lending]
    columns:
      - name: req_amt
        description: Amount requested, in dollars.
      - name: result_cd
        description: Result of the application.
      - name: uw_data
        description: Underwriting output.
  - name: mbr_address
    description: Member addresses.
    columns:
      - name: street_txt
        tags: [pii]
      - name: county_nm
        description: County, such as 'Pima'.
      - name: housing_typ
        description: Whether the home is owned or rented. One of 'Own' or 'Rent'.
  - name: mbr_member
    description: Member master file.
    owners: [member-services]
    columns:
      - name: first_nm
        tags: [pii]
      - name: last_nm
        tags: [pii]
      - name: birth_dt
        description: Date of birth. Never empty.
        tags: [pii]
      - name: email_addr
        tags: [pii]
      - name: join_dt
        description: Date joined.
      - name: close_dt
        description: Date the relationship ended, if it has.
  - name: org_branch
    description: Branches.
    owners: [retail]
    columns:
      - name: branch_nm
        description: Name of the branch.
      - name: region_nm
        description: Region. One of 'Metro', 'North', 'Border' or 'Digital'.
  - name: org_staff
    description: Employees.
    owners: [human-resources]
    columns:
      - name: first_nm
        tags: [pii]
      - name: last_nm
        tags: [pii]
      - name: leave_dt
        description: Last day worked.
terms:
  - name: Share
    definition: The credit union's word for a deposit account.
  - name: Charge-off
    definition: A loan written off as uncollectible.
