tables:
  - name: dim_broker
    description:
      "Broker dimension, with history: one broker (agency_code) can have several rows. A policy points at the row that applied when
      it started. To report by today's network, hop from that row by agency_code to the row with rec_state 'O'."
    owners: [distribution]
    columns:
      - name: network
        description: Network that the broker belongs to.
      - name: rec_state
        description:
          "'O' is the open row, which is true today, and every broker has exactly one. 'C' is closed (past). 'P' is pending:
          a change keyed ahead of time, so the newest row is not always the current one."
  - name: dim_customer
    description: Customer dimension. Each policy system contributes its own row, so somebody in both appears twice. Count people with match_id.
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
      - name: match_id
        description: One value per real person, shared by their Mainstay and Lumen rows.
  - name: dim_date
    description: Date dimension.
    owners: [bi-team]
    terms: [Accounting month]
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
        description: Number on the policy schedule. Only unique together with source_system_key, since Mainstay and Lumen use the same range.
      - name: broker_key
        description: Selling broker. NULL for policies sold direct.
      - name: inception_date
        description: Start date of the policy.
      - name: is_in_force
        description: Whether the policy was on cover at the last load.
      - name: payment_plan
        description:
          How the policy is paid for. We never conformed this across the systems. Monthly payers are 'Monthly' (Lumen) plus 'DD12'
          and 'DD10' (Mainstay); quarterly payers are 'Quarterly' plus 'DD4'; those who pay the year up front are 'Annual' plus 'SP'.
      - name: end_reason
        description:
          "Why the policy ended: 'EXP' (not renewed), 'MTC' (cancelled mid-term) or 'NTU' (not taken up); NULL while in force.
          An NTU never went on cover, so we do not count it as a policy sold, started or ended. Take care to keep the NULLs when filtering it
          out."
  - name: dim_product
    description: Product dimension.
    owners: [underwriting]
    columns:
      - name: line_of_business
        description: Line of business. One of 'Home' or 'Motor'.
  - name: dim_property
    description: Insured homes. Match to dim_policy on source_system_key and policy_number together, never on the number alone.
    columns:
      - name: bedrooms
        description: Number of bedrooms. Between 1 and 5.
      - name: buildings_sum_insured
        description:
          Sum insured for the buildings. Mainstay (source_system_key = 1) sends thousands, so its 250 is 250,000 pounds, whereas Lumen
          sends whole pounds. Scale the Mainstay rows by 1000 before adding or comparing.
  - name: dim_supplier
    description: Approved repairers.
    columns:
      - name: vat_number
        description: VAT registration. Suppliers with the same owner can share one.
  - name: dim_vehicle
    description:
      Insured vehicles. Match to dim_policy on source_system_key and policy_number together; the number alone also picks up a stranger's
      policy from the other system.
    columns:
      - name: fuel_type
        description: Fuel. One of 'Petrol', 'Diesel', 'Hybrid' or 'Electric'.
      - name: insurance_group
        description: Rating group. Between 1 and 50.
      - name: annual_mileage
        description: Miles a year. Both systems put 99000 when the customer gave no figure, so treat that as unknown in any average or cut-off.
  - name: fact_agency_account
    description: Monthly broker statements, dated at month end. Replaces fact_commission.
    columns:
      - name: retained_amount
        description: The commission that the broker earned, in pounds.
  - name: fact_call
    description: Inbound calls from the phone platform.
    owners: [contact-centre]
    terms: [Abandoned call, Service level]
    columns:
      - name: call_start
        description:
          "When the call reached us, by the clock in Cape Town (UTC+2), where the phones are. Everyone reports in UK time: take off
          2 hours, or 1 hour during British Summer Time (30 March to 25 October in 2025). Opening hours are such that the date never changes."
      - name: employee_key
        description: Agent who took the call. Temporary agents (901 to 904, since September 2025) are not in dim_employee.
  - name: fact_claim
    description: Claims fact.
    owners: [claims]
    terms: [Reporting delay, Major loss]
    columns:
      - name: claim_number
        description: Number given to the claimant. Unique.
      - name: settled_date_key
        description: Date of settlement, if settled.
      - name: initial_estimate
        description: Handler's first estimate, in pounds.
      - name: excess_amount
        description:
          Excess on the claim, in pounds, keyed only as an override. When NULL, the customer bore dim_product.standard_excess for the
          policy's product. Zero means we waived it.
      - name: liability_cd
        description:
          "Who was to blame, for motor only (NULL on home). 1: the other party. 2: split between both sides. 3: our own policyholder,
          wholly at fault. 4: nobody else traced."
      - name: record_class
        description:
          "'ST' is a standard claim and 'FT' a fast-track one. 'RO' is report only: the customer told us of an incident but is
          not claiming. Those are not claims, and stay out of all claim counts and averages."
  - name: fact_claim_cash
    description: Cash transactions on claims.
    owners: [finance]
    terms: [Accounting month]
    columns:
      - name: amount
        description: "Amount in pounds, unsigned. Use ledger_side for the direction: net paid is debits minus credits."
      - name: ledger_side
        description: "'D' when we paid out, 'C' when we recovered money (salvage, or from another insurer)."
  - name: fact_claim_reserve
    description:
      Case reserves, as a month-end snapshot of every claim then open. Each row is the full outstanding balance, so pick a single date_key
      and sum across claims. Summing across months counts the same money again, and a claim with no row at that month end has no reserve.
  - name: fact_commission
    description:
      Do not use. This old model assumes 12.5% for everybody, and nobody has switched its load off. Take commission for any period
      from fact_agency_account.retained_amount.
    owners: [distribution]
  - name: fact_complaint
    description: Complaints register.
    columns:
      - name: received_date_key
        description:
          Date received. The register is a spreadsheet and this is its serial day number, unlike our other date keys, so it will not
          join to dim_date. Convert with DATE '1899-12-30' + received_date_key.
  - name: fact_fraud_referral
    description: Claims passed to the fraud team, at most one row per claim.
    columns:
      - name: risk_score
        description: Score at referral. Between 40 and 100.
      - name: subject_ref
        description: The claim referred, written like 'PEN/00031234'. Drop the first four characters and cast to an integer to get fact_claim.claim_number.
      - name: case_number
        description: The fraud team's own file number. It looks like a claim number but has nothing to do with one.
  - name: fact_premium
    description: Premium transactions, in pounds. Money returned to the customer is negative.
    owners: [finance]
    terms: [Accounting month]
    columns:
      - name: transaction_type
        description: Kind of transaction. One of 'New business', 'Renewal', 'Adjustment' or 'Cancellation'.
      - name: base_premium
        description:
          Premium before tax and before commission. This is gross written premium (GWP), and the column to use whenever someone asks
          for premium.
      - name: gross_premium
        description: What the customer pays, with 12% insurance premium tax on top. Despite the name, not GWP.
      - name: written_premium
        description: What is left of base_premium after broker commission. Not GWP either.
  - name: fact_quote
    description: Quotes given, one row each.
    owners: [pricing]
    columns:
      - name: rating_payload
        description:
          "Rating engine request. Telematics is at $.factors.ubi, on motor quotes only: 'box' and 'app' are both telematics, and
          'none' is not. $.factors.tracker is just a theft tracker."
  - name: fact_renewal
    description: One row each time a policy falls due for renewal.
    columns:
      - name: policy_key
        description: The policy. Always matches a row in dim_policy.
      - name: outcome_cd
        description:
          What happened at renewal. We kept the policy on 'A' (rolled over automatically) and 'N' (renewed once the customer had negotiated
          the price). We lost it on 'R' (customer rejected our offer), 'X' (no reply, so it expired) and 'U' (our underwriters withdrew the offer
          and refused to renew). Beware that 'R' is not renewed.
  - name: vw_claim_listing
    terms: [Major loss]
    columns:
      - name: liability_cd
        description: See fact_claim.liability_cd.
      - name: record_class
        description: As in fact_claim. The view still has the 'RO' rows, which are not claims.
  - name: vw_policy_book
    description: Policies with product and the customer's region, for dashboards.
    columns:
      - name: payment_plan
        description: Unconformed, as in dim_policy.payment_plan.
      - name: end_reason
        description: As in dim_policy. The view does not remove 'NTU' rows, so do that yourself.
terms:
  - name: Reporting delay
    definition: The number of days from the date of loss to the date it was reported.
  - name: Abandoned call
    definition: A call that ended without being answered, however short the wait.
  - name: Accounting month
    definition:
      Finance closes each month on the 25th, and anything booked or posted from the 26th falls into the next. So the accounts for March
      2025 cover 26 February to 25 March. dim_date only has calendar months.
  - name: Service level
    definition:
      The percentage of calls that we answer within 45 seconds (wait_seconds <= 45). Callers who hang up unanswered in under 10 seconds
      are dropped from the denominator; all other calls stay in.
  - name: Major loss
    definition: A claim first estimated (initial_estimate) at 15,000 pounds or more on Motor, or 30,000 pounds or more on Home.
