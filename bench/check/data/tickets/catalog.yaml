tables:
  - name: venues
    description: "Every room we've ever sold a ticket for or set up to sell, one row each. Mastered in Backstage (the ops admin tool), synced nightly. A venue has many events, see `events`."
    columns:
      - name: venue_id
        description: PK
      - name: venue_name
        description: "Name as printed on the ticket. You'd think this would be unique but there's an Albion Hall in half the towns we work in, so join on the id."
      - name: country_code
        description: "ISO 3166-1 alpha-2. We only operate venues in GB, IE and NL."
      - name: venue_type
        description: "Ops put every venue in one of four buckets (club, theatre, arena, stadium), which decides the staffing template."
      - name: capacity
        description: "Licensed cap., standing + seated. Clubs are usually under 1,000; anything over 5,000 needs a safety advisory group sign-off before on-sale."
      - name: timezone
        description: "IANA tz name, e.g. `Europe/London`, `Europe/Dublin`."
      - name: latitude
        description: "WGS84 decimal degrees (-90..90), 4 dp is about 11 m"
      - name: step_free
        description: "1 = step-free from street to seat, 0 = not. NULL means nobody has surveyed it yet, please don't read that as a no."
      - name: boxoffice_ref
        description: "Key from the old BoxMaster system, `BX-` plus four digits. Was mandatory until the migration; newer venues don't have one. Unique where present."
      - name: curfew
        description: "Local time the show is required to finish by under the premises licence (HH:MM). Left empty if the licence doesn't set one."
  - name: promoters
    description: "Promoter dimension. Grain: promoter_id. Type 1, so no history; for past contract terms go to Salesforce."
    columns:
      - name: promoter_id
        description: "Surrogate key. Tested unique + not_null in dbt."
      - name: legal_name
        description: "Registered company name. Always filled in, Legal won't countersign without it."
      - name: vat_number
        description: "GB + 9 digits, no spaces. Required for VAT-registered promoters only."
      - name: tier
        description: |-
          Service tier:
          - `key` - named account team
          - `managed` - shared AM
          - `self_serve` - portal only

          (These were `gold` / `silver` / `bronze` before the 2022 rebrand and you will still hear people say that.)
      - name: commission_rate
        description: "Our cut as a fraction between 0 and 1, so 0.08 is 8%. Rate card says 10 but everybody negotiates."
      - name: payment_terms_days
        description: "Days from show to payout. Contracts allow 7, 14 or 30, nothing else."
      - name: parent_promoter_id
        description: "Self-ref to promoters.promoter_id for subsidiaries; top-level companies have none."
      - name: account_manager
        description: "Login of the AM. Never null for key or managed accounts. Self-serve don't get one."
  - name: events
    description: "One row per performance, not per tour or production: a three-night run is three rows sharing a `tour_code`. Cancelled shows are kept."
    terms:
      - "Sellable event"
    columns:
      - name: event_id
        description: "Identifies the performance. No two rows share one."
      - name: venue_id
        description: "FK -> venues.venue_id"
      - name: promoter_id
        description: "Who is putting the show on (see `promoters`). Every event has one, you can't get past the first screen in Backstage without picking a promoter, so an inner join won't lose anything."
      - name: slug
        description: "URL slug: lowercase letters, digits, hyphens. Unique across the site."
      - name: genre
        description: "Top-level browse category - rock, pop, comedy and so on. Marketing add to these whenever they feel like it."
      - name: status
        description: "Lifecycle. Goes `on_sale` -> `sold_out` (maybe) -> `played`, or ends up `cancelled`. Those four are the only states."
      - name: event_date
        description: "Local date of the show, YYYY-MM-DD. Data starts Jan 2023; anything earlier lives in the BoxMaster archive."
      - name: original_date
        description: "Only set when the show has been moved, and then always earlier than event_date."
      - name: doors_time
        description: "doors, 24h clock, no seconds (19:30)"
      - name: min_age
        description: "Age restriction in years. 0 = all ages. Under 14s must be with an adult over 18 whatever this says."
      - name: tour_code
        description: "Each tour gets its own unique code, which is stamped on all of its dates. One-offs are NULL."
      - name: max_per_order
        description: "Anti-tout basket limit, set per show. Backstage won't accept more than 8."
  - name: price_levels
    description: "Current price list. Exactly one row for each event_id + level_code; a reprice overwrites in place."
    columns:
      - name: event_id
        description: "The event being priced. Unique in `events`, repeats here once for every price row."
      - name: level_code
        description: "P1 (dearest), P2, P3 (cheapest). Nothing to do with the P1-P4 priorities in support_cases."
      - name: level_label
        description: 'What the customer sees, such as "Stalls", "Circle" or "Restricted view". Typed in by the venue.'
      - name: face_value
        description: "Advertised price before fees, in the venue's currency. Runs from 10 up to a ceiling of 150."
      - name: allocation
        description: 'Number of tickets we''ve been given to sell. Positive, apart from -1 which the feed uses for "no fixed allocation". Filter that out before summing!!'
      - name: held_back
        description: "Production / guest list holds. >= 0. Released 48 hours before doors."
      - name: sort_order
        description: "Display order on the event page. Goes up in 10s so there's room to slot something in between."
      - name: is_dynamic
        description: "Y/N (text, not a real boolean, sorry)"
  - name: customers
    description: "Registered accounts, one row per customer_id. That isn't the same as one row per person, since people sign up again when they forget their password. Walk-up buyers aren't in here. PII, restricted role."
    terms:
      - "Contactable customer"
    columns:
      - name: customer_id
        description: "Account no. Unique, never reused."
      - name: email
        description: "Lower-cased on load. It's the login, so no two accounts can have the same address and CRM use it as their match key."
      - name: first_name
        description: "Marked as a required field on the current signup form, but guest-to-account conversions skip that form so expect some gaps."
      - name: phone
        description: "Mobile, optional. When we have it it's normalised to E.164 (leading +, digits only, no spaces)."
      - name: birth_year
        description: 'Four-digit year. Real values are 1940 or later; 1900 is the placeholder for "didn''t say".'
      - name: country
        description: "Billing country, 2 letters. Mostly GB, then a tail of IE, NL, DE and others."
      - name: locale
        description: "Email language. en-GB | en-IE | nl-NL | de-DE. We have been promised fr-FR for two years, it still hasn't shipped."
      - name: marketing_opt_in
        description: "0/1, no nulls. Consent is required before any promotional send."
      - name: loyalty_tier
        description: "Encore Club level. Everyone starts as 'fan', then 'regular', and the top level is 'vip'."
      - name: signup_source
        description: "Where the account was created. The ones Growth care about are `presale` and `waitlist`."
      - name: referred_by
        description: "customer_id of the friend who referred them, if any. One person can refer several."
      - name: created_at
        description: "UTC, yyyy-mm-dd hh:mm:ss"
  - name: promo_codes
    description: "Discount codes set up by Marketing, a row per code. Redemptions are not here, count them from orders.promo_code."
    columns:
      - name: promo_code
        description: "What the customer types. 8 chars, upper-case alphanumeric. Natural key."
      - name: campaign
        description: "Reporting group (student, winback, partner, ...)"
      - name: discount_type
        description: "Either `percent` or `fixed`; tells you how to read discount_value."
      - name: discount_value
        description: "Percentage points or a cash amount depending on the type. Fixed discounts never exceed 10."
      - name: max_redemptions
        description: "Cap on total uses. NULL = unlimited (never 0)."
      - name: valid_to
        description: "Last day the code works. Not nullable: open-ended codes get 9999-12-31."
      - name: single_use
        description: "1 if the code is limited to one use per customer, otherwise 0"
      - name: approved_by
        description: "Finance sign-off, required when the discount is over 20%. Blank the rest of the time."
  - name: orders
    description: |-
      ## Orders
      One row per checkout. An order covers a single event and has one or more tickets.

      **Watch out:** voided orders stay in the table, so filter on `order_status` for anything revenue-ish.
    terms:
      - "Gross ticket value"
      - "Fee revenue"
      - "Average order value"
      - "Unique buyers"
    columns:
      - name: order_id
        description: "primary key"
      - name: order_ref
        description: 'The reference on the confirmation email, and what customers read out on the phone. Always "SD-" followed by six digits.'
      - name: customer_id
        description: "Joins to customers.customer_id, except box office walk-ups, which all carry -1 and have no row over there."
      - name: event_id
        description: "References `events`. Not null."
      - name: channel
        description: "Sales channel. Possible values: web, app, phone, box_office."
      - name: order_status
        description: "paid / refunded / void. Baskets that are still `pending` sit in the checkout DB and never reach the warehouse."
      - name: currency
        description: "GBP for UK venues, EUR everywhere else. fx_rates also carries USD but we don't sell in it."
      - name: ticket_count
        description: "Tickets in the order, at least 1. Typically 1-2."
      - name: subtotal
        description: "Sum of tickets.price_paid for the order, before fees and discounts."
      - name: service_fee
        description: "10% of subtotal, waived (0) at the box office. Until 2022 this was a flat fee capped at 5.00 and was called booking_fee."
      - name: discount_amount
        description: "Stored as a positive number and subtracted. Zero rather than NULL when no code was used."
      - name: order_total
        description: "= subtotal + service_fee - discount_amount"
      - name: promo_code
        description: "Code applied, if any (max one per order). Matches promo_codes.promo_code."
      - name: ordered_at
        description: "When checkout finished (UTC). Never missing. Can be anything from a few days to about 3 months before the show."
      - name: delivery_method
        description: "Always `collect` for box office sales. Other channels choose between mobile, pdf and post."
  - name: tickets
    description: "One line per admission. (order_id, line_no) is unique, as is ticket_id. Refunded tickets are not removed."
    terms:
      - Comp
    columns:
      - name: ticket_id
        description: "Unique id for the ticket, survives transfers and resale."
      - name: order_id
        description: "Parent order. No orphans."
      - name: line_no
        description: "1, 2, 3... unique within the order"
      - name: barcode
        description: "13 digits, kept as text. Globally unique (it had better be)."
      - name: level_code
        description: "Price band. Use together with the order's event_id to look up price_levels; means nothing alone."
      - name: ticket_type
        description: |-
          | code | meaning |
          |---|---|
          | ADL | adult |
          | CHD | child |
          | CON | concession |
          | CMP | complimentary |

          Full list as per the box office manual.
      - name: price_paid
        description: "Per-ticket price excl. fees. Greater than zero unless it's a comp."
      - name: seating
        description: "GA=general admission, RS=reserved seat"
      - name: seat_row
        description: "Single letter A-Z (we skip I and O). Must be present on reserved seats; n/a for GA so null there."
      - name: seat_number
        description: "Position in the row, counting from 1. Seats 1-4 are generally on the aisle."
      - name: holder_name
        description: "Name on the ticket, for the minority of sales where photo ID is required at the door."
      - name: transfer_count
        description: "How many times it's been passed to a friend in the app. A ticket can be transferred twice at most."
  - name: payments
    description: "Payment attempts from the PSP webhooks. NOT one row per order: a decline followed by a retry gives two. At most one captured row per order."
    terms:
      - "Decline rate"
    columns:
      - name: payment_id
        description: "`pay_` + 8 hex chars. Unique."
      - name: order_id
        description: "fk orders. dupes expected, see attempt_no"
      - name: attempt_no
        description: "Starts at 1 for each order. Checkout locks you out after 5 tries."
      - name: psp
        description: "Payment provider. Always 'stripe' - the column is only here because Finance asked us to future-proof."
      - name: method
        description: "Tender type, including card and paypal. Wallets get their own value rather than being rolled into card."
      - name: result
        description: "captured or declined. Adapter collapses the provider's own statuses (`Authorised`, `Refused`, `requires_action` etc.) into those two."
      - name: amount_minor
        description: "Integer pence/cents, i.e. 2500 = 25.00. Never negative; money going back out is in `refunds`."
      - name: card_last4
        description: "Last 4 digits of the PAN, leading zeros kept. Card payments only. Doesn't uniquely identify a card."
      - name: decline_code
        description: "Issuer response on declines. The ones you'll get asked about are 51 (insufficient funds) and 54 (expired card). Null when result = 'captured'."
      - name: risk_score
        description: "Fraud score on a 0–100 scale, higher is dodgier. Risk team eyeball anything above 75."
      - name: sca_required
        description: "Whether 3-D Secure 2 was required (1) or exempted (0)."
  - name: refunds
    description: "Money returned to customers. We only do whole-order refunds, so an order shows up here once at most."
    terms:
      - "Refund rate"
    columns:
      - name: refund_id
        description: "Sequential, unique."
      - name: order_id
        description: "The order refunded; its order_status will be 'refunded' in `orders`."
      - name: reason_code
        description: "Picked from a fixed dropdown: 1 = show cancelled, 2 = show moved, 3 = duplicate purchase, 4 = goodwill."
      - name: refund_amount
        description: "Positive, in order currency. Fees are non-refundable so it never goes above the order's subtotal. Over 200 needs a team lead."
      - name: refund_to
        description: "'original' (back to whatever they paid with) or 'voucher'. No cheques since 2021, thank goodness."
      - name: processed_on
        description: "Date the money left us. Rows are only loaded once that has happened, so this is never empty."
      - name: agent_note
        description: "Free text. Agents are told to always leave one and mostly don't."
  - name: gate_scans
    description: "Raw log from the door scanners, one row every time a barcode is presented. Count distinct tickets if you want attendance."
    terms:
      - Attendance
    columns:
      - name: scan_id
        description: "uniq row id"
      - name: ticket_id
        description: "Resolved from the barcode at ingest. Unrecognised barcodes are dropped upstream, so every value here exists in tickets.ticket_id."
      - name: scanned_at
        description: "ISO 8601 with a trailing Z, unlike the other timestamps in this schema."
      - name: gate
        description: "Entrance name as the venue configured it. Often a compass point (North, South, East, West) but don't count on it."
      - name: device_id
        description: "Asset tag of the handheld, HH-nnn. Populated on all scans."
      - name: scan_result
        description: |-
          * OK: let in
          * DUPLICATE: already scanned
          * WRONG_GATE: sent round to another door
      - name: was_offline
        description: "True/false stored as 1/0. Scanner had no signal and checked against its cached list instead."
      - name: battery_pct
        description: "0-100. Device starts nagging below 20."
      - name: latency_ms
        description: "Round trip to the validation API. Target is under 300 ms, which we miss a lot. Not recorded when was_offline = 1."
  - name: resale_listings
    description: "Fan-to-fan exchange. A row per listing; the same ticket can be pulled and listed again."
    terms:
      - "Resale sell-through"
    columns:
      - name: ticket_id
        description: "Ticket on offer (tickets.ticket_id). Unique among live listings only."
      - name: seller_id
        description: "Seller's account -> `customers.customer_id`. Mandatory, we need someone to pay."
      - name: buyer_id
        description: "Null until sold, then the buyer's customer id. Can't be the same as seller_id."
      - name: listing_state
        description: "A listing is live until it is either sold or taken down by the seller, so you'll only ever see `live`, `sold` or `withdrawn`."
      - name: asking_price
        description: "Seller's price. Capped at 110% of what they paid."
      - name: markup_pct
        description: "Asking price vs price paid, in percent. Max 10. Goes negative when people just want rid."
      - name: listed_on
        description: "date listed, text, ISO (YYYY-MM-DD) so it sorts fine as a string"
      - name: view_count
        description: "Unique visitors to the listing page. Can be 0."
  - name: support_cases
    description: "Zendesk export. Zendesk calls these tickets; we say cases, for obvious reasons. One row per case, latest state only."
    columns:
      - name: case_id
        description: "Zendesk's number, 5 digits at the moment. Unique."
      - name: customer_id
        description: "Requester. Foreign key to customers; always resolves."
      - name: order_id
        description: "Linked order where the agent could find one (roughly three quarters of cases). Points at orders.order_id."
      - name: contact_channel
        description: "how they got in touch: email, phone or chat"
      - name: priority
        description: "P1 to P4. P1 means they're stood outside the venue right now."
      - name: topic
        description: "Set by the triage bot on creation (refund, login, resale, that sort of thing). NOT NULL."
      - name: case_state
        description: "One of open, pending, closed. Zendesk's `solved` is folded into closed by the staging model."
      - name: csat
        description: "Survey answer, from 1 (awful) to 5 (great). Most people don't reply, so mostly null."
      - name: first_reply_mins
        description: "Minutes to first human reply. SLA: max 240. Breaches are on the CX weekly dashboard."
      - name: closed_at
        description: "Always there once case_state is closed, and later than opened_at."
  - name: fx_rates
    description: "Daily FX. One row per currency per calendar day, no gaps."
    columns:
      - name: rate_date
        description: "Day the rate applies to. Forms the key along with currency."
      - name: currency
        description: "ISO 4217. Currently EUR, USD, and GBP itself to keep joins simple."
      - name: rate_to_gbp
        description: "Multiply by this to get pounds. Strictly positive; exactly 1 on the GBP rows."
      - name: source
        description: "Provider. All rows come from the ECB reference feed, so this is just 'ECB' throughout."
      - name: is_carried_forward
        description: "1 on Sat/Sun, when we repeat Friday's rate. Else 0."
  - name: settlements
    description: "What we owe promoters after a show has played. Each event is settled once, in a single row, so you can join from `events` without worrying about fan-out. Owner: Finance Ops."
    terms:
      - "Promoter payout"
    columns:
      - name: statement_no
        description: "Printed on the remittance advice, e.g. ST/2024/0412. Never repeated (audit requirement)."
      - name: period
        description: "Accounting month as YYYY-MM. Calendar months, not the 4-4-5 periods in NetSuite."
      - name: gross_sales
        description: "Ticket sales covered by the statement, ex fees. Can't be negative (clawbacks go through `adjustment`)."
      - name: adjustment
        description: "Manual correction, either sign. 0 on most rows."
      - name: net_payable
        description: "`gross_sales - commission + adjustment`, rounded to 2 dp."
      - name: event_id
        description: "Show being settled, from events.event_id. Cancelled shows never appear here."
      - name: payout_status
        description: "Allowed values are scheduled, paid and on_hold. A failed bank transfer just goes back to scheduled; there is no 'failed' status."
      - name: paid_on
        description: "Value date of the transfer. Required if payout_status = 'paid', otherwise null."
