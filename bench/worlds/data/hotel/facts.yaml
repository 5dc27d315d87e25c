- id: test-accounts
  kind: default-filter
  targets: [guests, guests.account_type, reservations, reservations.guest_id]
  text:
    Guests with account_type 'internal' are the web team's test profiles, and their reservations are test bookings that get canceled within
    the hour. Leave both out of every figure on guests, reservations or cancellations.
  mentions: [internal]
- id: reservation-status
  kind: spelling
  targets: [reservations.status, reservations, reservation_overview.status]
  text:
    A reservation's status is stored as 'reserved' (yet to arrive), 'in_house', 'departed' (checked out, the stay is completed), 'canceled'
    (with one L) or 'no_show'.
  mentions: [canceled, departed]
- id: room-nights-sold
  kind: default-filter
  targets: [reservation_nights, reservation_nights.reservation_id, reservations, reservations.status]
  text:
    Rows of reservation_nights stay in place when a reservation falls through. Room nights sold, and the occupancy and average rates built
    on them, leave out reservations whose status is 'canceled' or 'no_show'.
  mentions: [[canceled, departed], [no_show, in_house]]
- id: rate-cents
  kind: unit
  targets: [reservation_nights.nightly_rate, reservations.room_total, reservation_nights, reservations]
  text:
    reservation_nights.nightly_rate and reservations.room_total, which is the sum of a reservation's nightly rates, are in US cents. Divide
    by 100 for dollars.
  mentions: [[cents, "100"]]
- id: billing-cents
  kind: unit
  targets: [folio_lines.amount, payments.amount, folio_lines, payments]
  text: folio_lines.amount and payments.amount are in US cents. Divide by 100 for dollars.
  mentions: [[cents, "100"]]
- id: refund-lines
  kind: sign
  targets: [folio_lines.amount, folio_lines, folio_lines.category]
  text:
    A refund is a folio line with a negative amount, in the same category as the charge that it gives back, so a plain sum is net of refunds.
    Refunds have no category of their own and never appear in payments.
  mentions: [[negative, < 0, below zero]]
- id: ancillary-revenue
  kind: term
  targets: [folio_lines, folio_lines.category]
  term: Ancillary revenue
  text:
    Ancillary revenue is the sum of folio_lines.amount in the categories 'dining', 'minibar', 'spa' and 'parking', dated by business_date.
    The other categories ('room', 'resort_fee' and 'tax') are not ancillary.
  mentions: [[dining, resort_fee], [parking, tax]]
- id: captured-payments
  kind: default-filter
  targets: [payments, payments.status]
  text:
    Only payments with status 'captured' were collected. 'authorized' rows are card holds taken at check-in that never turn into money, and
    'declined' rows are failed attempts.
  mentions: [captured]
- id: current-tier
  kind: current-row
  targets:
    [loyalty_memberships, loyalty_memberships.effective_on, loyalty_memberships.tier, loyalty_memberships.guest_id]
  text:
    loyalty_memberships gains a row each time a member's tier goes up or down, and the old rows stay. A member's current tier is on the guest's
    row with the latest effective_on.
  mentions: [effective_on, [latest, most recent, newest, max]]
- id: commission-basis-points
  kind: unit
  targets: [channels.commission_rate, channels]
  text: "channels.commission_rate is in basis points of a reservation's room_total: 1500 means 15%, so divide by 10000 for a fraction."
  mentions: [[basis point, "10000", "10,000", hundredths of a percent]]
- id: country-codes
  kind: spelling
  targets: [guests.country, guests]
  text:
    guests.country is the country of residence as a three-letter ISO code, such as 'USA', 'CAN', 'GBR' for the United Kingdom and 'DEU' for
    Germany.
  mentions: [[three-letter, 3-letter, alpha-3, DEU, GBR]]
- id: room-moves
  kind: grain
  targets: [stays, stays.reservation_id]
  text:
    stays has one row per room occupied, so a guest who moves rooms has two rows with the same reservation_id. One guest stay is one reservation_id,
    from its earliest checked_in_at to its latest checked_out_at.
  mentions: [reservation, [move, per room, distinct, more than one]]
- id: archived-rooms
  kind: default-filter
  targets: [rooms, rooms.status]
  text:
    Rooms with status 'archived' no longer exist (they were converted in October 2024) and are left out of room counts and occupancy. Rooms
    that are 'active' or 'out_of_order' both count.
  mentions: [[archived, out_of_order]]
- id: rating-scale
  kind: unit
  targets: [reviews.overall_rating, reviews.source, reviews]
  text:
    overall_rating is out of 10 where source is 'Roamwise' and out of 5 for every other source. Halve Roamwise ratings to report them on the
    five-point scale.
  mentions: [Roamwise, ["10", halve, half, by 2]]
