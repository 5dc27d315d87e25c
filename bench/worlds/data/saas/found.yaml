tables:
  - name: dim_accounts
    description: Account dimension.
    owners: [revops]
    columns:
      - name: account_id
        description: Account key.
      - name: account_name
        description: Name of the account.
      - name: crm_id
        description: Identifier in the CRM.
      - name: seg_cd
        description: Segment code.
      - name: industry
        description: Never empty.
      - name: country_code
        description: Never empty.
  - name: dim_employees
    owners: [people-ops]
    columns:
      - name: full_name
        tags: [pii]
      - name: work_email
        description: "Unique: no two employees have the same address."
        tags: [pii]
  - name: dim_plans
    description: Plan dimension.
    columns:
      - name: plan_family
        description: Plan family.
      - name: price_book
        description: Price book of the plan.
  - name: dim_users
    description: Users of the product.
    columns:
      - name: full_name
        description: Name of the user.
        tags: [pii]
      - name: email
        description: "Unique: no two users have the same address."
        tags: [pii]
      - name: phone
        tags: [pii]
      - name: user_role
        description: "One of 'admin', 'member' or 'viewer'."
  - name: fct_invoices
    description: Invoices from the billing system.
    owners: [finance-data]
    columns:
      - name: invoice_no
        description: "Unique: no two invoices have the same number."
      - name: status
        description: "One of 'paid', 'open', 'void' or 'uncollectible'."
      - name: currency
        description: Currency code.
      - name: total
        description: Invoice total.
  - name: fct_mrr
    description: Monthly recurring revenue model.
    columns:
      - name: month_start
        description: First day of the month.
  - name: fct_payments
    owners: [finance-data]
    columns:
      - name: invoice_id
        description: Always matches an invoice_id in fct_invoices.
      - name: pay_method
        description: Payment method.
  - name: fct_product_events
    description: Events tracked in the product.
    owners: [product-analytics]
    columns:
      - name: event_name
        description: Name of the event.
      - name: properties
        description: Event properties.
  - name: fct_subscriptions
    description: Subscriptions from the billing system.
    owners: [finance-data]
    columns:
      - name: seats
        description: Seats field from billing.
      - name: discount_pct
        description: Always between 0 and 25.
      - name: started_on
        description: Start date.
  - name: seed_fx_rates
    description: Exchange rates seed file.
  - name: snap_account_owners
    terms: [CSM]
    columns:
      - name: dbt_scd_id
        description: Snapshot row key.
  - name: stg_crm__opportunities
    description: Staging model for CRM opportunities.
    owners: [revops]
    columns:
      - name: opp_type
        description: "One of 'New Business', 'Upsell' or 'Cross-sell'."
      - name: stage_cd
        description: Stage code.
      - name: amount
        description: Amount field from the CRM.
      - name: _loaded_at
        description: When the row was loaded.
  - name: stg_support__tickets
    description: Staging model for help desk tickets.
    owners: [support-ops]
    columns:
      - name: channel
        description: "One of 'email', 'web' or 'phone'."
      - name: opened_at
        description: When the ticket was opened.
      - name: csat
        description: Between 1 and 5 where it is given.
  - name: stg_survey__nps_responses
    columns:
      - name: score
        description: Survey response.
terms:
  - name: MRR
    definition: Monthly recurring revenue.
  - name: CSM
    definition: Customer success manager.
