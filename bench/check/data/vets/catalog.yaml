tables:
  - name: clinics
    description: "One row per hospital, open or closed. Ops maintains the list in the Site Master sheet and we pull it nightly. Closed sites are kept so old reports still join."
    columns:
      - name: clinic_id
        description: "PK."
      - name: clinic_code
        description: "Site code as printed on signage and POs: `LV-` plus four digits (LV-0042). Never reused. Before the rebrand these were 3-letter mnemonics like OAK or RVS, which you'll still see in old decks."
      - name: clinic_name
        description: 'Trading name. Acquired practices keep their own unique branding, so don''t expect "Larkfield" in here. Names repeat across towns; join on clinic_id.'
      - name: region
        description: "Ops region. We run four of them (Northeast, Southeast, Midwest and West), each with its own RVP."
      - name: state
        description: "2-letter USPS abbrev, upper case"
      - name: clinic_type
        description: "Kind of site:\n- `GP` general practice\n- `ER` emergency\n- `SPEC` specialty / referral\n- `MOB` mobile unit\n\n`URG` has been proposed for the urgent care pilot but isn't live."
      - name: opened_on
        description: "First day of trading. The group was only formed in 2012, but acquired sites carry their original date, so earlier ones are legit."
      - name: closed_on
        description: "Empty while the site is trading. When set it is always later than opened_on."
      - name: exam_rooms
        description: "# of consult rooms. The new-build template calls for 4 to 6, acquired sites are all over the place. Vans are 0."
      - name: is_24h
        description: "1 = staffed overnight, 0 = not. Only ER sites can be 1 (not all of them are)."
      - name: tax_rate
        description: "Local sales tax as a decimal fraction between 0 and 1 (0.05 = 5%)."
  - name: staff
    description: "Employees from the Workday feed, one record each. Current state only, no SCD2 history here - ask People Analytics if you need that."
    columns:
      - name: staff_id
        description: "Surrogate key (unique, not null). NOT the Workday employee number."
      - name: home_clinic_id
        description: "Where the person is normally rostered -> clinics.clinic_id. Floaters still get exactly one home site."
      - name: work_email
        description: "SSO login, lowercased. Every address ends in @larkfield.example."
      - name: role
        description: "DVM (veterinarian), RVT (registered tech), ASST (assistant), CSR (front desk) or PM (practice mgr). LVT and CVT from other states get mapped to RVT upstream."
      - name: license_no
        description: "State board licence. Required for DVMs and RVTs, null for everybody else."
      - name: fte
        description: "Fraction of full time, >0 and at most 1. 1.0 is a 40 hour week."
      - name: manager_id
        description: "Self-join to `staff_id`. The dozen people at the top of the tree have none."
      - name: hired_on
        description: "Hire date, YYYY-MM-DD (Workday shows it as MM/DD/YYYY, we convert on load)."
      - name: pay_band
        description: "Comp band, B1 through B4. Restricted - pls don't put this on shared dashboards."
      - name: badge_no
        description: "Six-digit door badge. Each number belongs to just one employee and is never reissued, so it's fine as a join key for the timeclock export."
  - name: clients
    description: "Pet owners, i.e. the people who pay. Grain is the account. One human can turn up more than once if they registered at two hospitals; the MDM project is supposed to fix that eventually."
    terms: [Active client]
    columns:
      - name: client_id
        description: "Uniquely identifies a client account."
      - name: full_name
        description: "First + last as typed at the desk. PII. Always filled in."
      - name: email
        description: "Portal login, so no two clients share an address. Missing for people who declined to give one."
      - name: phone
        description: "Main contact number, normalised to E.164 (`+12125550142`) with no spaces or punctuation, so it can go straight to Twilio."
      - name: postal_code
        description: "ZIP. Usually 5 digits, sometimes ZIP+4. Text so that New England keeps its leading zeros."
      - name: contact_pref
        description: "email | sms | phone | mail. Defaults to phone if we have no email on file."
      - name: referral_source
        description: 'Answer to "how did you hear about us", e.g. `google`, `friend`, `shelter`. Marketing adds options whenever they feel like it.'
      - name: marketing_opt_in
        description: "Y/N, or NULL where we never asked. Explicit consent is required before any promo send, so treat NULL as a no."
      - name: legacy_id
        description: "AVImark account no. for migrated clients. Was only unique inside each practice's own database, so expect collisions here. Null for anyone created after the cutover."
      - name: account_balance
        description: "What they owe us in USD; below zero means they're in credit. Accounts over 500 get a collections letter."
      - name: created_at
        description: "Account creation ts (UTC). Nothing earlier than 2018-01-01."
  - name: patients
    description: "The animals. One row per pet, and a client can have any number of them, including none."
    columns:
      - name: patient_id
        description: "primary key"
      - name: client_id
        description: "Current owner. FK to `clients`, mandatory. Overwritten when a pet is rehomed."
      - name: pet_name
        description: "Call name. Far from unique, we have hundreds of Bellas."
      - name: species
        description: "We only see dogs, cats, rabbits and birds, so this is going to be `canine`, `feline`, `rabbit` or `avian`. Lower case since the 2022 cleanup."
      - name: breed
        description: "Picklist value such as Beagle, Siamese or DSH (domestic shorthair). Only captured when species is 'canine' or 'feline'."
      - name: sex
        description: "M/F = intact, MN = male neutered, FS = female spayed, U = unknown"
      - name: birth_date
        description: "DOB, often the owner's best guess. Never NULL, but watch out: unknowns are loaded as 1900-01-01. Real values start in 2008."
      - name: microchip_no
        description: "15-digit ISO chip number. Unique where present; roughly a quarter of pets aren't chipped."
      - name: is_deceased
        description: "0/1. If this is 1 then `deceased_on` must be populated. ALWAYS filter on it before sending reminders!!"
      - name: deceased_on
        description: "Date of death; null for living pets."
      - name: insurer
        description: "Pet insurance carrier, if any. Trupanion and Nationwide are the two we have a claims integration with, the others are handled on paper."
      - name: primary_clinic_id
        description: "Pet's usual hospital; must be a valid clinics.clinic_id"
  - name: appointments
    description: "Everything put in the diary since Jan 2023, whether or not the pet turned up. One row per booking; a patient will normally have several over time. For what actually happened in the room see `visits`."
    terms: [No-show rate]
    columns:
      - name: appointment_id
        description: "Booking id from the scheduler. No dupes."
      - name: patient_id
        description: "Pet being seen, ref. patients.patient_id"
      - name: clinic_id
        description: "Hospital booked. Every value has a match in clinics, so an inner join is safe."
      - name: starts_at
        description: "Slot start in clinic local time, no offset. Falls on a quarter hour."
      - name: slot_minutes
        description: "Booked length. Standard consult is 30; the scheduler won't accept under 15 or over 60."
      - name: status
        description: "Final outcome of the booking.\n\n* **attended** - pet arrived\n* **cancelled** - called off ahead of time\n* **no_show** - didn't come, didn't call\n\nThat's the complete set."
      - name: channel
        description: "how it was booked: phone / web / front_desk"
      - name: cancel_reason
        description: "Mandatory when status = 'cancelled', otherwise left blank. `cost` and `weather` are the ones Ops tends to ask about."
      - name: requested_vet_id
        description: 'staff_id of the doctor the owner asked for, or -1 for "no preference" (there''s no -1 row in staff, so left join).'
      - name: deposit_required
        description: "Whether a $50 deposit was required to hold the slot (1) or not (0)."
      - name: reminders_sent
        description: "Count of texts/emails sent ahead of the appt. Capped at 3 so we don't spam people."
  - name: visits
    description: "One row per patient encounter, booked or walk-in. Vitals are whatever was taken at intake. Until 2023 this was split across `visits_gp` and `visits_er`; both are gone now."
    terms: [Completed visit, Door-to-door time]
    columns:
      - name: visit_id
        description: "Encounter key. Unique, but the sequence has gaps, so don't use max() as a count."
      - name: appointment_id
        description: "Links back to appointments. Walk-ins have none. A booking yields at most one visit."
      - name: patient_id
        description: "The animal seen. Count distinct on this to get unique patients for the board pack."
      - name: clinic_id
        description: "FK clinics. not null"
      - name: vet_id
        description: "Attending doctor (see `staff`). The PIMS won't let you open a chart without one, so this is populated on every row."
      - name: checked_in_at
        description: "Arrival time, `YYYY-MM-DD HH:MM:SS`. Never missing, unlike checked_out_at."
      - name: checked_out_at
        description: "When they left. Not null once the visit is out of OPEN status, and never before check-in."
      - name: status
        description: "OPEN until the chart is closed, then one of DONE, XFER (sent on to another hospital) or LWBS (left without being seen). The old `CLOSED` code was backfilled to DONE in 2023."
      - name: triage_level
        description: "1 (resus) to 5 (non-urgent). Walk-ins only. Levels 1-2 are supposed to be seen within 10 minutes."
      - name: weight_kg
        description: "Body weight in kg, positive when recorded. Cats are mostly 3-7, big dogs can go past 60. Anything over 40 needs a two-person lift."
      - name: temp_c
        description: "Rectal temp, Celsius. Normal range is 38.0–39.2; outside that the chart shows a warning. Not taken for birds or reptiles."
      - name: body_condition
        description: "BCS on the five-point scale, where 1 is emaciated and 5 is obese."
      - name: pain_score
        description: "Colorado pain scale, 0-4. 99 = not assessed, take those out before averaging."
      - name: chief_complaint
        description: "Free text from reception, quality varies a lot. Compulsory field on the check-in screen, no nulls."
  - name: products
    description: "Item master: anything that can go on a bill, services included. One row per SKU."
    terms: [Product margin]
    columns:
      - name: product_id
        description: "Internal id, distinct for each item."
      - name: sku
        description: "Three capital letters, a dash, then five digits - DRG-00013 and so on. Unique."
      - name: product_name
        description: "Label text, 60 chars max. The same drug + strength can be listed twice if we buy it from two distributors."
      - name: category
        description: "One of 'drug', 'vaccine', 'diet', 'service', 'supply'. Drives the GL mapping in NetSuite."
      - name: dea_schedule
        description: "Controlled substance schedule as a Roman numeral. The DEA has five (I to V), we only stock II, III and IV. NULL = not controlled."
      - name: unit_cost
        description: "Latest landed cost, USD. Zero for services, never negative."
      - name: list_price
        description: "Price before discounts. Always above unit_cost. Pricing aims for a markup of 80-120% but it's a guideline, nothing more."
      - name: uom
        description: "Selling unit (tab, ml, bag, etc.)"
      - name: rx_required
        description: "1 if a prescription is required to sell it. True for everything in the drug category."
  - name: prescriptions
    description: "Scripts written by our doctors. There's only ever one row per visit, so you can join this to `visits` on visit_id without fanning out."
    columns:
      - name: rx_id
        description: "Rx number printed on the label; unique chain-wide."
      - name: visit_id
        description: "Encounter it was written at. Required (no exam, no script), and has to exist in visits."
      - name: product_id
        description: "The medication. Always a `products` row whose category is 'drug'."
      - name: prescriber_id
        description: "Who signed it. Always resolves to a row in staff (staff_id), which is how Compliance gets the licence number."
      - name: route
        description: "PO = by mouth, SC = under the skin, IM = intramuscular, IV = intravenous, TOP = topical. Some docs write SQ; staging folds that into SC."
      - name: frequency
        description: "Dosing shorthand. You'll see SID (once daily), BID (twice) and TID (three times), plus a few less obvious ones - ask a tech."
      - name: days_supply
        description: "Days covered by one fill, anywhere from 1 up to a hard limit of 90."
      - name: refills
        description: "Refills authorised, 0–5. Must be 0 for Schedule II drugs."
      - name: filled_by
        description: "Mostly `in_house`. The rest go out via `home_delivery` or to an `external` pharmacy (Chewy, Costco, whoever)."
  - name: vaccinations
    description: "Doses given, one per row. Dogs and cats only at the moment. Boosters mean that patient + vaccine isn't a key."
    terms: [Overdue vaccine]
    columns:
      - name: vaccination_id
        description: "Row id. tests: unique, not_null"
      - name: patient_id
        description: "-> patients"
      - name: vaccine_code
        description: "The core vaccines are RAB, DHPP and FVRCP. Lifestyle (non-core) ones have codes of their own and show up here too."
      - name: given_on
        description: "ISO date administered."
      - name: next_due_on
        description: "Booster due date, after given_on. Typically 1 year out, 3 for some rabies products, or just 3 weeks mid-series. Future dates are expected."
      - name: lot_no
        description: "Manufacturer lot off the vial. We need it for recalls, so it can't be left empty. Many doses share a lot."
      - name: rabies_tag
        description: "Tag no., year then a six-digit serial (2024-001234). Present on every RAB row and no others. A tag is never issued twice."
      - name: reaction
        description: "Adverse reaction: none, mild or severe. Note that 'none' is a literal string, there are no NULLs."
  - name: lab_results
    description: "Bloodwork, long format.\n\n**Grain:** accession_no + analyte\n**Sources:** bench analysers, IDEXX VetConnect, Antech SFTP\n**Owner:** Clinical Data"
    columns:
      - name: accession_no
        description: "Unique per sample, so it repeats here for each analyte run on that tube. `A` + 7 digits."
      - name: analyte
        description: "Test mnemonic, for instance ALT, BUN, CREA."
      - name: visit_id
        description: "Visit at which the sample was drawn (visits.visit_id). Most visits have no labs."
      - name: result_value
        description: "Numeric result. Scale depends on the analyte: HCT is a percentage so stays within 0-100, while glucose can go well above that. NULL if there wasn't enough sample."
      - name: unit
        description: "Unit for result_value. Each analyte uses a single unit; we don't get SI (mmol/L) from any of our labs."
      - name: flag
        description: "Vs. reference interval. L=low, N=normal, H=high, QNS=quantity not sufficient. Nothing else gets through the loader."
      - name: lab
        description: "Who ran it. INHOUSE unless it was sent out, in which case IDEXX or ANTECH."
      - name: resulted_on
        description: "Day the result came back, stored as yyyy-mm-dd whichever lab sent it."
      - name: turnaround_hrs
        description: "Hours from draw to result. The SLA is 24 max, and we claim a credit from the lab on breaches."
  - name: invoices
    description: "Invoice headers, 1 row per invoice_id. Voids stay in the table. Line detail is in invoice_lines."
    terms: [Net revenue, Average client transaction]
    columns:
      - name: invoice_id
        description: "Key. Every invoice has at least one line in `invoice_lines`."
      - name: invoice_no
        description: "Customer-facing number, INV-YYYY-NNNNNN. Not duplicated across clinics (it used to be, pre-2023)."
      - name: visit_id
        description: "Visit being billed. NOT NULL - counter sales go through the retail POS and never land here."
      - name: client_id
        description: "Bill-to party, references clients(client_id)."
      - name: issued_on
        description: "Invoice date. Our FY runs Feb 1 to Jan 31, so go through the fiscal calendar rather than taking the year off this."
      - name: status
        description: "Starts life as `open` and ends up `paid`, `void` or `written_off`."
      - name: currency
        description: "Always USD. Added for the Canadian expansion (CAD), which never happened."
      - name: subtotal
        description: "Sum of the invoice's line_total values, after discounts and before tax. Can be 0 if everything was comped."
      - name: tax_amount
        description: "Sales tax in dollars, not a rate. Rates run from 0 to 7.5% depending on where you are."
      - name: total_amount
        description: "= subtotal + tax_amount"
      - name: terms_days
        description: "Payment terms. 0 (due at checkout) for most; approved accounts like rescues get 30 or 60."
  - name: invoice_lines
    description: "Billed items. The combination of `invoice_id` and `line_no` is unique; neither is by itself."
    columns:
      - name: invoice_id
        description: "Parent invoice. No orphans."
      - name: line_no
        description: "Position on the invoice, from 1. Unique within an invoice."
      - name: product_id
        description: "Foreign key to products.product_id. Discontinued items are never removed from the item master, so every line finds its product."
      - name: quantity
        description: "Units sold. Whole numbers; positive except on returns, which are keyed as negatives."
      - name: unit_price
        description: "Price each at time of sale, > 0 (freebies are done via the discount)."
      - name: discount_pct
        description: "Percent off, 0-100 (so 15 means 15%, not 0.15). Anything above 20 requires manager sign-off."
      - name: line_total
        description: "`quantity * unit_price * (1 - discount_pct / 100.0)`, rounded to cents"
  - name: payments
    description: "Money received against invoices, a row for each tender. Doesn't include wellness plan subscriptions, those are billed in Recurly."
    columns:
      - name: payment_id
        description: "unique id for the tender"
      - name: invoice_id
        description: "Invoice being settled. We don't do split payments, so a given invoice appears here once at most."
      - name: method
        description: "Tender type. Accepted values:\n  - card\n  - cash\n  - check\n  - carecredit (third-party financing)"
      - name: amount
        description: "USD. Should roughly tie to the bank deposit by day. Cash over 10,000 would need an IRS Form 8300, hasn't come up yet."
      - name: card_last4
        description: "Last 4 digits of the PAN, as text. Always there for card payments, n/a (NULL) on other methods."
      - name: processor_ref
        description: "Gateway reference, begins with `ch_`. Cash and checks don't get one. Unique as far as I can tell. -MK"
      - name: paid_at
        description: "ISO 8601 in UTC with a trailing Z. Careful, this is different from the visit timestamps, which are local."
      - name: entry_mode
        description: "Card payments only, null otherwise. Terminal sends either C (chip), S (swipe) or K (keyed in)."
  - name: wellness_plans
    description: "Enrollments in the Larkfield Care subscription. A pet has no more than one live enrollment at a time, but if it lapses and re-joins it gets a second row."
    terms: [Plan MRR]
    columns:
      - name: enrollment_id
        description: "PK, from Recurly"
      - name: patient_id
        description: "Covered pet (plans are per pet, not per household). Unique among rows where ended_on is null."
      - name: tier
        description: "Essential, Plus or Complete. These were Bronze / Silver / Gold until the 2023 relaunch; history has been restated."
      - name: monthly_fee
        description: "Locked in at signup. Our cheapest plan is $29.95 and nobody pays more than $69.95."
      - name: billing_day
        description: "Day of month we charge, 1..28. People who sign up on the 29th-31st are moved to the 1st."
      - name: started_on
        description: "Coverage start. Required."
      - name: ended_on
        description: "Last covered day. Open-ended plans are NULL here; we stopped using 9999-12-31 a while back."
      - name: state
        description: "Lifecycle state, nothing to do with the US state on `clinics`. active, past_due, ended."
  - name: inventory_snapshots
    description: "Month-end stock levels for the 20 hospitals on the inventory pilot. Exactly one row for each snapshot_date / clinic_id / product_id combination."
    terms: [Low stock]
    columns:
      - name: snapshot_date
        description: "Always the last calendar day of the month. First one was 2025-01-31."
      - name: clinic_id
        description: "Pilot site. Joins to clinics, though most clinics have no rows here."
      - name: product_id
        description: "Stocked item, FK products. Services never appear."
      - name: storage
        description: "Where it's kept. Vaccines belong in `fridge` (2-8 °C) and controlled drugs in `safe`; other locations exist for everything else."
      - name: qty_on_hand
        description: "Units in stock. Floored at zero in the staging model, so you won't see negatives."
      - name: reorder_point
        description: "Minimum we want on hand before a PO is raised. 0 switches auto-reorder off. Multiples of 5."
      - name: counted_by
        description: "staff_id of whoever did the physical count. Optional: blank means the figure is system-calculated."
