tables:
  - name: dim_accounts
    description: Account dimension, one row per account. Leave out tenant_cls 3 and 6, which are our own workspaces.
    owners: [revops]
    columns:
      - name: account_id
        description: Account key.
      - name: account_name
        description: Name of the account.
      - name: crm_id
        description: Identifier in the CRM.
      - name: wksp_no
        description: Workspace number. stg_support__tickets.org_id joins to this column.
      - name: tenant_cls
        description:
          Accounts with tenant_cls 3 (sales demo) or 6 (QA) are our own workspaces, and they and their users are left out
          of every count or list of accounts or users. Classes 1, 2 and 4 are real customers.
      - name: seg_cd
        description: "seg_cd is the sales segment: 'V' = SMB, 'C' = Mid-market, 'N' = Enterprise, 'R' = Public sector."
      - name: industry
        description: NULL for some accounts created since mid-2024.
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
        description:
          "plan_family stores the engineering code name, not the name that the plan is sold under: 'heron' is Essentials,\
          \ 'osprey' is Pro, 'tern' is Business and 'plover' is Premier."
      - name: price_book
        description: Price book of the plan.
  - name: dim_users
    description:
      Users of the product, one row per user_id. Leave out users of our own workspaces (dim_accounts.tenant_cls 3 or 6) from
      every count or list.
    columns:
      - name: full_name
        description: Name of the user.
        tags: [pii]
      - name: email
        description: "Not unique: a person who is invited again gets a new user_id with the same address."
        tags: [pii]
      - name: phone
        tags: [pii]
      - name: user_role
        description: "One of 'admin', 'member' or 'viewer'."
  - name: fct_invoice_lines
    columns:
      - name: amount
        description:
          "Before tax. In the smallest unit of the invoice's currency: divide by 100, except for JPY, which is stored in\
          \ whole yen."
  - name: fct_invoices
    description:
      "Invoices from the billing system. Invoice and invoice line amounts are in the smallest unit of the invoice's currency:\
      \ divide by 100, except for JPY, which is stored in whole yen."
    owners: [finance-data]
    terms: [Fiscal year]
    columns:
      - name: invoice_no
        description: "Unique: no two invoices have the same number."
      - name: status
        description: "One of 'paid', 'open', 'void' or 'uncollectible'."
      - name: currency
        description: Currency code. See seed_fx_rates for conversion to US dollars.
      - name: subtotal
        description:
          "Before tax. In the smallest unit of the invoice's currency: divide by 100, except for JPY, which is stored in\
          \ whole yen."
      - name: tax
        description: "In the smallest unit of the invoice's currency: divide by 100, except for JPY, which is stored in whole yen."
      - name: total
        description:
          "Invoice total, with tax. In the smallest unit of the invoice's currency: divide by 100, except for JPY, which\
          \ is stored in whole yen."
      - name: net_days
        description:
          A NULL net_days means our standard terms of 45 days. An invoice falls due on issued_on plus net_days, or plus 45
          where that is NULL.
  - name: fct_mrr
    description: "fct_mrr is deprecated: it still loads, but at list price, before discounts. Every MRR or ARR figure comes from fct_sub_months."
    columns:
      - name: month_start
        description: First day of the month.
  - name: fct_payments
    owners: [finance-data]
    terms: [Fiscal year]
    columns:
      - name: invoice_id
        description: Always matches an invoice_id in fct_invoices.
      - name: pay_method
        description: Payment method.
      - name: amount_usd
        description:
          "amount_usd is signed as it moves receivables: money received from a customer is negative, and a refund is positive.
          Net cash collected is minus the sum."
  - name: fct_product_events
    description: Events tracked in the product.
    owners: [product-analytics]
    terms: [Active user]
    columns:
      - name: event_name
        description: Name of the event.
      - name: properties
        description:
          "Event properties. A 'doc_sent' event is one send, and the number of documents in it is the key bsz in properties,\
          \ or 1 where that key is absent. The key n is the number of recipients."
  - name: fct_sub_months
    description: "The source for MRR and ARR, after discounts: one row per subscription and month. It replaces fct_mrr."
    terms: [MRR, Core ARR]
  - name: fct_subscriptions
    description: Subscriptions from the billing system.
    owners: [finance-data]
    terms: [Core ARR, Fiscal year]
    columns:
      - name: seats
        description:
          seats = 999 marks an unlimited site licence and is not a number of seats. Leave those subscriptions out of seat
          totals, averages and comparisons.
      - name: discount_pct
        description: Between 0 and 40. Discounts above 25 began in February 2025.
      - name: started_on
        description: Start date.
      - name: end_rsn
        description:
          "end_rsn says why a subscription was cancelled: 'R1' = price, 'R2' = low usage, 'R3' = went to a competitor, 'R4'\
          \ = non-payment. 'R5' means that it was replaced by a subscription on another plan, which is not a cancellation or churn."
  - name: rpt_open_invoices
    columns:
      - name: total
        description:
          "Invoice total, with tax. In the smallest unit of the invoice's currency: divide by 100, except for JPY, which\
          \ is stored in whole yen."
  - name: seed_fx_rates
    description:
      "Exchange rates seed file. To put an invoice in US dollars, join seed_fx_rates on currency, rate_month = the month\
      \ of issued_on, and rate_set = 2 (actual rates; set 1 is the budget's). The rate is currency units per dollar, so divide by it."
    columns:
      - name: rate_set
        description: 2 = actual rates, used in reporting; 1 = budget rates.
      - name: rate
        description: Units of the currency per US dollar.
  - name: snap_account_owners
    description:
      "snap_account_owners keeps a row for every CSM that an account has had. The current one is the row with dbt_valid_to\
      \ = '9999-12-31'; the column is never NULL."
    terms: [CSM]
    columns:
      - name: dbt_scd_id
        description: Snapshot row key.
      - name: dbt_valid_to
        description: "'9999-12-31' on the current row."
  - name: stg_crm__opportunities
    description: Staging model for CRM opportunities.
    owners: [revops]
    terms: [Fiscal year]
    columns:
      - name: opp_type
        description: "One of 'New Business', 'Upsell' or 'Cross-sell'."
      - name: stage_cd
        description:
          A deal is won at stage_cd 50 (signed) or 60 (signed and provisioned), and lost at 70. Stages 10 to 40 are open,
          and 90 is disqualified, which is neither won nor lost.
      - name: amount
        description: "Total over all contract years plus services. Not used in reporting: use value__c."
      - name: value__c
        description:
          "A deal's value, in bookings, pipeline and deal size alike, is value__c, the annual contract value in US dollars.\
          \ amount is the total over all contract years plus services, and is not used in reporting."
      - name: _loaded_at
        description: When the row was loaded.
  - name: stg_crm__opportunity_splits
    description:
      An opportunity has several split rows, and only those with split_type_id = 5 say which reps own or share it and get
      credit, each for split_pct percent, adding up to 100. Rows of type 2 are overlays for helpers, which count the deal again and
      are left out.
    columns:
      - name: split_type_id
        description: 5 = ownership and credit; 2 = overlay, left out.
  - name: stg_support__tickets
    description: Staging model for help desk tickets.
    owners: [support-ops]
    columns:
      - name: org_id
        description:
          "A ticket's org_id is the workspace number, and joins to dim_accounts.wksp_no. It is not account_id, although the\
          \ two share a range."
      - name: channel
        description: "One of 'email', 'web', 'phone' or 'chat'. Chat began in September 2024."
      - name: opened_at
        description:
          "opened_at is on the help desk's Arizona clock, UTC-7 all year, while first_reply_at and solved_at are in UTC.\
          \ Add 7 hours to opened_at before measuring a reply or resolution time."
      - name: first_reply_at
        description: In UTC.
      - name: solved_at
        description: In UTC.
      - name: csat
        description: Between 1 and 5 where it is given.
  - name: stg_survey__nps_responses
    terms: [Fiscal year]
    columns:
      - name: score
        description:
          "score is the position of the button pressed, 1 to 11, so the customer's 0 to 10 rating is score - 1. Promoters\
          \ are therefore scores 10 and 11, and detractors 1 to 7."
terms:
  - name: MRR
    definition: Monthly recurring revenue.
  - name: CSM
    definition: Customer success manager.
  - name: Core ARR
    definition:
      "Core ARR for a month is 12 times that month's MRR, counting only subscriptions whose fct_subscriptions.term_months\
      \ is 12 or more. Month-to-month subscriptions are left out."
  - name: Fiscal year
    definition:
      The fiscal year starts on 1 November and is named for the year in which it ends, so FY2025 runs from 1 November 2024
      to 31 October 2025. Its quarters start in November, February, May and August.
  - name: Active user
    definition:
      "An active user in a period is one with at least one 'doc_sent' or 'template_saved' event in fct_product_events in that\
      \ period. Logging in, viewing, signing, commenting and exporting do not count."
