- id: internal-tenants
  kind: default-filter
  targets: [dim_accounts, dim_accounts.tenant_cls, dim_users, dim_users.account_id]
  text:
    Accounts with tenant_cls 3 (sales demo) or 6 (QA) are our own workspaces, and they and their users are left out of every count
    or list of accounts or users. Classes 1, 2 and 4 are real customers.
  mentions: ["3", "6"]
- id: segment-codes
  kind: codes
  targets: [dim_accounts, dim_accounts.seg_cd]
  text: "seg_cd is the sales segment: 'V' = SMB, 'C' = Mid-market, 'N' = Enterprise, 'R' = Public sector."
  mentions: ["V", "C", "N", "R"]
- id: plan-names
  kind: spelling
  targets: [dim_plans, dim_plans.plan_family, fct_subscriptions.plan_id]
  text:
    "plan_family stores the engineering code name, not the name that the plan is sold under: 'heron' is Essentials, 'osprey' is\
    \ Pro, 'tern' is Business and 'plover' is Premier."
  mentions: [heron, osprey, tern, plover]
- id: invoice-minor-units
  kind: unit
  targets:
    [
      fct_invoices,
      fct_invoices.subtotal,
      fct_invoices.tax,
      fct_invoices.total,
      fct_invoices.currency,
      fct_invoice_lines,
      fct_invoice_lines.amount,
      rpt_open_invoices,
      rpt_open_invoices.total,
    ]
  text:
    "Invoice and invoice line amounts are in the smallest unit of the invoice's currency: divide by 100, except for JPY, which is\
    \ stored in whole yen."
  mentions: [["100", cents, hundredths], [JPY, yen]]
- id: fx-rates
  kind: join
  targets:
    [
      seed_fx_rates,
      seed_fx_rates.rate_set,
      seed_fx_rates.rate,
      seed_fx_rates.rate_month,
      fct_invoices,
      fct_invoices.currency,
    ]
  text:
    "To put an invoice in US dollars, join seed_fx_rates on currency, rate_month = the month of issued_on, and rate_set = 2 (actual\
    \ rates; set 1 is the budget's). The rate is currency units per dollar, so divide by it."
  mentions: ["2", [rate_month, month], [divide, divided, dividing, per dollar, per USD, per US dollar]]
- id: mrr-source
  kind: deprecated
  targets: [fct_mrr, fct_mrr.mrr_usd, fct_sub_months, fct_sub_months.mrr_usd]
  text: "fct_mrr is deprecated: it still loads, but at list price, before discounts. Every MRR or ARR figure comes from fct_sub_months."
  mentions: [[fct_sub_months, fct_mrr]]
- id: core-arr
  kind: term
  targets: [fct_sub_months, fct_sub_months.mrr_usd, fct_subscriptions, fct_subscriptions.term_months]
  term: Core ARR
  text:
    "Core ARR for a month is 12 times that month's MRR, counting only subscriptions whose fct_subscriptions.term_months is 12 or\
    \ more. Month-to-month subscriptions are left out."
  mentions: [term_months, ["12", twelve]]
- id: current-csm
  kind: current-row
  targets: [snap_account_owners, snap_account_owners.dbt_valid_to, snap_account_owners.csm_id]
  text:
    "snap_account_owners keeps a row for every CSM that an account has had. The current one is the row with dbt_valid_to = '9999-12-31';\
    \ the column is never NULL."
  mentions: ["9999"]
- id: opp-stages
  kind: codes
  targets: [stg_crm__opportunities, stg_crm__opportunities.stage_cd]
  text:
    A deal is won at stage_cd 50 (signed) or 60 (signed and provisioned), and lost at 70. Stages 10 to 40 are open, and 90 is disqualified,
    which is neither won nor lost.
  mentions: ["50", "60", "70"]
- id: deal-value
  kind: look-alike
  targets: [stg_crm__opportunities, stg_crm__opportunities.amount, stg_crm__opportunities.value__c]
  text:
    "A deal's value, in bookings, pipeline and deal size alike, is value__c, the annual contract value in US dollars. amount is\
    \ the total over all contract years plus services, and is not used in reporting."
  mentions: [[value__c, annual]]
- id: fiscal-year
  kind: calendar
  targets:
    [
      stg_crm__opportunities,
      stg_crm__opportunities.closed_on,
      fct_payments,
      fct_payments.posted_on,
      fct_subscriptions,
      fct_subscriptions.started_on,
      stg_survey__nps_responses,
      stg_survey__nps_responses.responded_on,
      fct_invoices,
      fct_invoices.issued_on,
    ]
  term: Fiscal year
  text:
    The fiscal year starts on 1 November and is named for the year in which it ends, so FY2025 runs from 1 November 2024 to 31 October
    2025. Its quarters start in November, February, May and August.
  mentions: [[November, Nov, 11-01]]
- id: opp-splits
  kind: grain
  targets:
    [stg_crm__opportunity_splits, stg_crm__opportunity_splits.split_type_id, stg_crm__opportunity_splits.split_pct]
  text:
    An opportunity has several split rows, and only those with split_type_id = 5 say which reps own or share it and get credit,
    each for split_pct percent, adding up to 100. Rows of type 2 are overlays for helpers, which count the deal again and are left out.
  mentions: ["5"]