terms:
  - name: Completed visit
    definition: "A visit where `status = 'DONE'` and `checked_out_at IS NOT NULL`. Transfers and walk-outs don't count."
  - name: Door-to-door time
    definition: "Minutes in the building: `(julianday(discharged_at) - julianday(checked_in_at)) * 1440`. Report the median."
  - name: No-show rate
    definition: "SUM(CASE WHEN status = 'no_show' THEN 1 ELSE 0 END) * 1.0 / COUNT(*) over appointments. Target is under 4%. Until 2023 we used a `missed_flag` column for this, since dropped."
  - name: Net revenue
    definition: "What Finance reports to the board.\n\n```sql\nselect sum(subtotal - refund_amount)\nfrom invoices\nwhere status in ('paid', 'open')\n```\n\nExcludes sales tax."
  - name: Average client transaction
    definition: "ACT for short. `SUM(total_amount) / COUNT(DISTINCT invoice_id)`, paid invoices only. The NetSuite report calls it avg_ticket."
  - name: Product margin
    definition: "(list_price - unit_cost) / list_price. Comes out at 100% for services since labour isn't costed."
  - name: Plan MRR
    definition: "Monthly recurring revenue, `SUM(monthly_fee)` where `state IN ('active', 'past_due')`. Multiply by 12 for ARR."
  - name: Overdue vaccine
    definition: "Take the latest dose per patient and vaccine; it's overdue if `next_due_on < date('now', '-30 days')`. The 30 days is a grace period agreed with the medical directors."
  - name: Low stock
    definition: "An item is low when qty_on_hand < safety_stock on the most recent snapshot."
  - name: Active client
    definition: "An owner with at least one visit, for any of their pets, in the trailing 18 months. Go from `visits.patient_id` to `patients.client_id` and count unique owners."
