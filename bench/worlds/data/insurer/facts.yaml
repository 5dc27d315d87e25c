- id: renewal-outcomes
  kind: codes
  targets: [fact_renewal.outcome_cd, fact_renewal]
  text:
    outcome_cd is 'A' = renewed automatically, 'N' = renewed after negotiating the price, 'R' = the customer rejected the offer, 'X' = expired
    with no reply, or 'U' = underwriters withdrew the offer and refused to renew. Only 'A' and 'N' are renewed policies.
  mentions: [["'A'", automatic], ["'N'", negotiat], renew]
- id: liability-codes
  kind: codes
  targets: [fact_claim.liability_cd, fact_claim, vw_claim_listing.liability_cd]
  text:
    On motor claims liability_cd is 1 = the other party was at fault, 2 = split liability, 3 = our policyholder was wholly at fault, or 4
    = no other party was traced. Home claims have NULL.
  mentions: ["3", [fault, blame, liable]]
- id: monthly-plans
  kind: spelling
  targets: [dim_policy.payment_plan, dim_policy, vw_policy_book.payment_plan]
  text:
    Each system spells payment_plan its own way. Paying monthly is 'Monthly' in Lumen and 'DD12' or 'DD10' in Mainstay. Quarterly is 'Quarterly'
    or 'DD4', and paying for the year at once is 'Annual' or 'SP'.
  mentions: [DD12, DD10, Monthly]
- id: sum-insured-thousands
  kind: unit
  targets: [dim_property.buildings_sum_insured, dim_property, dim_property.source_system_key]
  text:
    buildings_sum_insured is in thousands of pounds on rows from Mainstay (source_system_key 1) and in pounds on rows from Lumen. Multiply
    the Mainstay rows by 1000.
  mentions: [[thousand, "1000", "1,000"], [Mainstay, source_system_key]]
- id: not-taken-up
  kind: default-filter
  targets: [dim_policy, dim_policy.end_reason, vw_policy_book, vw_policy_book.end_reason]
  text:
    "A policy with end_reason 'NTU' was not taken up: it was set up, but cover never began. Leave these out of every count of policies sold,
    started or ended. end_reason is NULL on policies in force, which must be kept."
  mentions: [NTU]
- id: report-only
  kind: default-filter
  targets: [fact_claim, fact_claim.record_class, vw_claim_listing, vw_claim_listing.record_class]
  text:
    Rows of fact_claim with record_class 'RO' are report-only incidents on which nothing is claimed. Leave them out of every claim count and
    average. 'ST' (standard) and 'FT' (fast track) are claims.
  mentions: [["'RO'", "'FT'", report-only, report only]]
- id: broker-open-row
  kind: current-row
  targets: [dim_broker, dim_broker.rec_state, dim_broker.network, dim_broker.agency_code, dim_policy.broker_key]
  text:
    dim_broker has a row per version of a broker, and agency_code identifies the broker. The present version has rec_state 'O' (open); 'C'
    is closed history and 'P' a change that has not taken effect. Policies keep the broker_key of the day they started, so go through agency_code
    to the 'O' row for a broker's present network.
  mentions: [rec_state, ["'O'", open]]
- id: risk-join
  kind: join
  targets:
    [
      dim_vehicle,
      dim_property,
      dim_vehicle.policy_number,
      dim_property.policy_number,
      dim_policy.policy_number,
      dim_policy,
    ]
  text: The two systems hand out the same policy numbers. Join dim_vehicle and dim_property to dim_policy on both source_system_key and policy_number.
  mentions: [source_system_key, policy_number]
- id: referral-join
  kind: join
  targets:
    [fact_fraud_referral, fact_fraud_referral.subject_ref, fact_fraud_referral.case_number, fact_claim.claim_number]
  text:
    "A fraud referral's claim is in subject_ref, as 'PEN/' and the claim_number padded to eight digits: join on CAST(substr(subject_ref,
    5) AS INTEGER) = fact_claim.claim_number. case_number is the fraud team's own number, and matches claim numbers only by chance."
  mentions: [subject_ref, claim_number]
- id: reserve-balances
  kind: grain
  targets: [fact_claim_reserve, fact_claim_reserve.reserve_amount, fact_claim_reserve.date_key]
  text:
    fact_claim_reserve has one row per open claim per month end, with the whole balance outstanding on that day, not a movement. The reserve
    at a date is the sum of that one month end's rows. Never add months together or carry a settled claim's last row forward.
  mentions: [[month end, month-end, snapshot, one date_key, single date]]
- id: customer-match
  kind: grain
  targets: [dim_customer, dim_customer.match_id, dim_customer.customer_key, dim_policy.customer_key]
  text:
    "dim_customer has one row per person per policy system, so a person known to both has two rows. match_id identifies the person: count
    customers by distinct match_id."
  mentions: [match_id]
- id: commission-source
  kind: deprecated
  targets:
    [fact_commission, fact_commission.commission_amount, fact_agency_account, fact_agency_account.retained_amount]
  text:
    fact_commission is a retired estimate at a flat 12.5% that is still loaded. Broker commission is fact_agency_account.retained_amount,
    for every period.
  mentions: [fact_agency_account, retained_amount]
- id: gwp-column
  kind: look-alike
  targets: [fact_premium, fact_premium.base_premium, fact_premium.gross_premium, fact_premium.written_premium]
  text:
    Gross written premium (GWP), which is what any premium figure means, is the sum of base_premium. gross_premium includes 12% insurance
    premium tax, and written_premium is net of broker commission.
  mentions: [base_premium]
