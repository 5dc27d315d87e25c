- id: non-members
  kind: default-filter
  targets: [mbr_member.rel_cd, mbr_member]
  text:
    Only rows of mbr_member with rel_cd 'M' are members. Rows with 'N' are non-members kept on file as joint owners or beneficiaries of someone
    else's account. Leave them out of every figure on members.
  mentions: [rel_cd, ["'M'", "'N'"]]
- id: current-address
  kind: current-row
  targets: [mbr_address.addr_seq, mbr_address, mbr_address.member_no]
  text:
    A person's current address is the row of mbr_address with addr_seq 0. Each move pushes the earlier addresses up by one, so the highest
    addr_seq is the oldest.
  mentions: [addr_seq, ["0", zero, lowest]]
- id: account-status
  kind: codes
  targets: [dep_account.stat_cd, dep_account, dep_account.close_dt]
  text:
    dep_account.stat_cd is 'A' active, 'I' dormant, 'D' frozen (debits blocked), 'C' closed or 'E' escheated to the state. Open accounts are
    those with 'A', 'I' or 'D'. Escheated accounts are not open, although they have no close_dt.
  mentions: ["'I'", "'D'", [dormant, open]]
- id: core-deposits
  kind: term
  targets: [dep_product, dep_account, dep_month_end, dep_product.product_grp, rpt_deposit_trend]
  term: Core deposits
  text:
    Core deposits are the balances of accounts whose product_grp is 'Savings', 'Checking' or 'Club'. 'Money Market', 'Certificate' and 'Retirement'
    balances are not core.
  mentions: [[Club, Money Market], [Checking, Certificate]]
- id: ledger-sign
  kind: sign
  targets: [dep_txn.txn_amt, dep_txn]
  text:
    "dep_txn.txn_amt is signed from the credit union's side of the ledger: money coming into an account is negative, and money going out
    of it, fees included, is positive."
  mentions: [[negative, < 0, below zero, positive, "> 0"]]
- id: memo-posts
  kind: default-filter
  targets: [dep_txn.post_typ, dep_txn]
  text:
    Rows of dep_txn with post_typ 'M' are daytime memo posts, each repeated that night as a hard post with post_typ 'H'. Count and sum only
    the 'H' rows.
  mentions: [post_typ, ["'H'", "'M'"]]
- id: fee-codes
  kind: codes
  targets: [dep_txn.tran_cd, dep_txn]
  text:
    dep_txn.tran_cd is 10 = deposit or withdrawal, 20 = transfer, 71 = returned-item (NSF) fee, 72 = overdraft fee, 73 = out-of-network ATM
    fee or 74 = monthly service fee.
  mentions: ["72", overdraft]
- id: card-holder
  kind: join
  targets: [crd_card.holder_ref, crd_card, mbr_member.member_no]
  text:
    crd_card.holder_ref is the member number padded to eight digits, followed by a two-digit card suffix. Join with CAST(left(holder_ref,
    8) AS INTEGER) = mbr_member.member_no.
  mentions: [holder_ref, member_no, ["8", eight, "100"]]
- id: auth-utc
  kind: time-zone
  targets: [crd_auth.auth_ts, crd_auth]
  text:
    crd_auth.auth_ts is in UTC. The credit union reports days and hours in Arizona time (America/Phoenix), which is UTC minus 7 hours all
    year.
  mentions: [UTC, ["7", Phoenix, Arizona]]
- id: approved-responses
  kind: codes
  targets: [crd_auth.resp_cd, crd_auth]
  text:
    A card purchase was approved when resp_cd is '00', '08' (approved with ID) or '10' (approved in part, and auth_amt is the part approved).
    Every other code is a decline.
  mentions: ["00", "08", "10"]
- id: applicant-rows
  kind: grain
  targets: [los_application, los_application.app_no, los_application.seq_no, los_application.req_amt]
  text:
    los_application has one row per person on an application, and co-applicants' rows repeat its amount, result and underwriting data. One
    application is one app_no. Keep seq_no 1, the primary applicant, to count, sum or average applications.
  mentions: [[seq_no, app_no], [applicant, distinct, more than one, per person]]
- id: approval-rate
  kind: term
  targets: [los_application, los_application.result_cd]
  term: Approval rate
  text:
    The approval rate of loan applications is those with result_cd 'AP' (approved) or 'CO' (counteroffer), divided by those with 'AP', 'CO'
    or 'DN' (denied). 'WD' (withdrawn) and 'IN' (incomplete) are in neither part.
  mentions: ["'AP'", "'CO'", ["'DN'", "'WD'"]]
- id: dti-key
  kind: json
  targets: [los_application.uw_data, los_application]
  text:
    An application's debt-to-income ratio, in percent, is at $.calc.dti_pf in the JSON of uw_data, and includes the payment on the loan applied
    for. The top-level key dti leaves that payment out and is never reported.
  mentions: [dti_pf]
- id: rate-thousandths
  kind: unit
  targets: [ln_loan.note_rate, ln_loan]
  text: "ln_loan.note_rate is the annual rate in thousandths of a percent: 6250 means 6.25%. Divide by 1000 for a percentage."
  mentions: [[thousandth, "1000", "1,000"]]