- id: cleanliness-unrated
  kind: sentinel
  targets: [reviews.cleanliness_rating, reviews]
  text:
    cleanliness_rating runs from 1 to 5, and 0 means that the guest skipped the question or was never asked it. Leave the zeros out of averages
    and shares.
  mentions: [["0", zero]]
- id: task-seconds
  kind: unit
  targets: [housekeeping_tasks.duration, housekeeping_tasks]
  text: housekeeping_tasks.duration is the time worked on the task, in seconds.
  mentions: [seconds]
- id: agency-tasks
  kind: null-meaning
  targets: [housekeeping_tasks.employee_id, housekeeping_tasks]
  text:
    A housekeeping task with a NULL employee_id was done by agency staff, who have no row in employees. It does not mean that the task is
    unassigned.
  mentions: [agency, ["NULL", empty, no employee]]
- id: ticket-priority
  kind: codes
  targets: [maintenance_tickets.priority, maintenance_tickets]
  text: A maintenance ticket's priority is 1 = low, 2 = normal, 3 = high or 4 = emergency.
  mentions: ["4", emergency, "1", low]
- id: fiscal-year
  kind: calendar
  targets:
    [
      folio_lines,
      folio_lines.business_date,
      reservations,
      reservation_nights,
      reviews,
      reviews.submitted_on,
      maintenance_tickets,
      maintenance_tickets.opened_at,
      housekeeping_tasks,
      housekeeping_tasks.completed_at,
    ]
  term: Fiscal year
  text:
    The fiscal year runs from April 1 to March 31 and is named for the year in which it ends. Fiscal 2025 is 2024-04-01 to 2025-03-31, and
    its first quarter is April to June 2024.
  mentions: [[April, 04-01], [March, 03-31, ends]]
- id: direct-booking
  kind: term
  targets: [channels, channels.name, reservations, reservations.channel_id]
  term: Direct booking
  text:
    A direct booking is a reservation whose channel is 'Website', 'Mobile App' or 'Call Center'. 'Front Desk' walk-ins and the 'Corporate
    Portal' pay no commission either, but do not count as direct.
  mentions: [Website, Mobile App, Call Center]
- id: pet-count
  kind: json
  targets: [reservations.special_requests, reservations]
  text:
    The number of pets on a reservation is under the key pet_count in the JSON of special_requests. With no pets the key is absent, or the
    whole column is NULL.
  mentions: [pet_count]
- id: old-companies
  kind: deprecated
  targets: [companies, corporate_accounts, reservations.corporate_account_id]
  text:
    companies is the old list of client companies and has not been updated since March 2024. Use corporate_accounts, which has every company
    with its current discount and account manager.
  mentions: [corporate_accounts]
- id: stale-payment-methods
  kind: stale
  targets: [payments.method]
  text: One of 'card', 'cash' or 'bank_transfer'.
  truth: "'mobile_wallet' has been a fourth method since February 2025."
- id: stale-email-unique
  kind: stale
  targets: [guests.email]
  text: Unique.
  truth: Some guests have signed up twice, so 60 addresses are each on two profiles.
- id: stale-phone-required
  kind: stale
  targets: [guests.phone]
  text: Never empty.
  truth: The phone number became optional in October 2024, and some profiles since then have NULL.
- id: stale-floor-range
  kind: stale
  targets: [rooms.floor]
  text: Between 1 and 4.
  truth: Floors run from 1 to 6; Larkmoor Commons has rooms on floors 5 and 6.
- id: holds-confirmation-unique
  kind: holds
  targets: [reservations.confirmation_number]
  text: Unique.
- id: holds-children-range
  kind: holds
  targets: [reservations.children]
  text: Between 0 and 3.
- id: holds-brands
  kind: holds
  targets: [properties.brand]
  text: One of 'Larkmoor', 'Signature' or 'Lodges'.
- id: holds-task-types
  kind: holds
  targets: [housekeeping_tasks.task_type]
  text: One of 'departure_clean', 'stayover_service' or 'deep_clean'.
- id: holds-folio-reservation
  kind: holds
  targets: [folios.reservation_id]
  text: Always matches a row in reservations.
- id: holds-employee-email
  kind: holds
  targets: [employees.email]
  text: Never empty.
- id: holds-rate-plan-code
  kind: holds
  targets: [rate_plans.code]
  text: Unique.
- id: holds-employment-types
  kind: holds
  targets: [employees.employment_type]
  text: One of 'full_time' or 'part_time'.
