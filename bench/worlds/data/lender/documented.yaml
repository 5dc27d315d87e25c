tables:
  - name: col_case
    description: Collection cases.
    owners: [collections]
    columns:
      - name: collector_id
        description: Collector who works the case. NULL for cases in the shared queue, which began in June 2025.
      - name: open_day
        description:
          "Day the case was opened. col_case.open_day and close_day are integers of the form YYYYDDD, the year and the day of the year:
          2025032 is 2025-02-01. Read them with strptime(CAST(open_day AS VARCHAR), '%Y%j')."
      - name: close_day
        description:
          "Day the case was closed. col_case.open_day and close_day are integers of the form YYYYDDD, the year and the day of the year:
          2025032 is 2025-02-01. Read them with strptime(CAST(open_day AS VARCHAR), '%Y%j')."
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
        description:
          Time of the attempt. crd_auth.auth_ts is in UTC. The credit union reports days and hours in Arizona time (America/Phoenix),
          which is UTC minus 7 hours all year.
      - name: resp_cd
        description:
          Response code. A card purchase was approved when resp_cd is '00', '08' (approved with ID) or '10' (approved in part, and
          auth_amt is the part approved). Every other code is a decline.
      - name: auth_amt
        description: Amount in dollars.
  - name: crd_card
    description: Cards issued.
    owners: [card-services]
    columns:
      - name: card_typ
        description: Kind of card. One of 'Debit' or 'Credit'.
      - name: holder_ref
        description:
          Cardholder reference. crd_card.holder_ref is the member number padded to eight digits, followed by a two-digit card suffix.
          Join with CAST(left(holder_ref, 8) AS INTEGER) = mbr_member.member_no.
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
    terms: [Share, Core deposits]
    columns:
      - name: open_via
        description: How the account was opened. One of 'lobby', 'phone', 'web' or 'video'.
      - name: stat_cd
        description:
          Account status. dep_account.stat_cd is 'A' active, 'I' dormant, 'D' frozen (debits blocked), 'C' closed or 'E' escheated
          to the state. Open accounts are those with 'A', 'I' or 'D'. Escheated accounts are not open, although they have no close_dt.
      - name: cur_bal
        description: Current balance in dollars.
  - name: dep_month_end
    description: Month-end balance of each deposit account.
    owners: [finance]
    terms: [Core deposits]
  - name: dep_product
    owners: [deposit-operations]
    terms: [Core deposits]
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
        description:
          Transaction code. dep_txn.tran_cd is 10 = deposit or withdrawal, 20 = transfer, 71 = returned-item (NSF) fee, 72 = overdraft
          fee, 73 = out-of-network ATM fee or 74 = monthly service fee.
      - name: txn_amt
        description:
          "Amount in dollars. dep_txn.txn_amt is signed from the credit union's side of the ledger: money coming into an account is
          negative, and money going out of it, fees included, is positive."
      - name: post_typ
        description:
          Rows of dep_txn with post_typ 'M' are daytime memo posts, each repeated that night as a hard post with post_typ 'H'. Count
          and sum only the 'H' rows.
  - name: fin_credit_loss
    description:
      ln_chargeoff has not been loaded since August 2024. Use fin_credit_loss, which has one row for every loan ever charged off, with
      the date in loss_dt and the dollars in loss_amt.
  - name: ln_chargeoff
    description:
      Loans charged off. ln_chargeoff has not been loaded since August 2024. Use fin_credit_loss, which has one row for every loan
      ever charged off, with the date in loss_dt and the dollars in loss_amt.
  - name: ln_loan
    description: Loans funded.
    owners: [lending]
    terms: [Charge-off, Production month]
    columns:
      - name: branch_no
        description:
          Booking branch. A loan with no branch (ln_loan.branch_no is NULL) is an indirect loan, arranged by a car dealer. The branch
          is not missing, and online loans have their own branch, 90.
      - name: fund_dt
        description: Date the loan was funded.
      - name: orig_amt
        description: Amount funded, in dollars.
      - name: term_mo
        description: Term in months. Between 12 and 84.
      - name: note_rate
        description:
          "Interest rate. ln_loan.note_rate is the annual rate in thousandths of a percent: 6250 means 6.25%. Divide by 1000 for a
          percentage."
      - name: orig_score
        description:
          Borrower's credit score at origination. An orig_score of 9002 (no credit file) or 9003 (file too thin) means that the borrower
          had no score. Real scores run from 300 to 850. Leave the two codes out of averages and score bands.
      - name: prin_bal
        description:
          Principal balance. Loan balances and the size of the portfolio are reported from ldgr_bal, the part on our own books. prin_bal
          is all that the borrower owes, including shares sold to other lenders and loans already charged off.
      - name: app_no
        description: The application behind the loan. Unique.
      - name: ldgr_bal
        description:
          Loan balances and the size of the portfolio are reported from ldgr_bal, the part on our own books. prin_bal is all that the
          borrower owes, including shares sold to other lenders and loans already charged off.
  - name: ln_month_end
    description: Loans on the books at each month end.
    owners: [finance]
    terms: [Delinquent loan]
    columns:
      - name: days_late
        description: Days past due.
  - name: ln_payment
    description: Loan payments received.
    owners: [lending]
    columns:
      - name: loan_no
        description:
          Loan number. ln_payment.loan_no numbers the loans within one member and is not a loan_id. Join on both ln_payment.member_no
          = ln_loan.member_no and ln_payment.loan_no = ln_loan.note_seq.
      - name: int_amt
        description: Interest part of the payment.
  - name: ln_vehicle
    description: Vehicles pledged on auto loans.
    columns:
      - name: vin
        description: Vehicle identification number. A vehicle that is pledged again is on each of its loans.
      - name: make
        description:
          "Make of the vehicle. ln_vehicle.make holds the four-letter code from the title: 'TOYT' (Toyota), 'CHEV' (Chevrolet),
          'FORD', 'HOND' (Honda), 'NISS' (Nissan), 'HYUN' (Hyundai), 'SUBA' (Subaru) or 'VOLK' (Volkswagen)."
  - name: los_application
    description:
      Loan applications, from the origination system. los_application has one row per person on an application, and co-applicants'
      rows repeat its amount, result and underwriting data. One application is one app_no. Keep seq_no 1, the primary applicant, to count, sum
      or average applications.
    owners: [lending]
    terms: [Approval rate]
    columns:
      - name: req_amt
        description: Amount requested, in dollars.
      - name: result_cd
        description: Result of the application.
      - name: uw_data
        description:
          Underwriting output. An application's debt-to-income ratio, in percent, is at $.calc.dti_pf in the JSON of uw_data, and includes
          the payment on the loan applied for. The top-level key dti leaves that payment out and is never reported.
  - name: mbr_address
    description: Member addresses.
    columns:
      - name: street_txt
        tags: [pii]
      - name: county_nm
        description: County, such as 'Pima'.
      - name: housing_typ
        description: Whether the home is owned or rented. One of 'Own' or 'Rent'.
      - name: addr_seq
        description:
          A person's current address is the row of mbr_address with addr_seq 0. Each move pushes the earlier addresses up by one, so
          the highest addr_seq is the oldest.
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
      - name: rel_cd
        description:
          Only rows of mbr_member with rel_cd 'M' are members. Rows with 'N' are non-members kept on file as joint owners or beneficiaries
          of someone else's account. Leave them out of every figure on members.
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
  - name: rpt_loan_list
    columns:
      - name: branch_nm
        description:
          A loan with no branch (ln_loan.branch_no is NULL) is an indirect loan, arranged by a car dealer. The branch is not missing,
          and online loans have their own branch, 90.
terms:
  - name: Share
    definition: The credit union's word for a deposit account.
  - name: Charge-off
    definition: A loan written off as uncollectible.
  - name: Core deposits
    definition:
      Core deposits are the balances of accounts whose product_grp is 'Savings', 'Checking' or 'Club'. 'Money Market', 'Certificate'
      and 'Retirement' balances are not core.
  - name: Approval rate
    definition:
      The approval rate of loan applications is those with result_cd 'AP' (approved) or 'CO' (counteroffer), divided by those with 'AP',
      'CO' or 'DN' (denied). 'WD' (withdrawn) and 'IN' (incomplete) are in neither part.
  - name: Delinquent loan
    definition:
      A loan is delinquent at a month end when its days_late in ln_month_end is 60 or more. Loans that are 1 to 59 days late are not
      reported as delinquent.
  - name: Production month
    definition:
      Lending's production month runs from the 26th of the month before to the 25th of the month it is named for, by fund_dt. The March
      2025 production month is 2025-02-26 to 2025-03-25.