- id: mileage-undeclared
  kind: sentinel
  targets: [dim_vehicle.annual_mileage, dim_vehicle]
  text: An annual_mileage of 99000 means that no mileage was declared. Leave it out of averages and thresholds.
  mentions: [["99000", "99,000"]]
- id: standard-excess
  kind: null-meaning
  targets: [fact_claim.excess_amount, fact_claim, dim_product.standard_excess]
  text:
    A NULL excess_amount means that the claim bore the standard_excess of its policy's product. The column is filled only where the excess
    differed, and 0 means that it was waived.
  mentions: [["NULL", empty, coalesce], standard]
- id: cash-direction
  kind: sign
  targets: [fact_claim_cash, fact_claim_cash.amount, fact_claim_cash.ledger_side]
  text:
    fact_claim_cash.amount is always positive. Rows with ledger_side 'D' are money paid out, and rows with 'C' are money recovered from other
    insurers or salvage. Net claims paid is the 'D' rows less the 'C' rows.
  mentions: [ledger_side, [recover, subtract, negat, less, minus]]
- id: call-clock
  kind: time
  targets: [fact_call.call_start, fact_call]
  text:
    call_start is Cape Town time (UTC+2), while the business always means UK time. Subtract two hours in winter, and one hour during British
    Summer Time (2025-03-30 to 2025-10-25). The date is never affected.
  mentions: [[Cape Town, UTC+2, SAST, two hours, 2 hour]]
- id: complaint-serial-date
  kind: time
  targets: [fact_complaint.received_date_key, fact_complaint]
  text:
    "fact_complaint.received_date_key is a spreadsheet serial number, the days since 1899-12-30, and not a YYYYMMDD key. It does not join
    to dim_date: the date is DATE '1899-12-30' + received_date_key."
  mentions: [["1899", serial, Excel]]
- id: accounting-month
  kind: calendar
  targets: [dim_date, fact_premium, fact_premium.booked_date_key, fact_claim_cash, fact_claim_cash.posted_date_key]
  term: Accounting month
  text:
    The books close on the 25th, so an accounting month runs from the 26th of the month before to the 25th. The March 2025 accounting month
    is 2025-02-26 to 2025-03-25.
  mentions: [[25th, 26th, "-25", "-26", "0526", "0625", day 25, day 26]]
- id: telematics-key
  kind: json
  targets: [fact_quote.rating_payload, fact_quote]
  text:
    A motor quote is a telematics quote when factors.ubi in rating_payload is 'box' or 'app'; otherwise it is 'none'. Home quotes lack the
    key. factors.tracker is an anti-theft device, and not telematics.
  mentions: [ubi, [box, none]]
- id: service-level
  kind: term
  targets: [fact_call, fact_call.wait_seconds, fact_call.is_answered]
  term: Service level
  text:
    Service level is the calls answered after a wait of 45 seconds or less, as a percentage of all calls except those that hung up unanswered
    in under 10 seconds.
  mentions: ["45", "10"]
- id: major-loss
  kind: term
  targets: [fact_claim, fact_claim.initial_estimate, vw_claim_listing, vw_claim_listing.initial_estimate]
  term: Major loss
  text: A major loss is a claim whose initial_estimate is at least 15000 pounds for Motor, or at least 30000 pounds for Home.
  mentions: [["15000", "15,000"], ["30000", "30,000"]]
- id: stale-fuel-types
  kind: stale
  targets: [dim_vehicle.fuel_type]
  text: One of 'Petrol', 'Diesel' or 'Hybrid'.
  truth: "'Electric' has been a fourth value since March 2024."
- id: stale-group-range
  kind: stale
  targets: [dim_vehicle.insurance_group]
  text: Between 1 and 20.
  truth: Lumen uses groups from 1 to 50.
- id: stale-vat-unique
  kind: stale
  targets: [dim_supplier.vat_number]
  text: Unique.
  truth: Three VAT numbers are each shared by two suppliers with the same owner.
- id: stale-call-agent
  kind: stale
  targets: [fact_call.employee_key]
  text: When set, always matches a row in dim_employee.
  truth: Since September 2025 temporary agents, with keys 901 to 904, take calls and have no row in dim_employee.
- id: holds-lines
  kind: holds
  targets: [dim_product.line_of_business]
  text: One of 'Home' or 'Motor'.
- id: holds-transaction-types
  kind: holds
  targets: [fact_premium.transaction_type]
  text: One of 'New business', 'Renewal', 'Adjustment' or 'Cancellation'.
- id: holds-claim-number
  kind: holds
  targets: [fact_claim.claim_number]
  text: Unique.
- id: holds-bedrooms
  kind: holds
  targets: [dim_property.bedrooms]
  text: Between 1 and 5.
- id: holds-risk-score
  kind: holds
  targets: [fact_fraud_referral.risk_score]
  text: Between 40 and 100.
- id: holds-birth-date
  kind: holds
  targets: [dim_customer.date_of_birth]
  text: Never empty.
- id: holds-renewal-policy
  kind: holds
  targets: [fact_renewal.policy_key]
  text: Always matches a row in dim_policy.
- id: holds-customer-ref
  kind: holds
  targets: [dim_customer.customer_ref]
  text: Unique.