terms:
  - name: "Gross ticket value"
    definition: "GTV. `SUM(subtotal)` over orders where `order_status = 'paid'`. Excludes fees. Convert with fx_rates before adding currencies together."
  - name: "Fee revenue"
    definition: "What we keep from the customer side: SUM(orders.booking_fee) for paid orders."
  - name: "Average order value"
    definition: "AOV = SUM(order_total) / COUNT(DISTINCT order_id), paid orders only. (The old Tableau version used basket_value, which we dropped in 2022, so figures won't tie to old board packs.)"
  - name: "Unique buyers"
    definition: |-
      How many different accounts bought something.

      ```sql
      select count(distinct customer_id) as buyers
      from orders
      where order_status = 'paid' and customer_id <> -1
      ```
  - name: "Sellable event"
    definition: "An event you can buy for right now, i.e. status = 'on_sale'. Sold-out shows don't count even when there's resale stock."
  - name: "Contactable customer"
    definition: "Someone CRM is allowed to email: `marketing_opt_in = 1 AND unsubscribed_at IS NULL`."
  - name: Comp
    definition: "Free ticket (guest list, press, carers). `ticket_type = 'CMP'`; these always have price_paid = 0."
  - name: "Decline rate"
    definition: "sum(case when result = 'declined' then 1 else 0 end) * 1.0 / count(*) on payments. Per attempt, not per order. Should stay below 20% or Risk get twitchy."
  - name: "Refund rate"
    definition: "SUM(refunds.refund_amount) / SUM(orders.subtotal), by month of sale rather than month of refund."
  - name: Attendance
    definition: 'aka "the drop". COUNT(DISTINCT ticket_id) FROM gate_scans WHERE scan_result = ''OK'''
  - name: "Resale sell-through"
    definition: "Share of listings that find a buyer: `COUNT(buyer_id) * 1.0 / COUNT(listing_id)`."
  - name: "Promoter payout"
    definition: |-
      Cash actually sent to promoters. Finance calculate it as

          SELECT SUM(net_payable - withholding_tax) FROM settlements WHERE payout_status = 'paid'