- id: no-score
  kind: sentinel
  targets: [ln_loan.orig_score, ln_loan]
  text:
    An orig_score of 9002 (no credit file) or 9003 (file too thin) means that the borrower had no score. Real scores run from 300 to 850.
    Leave the two codes out of averages and score bands.
  mentions: [["9002", "9003", "9000", "850"]]
- id: ledger-balance
  kind: look-alike
  targets: [ln_loan.ldgr_bal, ln_loan.prin_bal, ln_loan]
  text:
    Loan balances and the size of the portfolio are reported from ldgr_bal, the part on our own books. prin_bal is all that the borrower owes,
    including shares sold to other lenders and loans already charged off.
  mentions: [ldgr_bal]
- id: indirect-loans
  kind: null-meaning
  targets: [ln_loan.branch_no, rpt_loan_list.branch_nm, ln_loan]
  text:
    A loan with no branch (ln_loan.branch_no is NULL) is an indirect loan, arranged by a car dealer. The branch is not missing, and online
    loans have their own branch, 90.
  mentions: [["NULL", empty, no branch], [indirect, dealer]]
- id: payment-join
  kind: join
  targets: [ln_payment.loan_no, ln_payment, ln_payment.member_no, ln_loan.note_seq, ln_loan]
  text:
    ln_payment.loan_no numbers the loans within one member and is not a loan_id. Join on both ln_payment.member_no = ln_loan.member_no and
    ln_payment.loan_no = ln_loan.note_seq.
  mentions: [member_no, loan_no, note_seq]
- id: delinquent
  kind: term
  targets: [ln_month_end, ln_month_end.days_late]
  term: Delinquent loan
  text:
    A loan is delinquent at a month end when its days_late in ln_month_end is 60 or more. Loans that are 1 to 59 days late are not reported
    as delinquent.
  mentions: [days_late, ["60", "59"]]
- id: production-month
  kind: calendar
  targets: [ln_loan, ln_loan.fund_dt, rpt_loan_list, rpt_loan_list.fund_dt]
  term: Production month
  text:
    Lending's production month runs from the 26th of the month before to the 25th of the month it is named for, by fund_dt. The March 2025
    production month is 2025-02-26 to 2025-03-25.
  mentions: [["26", 26th, 25th]]
- id: ordinal-days
  kind: time-encoding
  targets: [col_case.open_day, col_case.close_day, col_case]
  text:
    "col_case.open_day and close_day are integers of the form YYYYDDD, the year and the day of the year: 2025032 is 2025-02-01. Read them
    with strptime(CAST(open_day AS VARCHAR), '%Y%j')."
  mentions: [[YYYYDDD, day of the year, day of year, "%j", Julian, ordinal]]
- id: old-chargeoffs
  kind: deprecated
  targets: [ln_chargeoff, fin_credit_loss]
  text:
    ln_chargeoff has not been loaded since August 2024. Use fin_credit_loss, which has one row for every loan ever charged off, with the date
    in loss_dt and the dollars in loss_amt.
  mentions: [fin_credit_loss]
- id: vehicle-makes
  kind: spelling
  targets: [ln_vehicle.make, ln_vehicle]
  text:
    "ln_vehicle.make holds the four-letter code from the title: 'TOYT' (Toyota), 'CHEV' (Chevrolet), 'FORD', 'HOND' (Honda), 'NISS'
    (Nissan), 'HYUN' (Hyundai), 'SUBA' (Subaru) or 'VOLK' (Volkswagen)."
  mentions: [TOYT, CHEV]
- id: stale-open-via
  kind: stale
  targets: [dep_account.open_via]
  text: One of 'lobby', 'phone' or 'web'.
  truth: "'video' has been a fourth way to open an account since February 2025."
- id: stale-term-range
  kind: stale
  targets: [ln_loan.term_mo]
  text: Between 12 and 72.
  truth: Terms of 84 months have been offered since September 2024.
- id: stale-collector-required
  kind: stale
  targets: [col_case.collector_id]
  text: Never empty.
  truth: Since June 2025 some cases go to a shared queue, and have NULL.
- id: stale-vin-unique
  kind: stale
  targets: [ln_vehicle.vin]
  text: Unique.
  truth: A vehicle that is pledged again is on each of its loans, so some VINs repeat.
- id: holds-contact-media
  kind: holds
  targets: [col_contact.medium_nm]
  text: One of 'Call', 'Text', 'Email' or 'Letter'.
- id: holds-card-types
  kind: holds
  targets: [crd_card.card_typ]
  text: One of 'Debit' or 'Credit'.
- id: holds-dispute-auth
  kind: holds
  targets: [crd_dispute.auth_id]
  text: Always matches a row in crd_auth.
- id: holds-product-name-unique
  kind: holds
  targets: [dep_product.product_nm]
  text: Unique.
- id: holds-apy-range
  kind: holds
  targets: [dep_product.apy_pct]
  text: Between 0 and 5.
- id: holds-loan-application-unique
  kind: holds
  targets: [ln_loan.app_no]
  text: Unique.
- id: holds-birth-date
  kind: holds
  targets: [mbr_member.birth_dt]
  text: Never empty.
- id: holds-regions
  kind: holds
  targets: [org_branch.region_nm]
  text: One of 'Metro', 'North', 'Border' or 'Digital'.
