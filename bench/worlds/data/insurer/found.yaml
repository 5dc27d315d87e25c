tables:
  - name: dim_broker
    description: Broker dimension.
    owners: [distribution]
    columns:
      - name: network
        description: Network that the broker belongs to.
  - name: dim_customer
    description: Customer dimension.
    owners: [bi-team]
    columns:
      - name: customer_ref
        description: Reference printed on letters. Unique.
      - name: customer_name
        description: Full name.
        tags: [pii]
      - name: date_of_birth
        description: Date of birth. Never empty.
        tags: [pii]
      - name: geography_key
        description: Where the customer lives.
  - name: dim_date
    description: Date dimension.
    owners: [bi-team]
    columns:
      - name: date_key
        description: The date as a YYYYMMDD integer.
  - name: dim_employee
    description: Current staff.
    columns:
      - name: employee_name
        description: Full name.
        tags: [pii]
  - name: dim_peril
    description: Causes of loss.
  - name: dim_policy
    description: Policies from both policy systems. A policy keeps its row when it renews.
    owners: [bi-team]
    columns:
      - name: policy_number
        description: Number on the policy schedule.
      - name: broker_key
        description: Selling broker. NULL for policies sold direct.
      - name: inception_date
        description: Start date of the policy.
      - name: is_in_force
        description: Whether the policy was on cover at the last load.
      - name: payment_plan
        description: How the policy is paid for.
  - name: dim_product
    description: Product dimension.
    owners: [underwriting]
    columns:
      - name: line_of_business
        description: Line of business. One of 'Home' or 'Motor'.
  - name: dim_property
    description: Insured homes.
    columns:
      - name: bedrooms
        description: Number of bedrooms. Between 1 and 5.
      - name: buildings_sum_insured
        description: Sum insured for the buildings.
  - name: dim_supplier
    description: Approved repairers.
    columns:
      - name: vat_number
        description: VAT registration. Unique.
  - name: dim_vehicle
    description: Insured vehicles.
    columns:
      - name: fuel_type
        description: Fuel. One of 'Petrol', 'Diesel' or 'Hybrid'.
      - name: insurance_group
        description: Rating group. Between 1 and 20.
      - name: annual_mileage
        description: Miles a year.
  - name: fact_call
    description: Inbound calls from the phone platform.
    owners: [contact-centre]
    terms: [Abandoned call]
    columns:
      - name: call_start
        description: When the call reached us.
      - name: employee_key
        description: Agent who took the call. When set, always matches a row in dim_employee.
  - name: fact_claim
    description: Claims fact.
    owners: [claims]
    terms: [Reporting delay]
    columns:
      - name: claim_number
        description: Number given to the claimant. Unique.
      - name: settled_date_key
        description: Date of settlement, if settled.
      - name: initial_estimate
        description: Handler's first estimate, in pounds.
      - name: excess_amount
        description: Excess on the claim.
  - name: fact_claim_cash
    description: Cash transactions on claims.
    owners: [finance]
    columns:
      - name: amount
        description: Amount in pounds.
  - name: fact_claim_reserve
    description: Case reserves.
  - name: fact_commission
    description: Broker commission by month.
    owners: [distribution]
  - name: fact_complaint
    description: Complaints register.
    columns:
      - name: received_date_key
        description: Date received.
  - name: fact_fraud_referral
    columns:
      - name: risk_score
        description: Score at referral. Between 40 and 100.
  - name: fact_premium
    description: Premium transactions, in pounds. Money returned to the customer is negative.
    owners: [finance]
    columns:
      - name: transaction_type
        description: Kind of transaction. One of 'New business', 'Renewal', 'Adjustment' or 'Cancellation'.
  - name: fact_quote
    description: Quotes given, one row each.
    owners: [pricing]
    columns:
      - name: rating_payload
        description: Rating engine request.
  - name: fact_renewal
    description: One row each time a policy falls due for renewal.
    columns:
      - name: policy_key
        description: The policy. Always matches a row in dim_policy.
      - name: outcome_cd
        description: Outcome code.
  - name: vw_policy_book
    description: Policies with product and the customer's region, for dashboards.
terms:
  - name: Reporting delay
    definition: The number of days from the date of loss to the date it was reported.
  - name: Abandoned call
    definition: A call that ended without being answered, however short the wait.