- id: ticket-clock
  kind: time
  targets:
    [
      stg_support__tickets,
      stg_support__tickets.opened_at,
      stg_support__tickets.first_reply_at,
      stg_support__tickets.solved_at,
    ]
  text:
    "opened_at is on the help desk's Arizona clock, UTC-7 all year, while first_reply_at and solved_at are in UTC. Add 7 hours to\
    \ opened_at before measuring a reply or resolution time."
  mentions: [["7", seven, Arizona, Phoenix]]
- id: docs-per-send
  kind: json
  targets: [fct_product_events, fct_product_events.properties, fct_product_events.event_name]
  text:
    "A 'doc_sent' event is one send, and the number of documents in it is the key bsz in properties, or 1 where that key is absent.\
    \ The key n is the number of recipients."
  mentions: [bsz, ["1", one, single]]
- id: active-user
  kind: term
  targets: [fct_product_events, fct_product_events.event_name, fct_product_events.user_id, dim_users]
  term: Active user
  text:
    "An active user in a period is one with at least one 'doc_sent' or 'template_saved' event in fct_product_events in that period.\
    \ Logging in, viewing, signing, commenting and exporting do not count."
  mentions: [doc_sent, template_saved]
- id: unlimited-seats
  kind: sentinel
  targets: [fct_subscriptions, fct_subscriptions.seats]
  text:
    seats = 999 marks an unlimited site licence and is not a number of seats. Leave those subscriptions out of seat totals, averages
    and comparisons.
  mentions: ["999"]
- id: ticket-org
  kind: join
  targets: [stg_support__tickets, stg_support__tickets.org_id, dim_accounts, dim_accounts.wksp_no]
  text:
    "A ticket's org_id is the workspace number, and joins to dim_accounts.wksp_no. It is not account_id, although the two share\
    \ a range."
  mentions: [[wksp_no, org_id]]
- id: payment-sign
  kind: sign
  targets: [fct_payments, fct_payments.amount_usd]
  text:
    "amount_usd is signed as it moves receivables: money received from a customer is negative, and a refund is positive. Net cash
    collected is minus the sum."
  mentions: [[negative, minus], [refund, refunds, refunded]]
- id: standard-terms
  kind: null-meaning
  targets: [fct_invoices, fct_invoices.net_days]
  text:
    A NULL net_days means our standard terms of 45 days. An invoice falls due on issued_on plus net_days, or plus 45 where that
    is NULL.
  mentions: ["45", ["NULL", empty, missing, blank]]
- id: end-reasons
  kind: codes
  targets: [fct_subscriptions, fct_subscriptions.end_rsn]
  text:
    "end_rsn says why a subscription was cancelled: 'R1' = price, 'R2' = low usage, 'R3' = went to a competitor, 'R4' = non-payment.\
    \ 'R5' means that it was replaced by a subscription on another plan, which is not a cancellation or churn."
  mentions: [R3, R5]
- id: nps-offset
  kind: unit
  targets: [stg_survey__nps_responses, stg_survey__nps_responses.score]
  text:
    "score is the position of the button pressed, 1 to 11, so the customer's 0 to 10 rating is score - 1. Promoters are therefore\
    \ scores 10 and 11, and detractors 1 to 7."
  mentions: [[score - 1, score-1, minus 1, minus one, subtract 1, subtract one, 1 to 11, 1-11, one higher, one more]]
- id: stale-ticket-channel
  kind: stale
  targets: [stg_support__tickets.channel]
  text: "One of 'email', 'web' or 'phone'."
  truth: "Tickets have also come in by 'chat' since September 2024."
- id: stale-user-email
  kind: stale
  targets: [dim_users.email]
  text: "Unique: no two users have the same address."
  truth: Some addresses belong to more than one user_id in the same account.
- id: stale-account-industry
  kind: stale
  targets: [dim_accounts.industry]
  text: Never empty.
  truth: It is NULL for some accounts created since mid-2024.
- id: stale-discount-range
  kind: stale
  targets: [fct_subscriptions.discount_pct]
  text: Always between 0 and 25.
  truth: Subscriptions started since February 2025 have discounts of up to 40.
- id: holds-invoice-status
  kind: holds
  targets: [fct_invoices.status]
  text: "One of 'paid', 'open', 'void' or 'uncollectible'."
- id: holds-invoice-no
  kind: holds
  targets: [fct_invoices.invoice_no]
  text: "Unique: no two invoices have the same number."
- id: holds-csat-range
  kind: holds
  targets: [stg_support__tickets.csat]
  text: Between 1 and 5 where it is given.
- id: holds-country
  kind: holds
  targets: [dim_accounts.country_code]
  text: Never empty.
- id: holds-opp-type
  kind: holds
  targets: [stg_crm__opportunities.opp_type]
  text: "One of 'New Business', 'Upsell' or 'Cross-sell'."
- id: holds-payment-invoice
  kind: holds
  targets: [fct_payments.invoice_id]
  text: Always matches an invoice_id in fct_invoices.
- id: holds-employee-email
  kind: holds
  targets: [dim_employees.work_email]
  text: "Unique: no two employees have the same address."
- id: holds-user-role
  kind: holds
  targets: [dim_users.user_role]
  text: "One of 'admin', 'member' or 'viewer'."
