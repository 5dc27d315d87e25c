tables:
  - name: channels
    owners: [revenue-management]
    terms: [Direct booking]
    columns:
      - name: name
        description: Name of the channel.
      - name: commission_rate
        description: "channels.commission_rate is in basis points of a reservation's room_total: 1500 means 15%, so divide by 10000 for a fraction."
  - name: companies
    description:
      companies is the old list of client companies and has not been updated since March 2024. Use corporate_accounts, which has every
      company with its current discount and account manager.
  - name: corporate_accounts
    description:
      companies is the old list of client companies and has not been updated since March 2024. Use corporate_accounts, which has every
      company with its current discount and account manager.
  - name: employees
    description: Hotel staff.
    owners: [people-team]
    columns:
      - name: first_name
        tags: [pii]
      - name: last_name
        tags: [pii]
      - name: email
        description: Work email address. Never empty.
        tags: [pii]
      - name: employment_type
        description: Kind of contract. One of 'full_time' or 'part_time'.
      - name: left_on
        description: Last day of employment.
  - name: folio_lines
    description: Lines posted to folios.
    owners: [finance]
    terms: [Ancillary revenue, Fiscal year]
    columns:
      - name: business_date
        description: Day on which the line was posted.
      - name: amount
        description:
          Amount of the line. folio_lines.amount and payments.amount are in US cents. Divide by 100 for dollars. A refund is a folio
          line with a negative amount, in the same category as the charge that it gives back, so a plain sum is net of refunds. Refunds have no
          category of their own and never appear in payments.
  - name: folios
    description: Guest bills.
    owners: [finance]
    terms: [Folio]
    columns:
      - name: reservation_id
        description: The reservation billed. Always matches a row in reservations.
  - name: guests
    description: Guest profiles from the booking application.
    owners: [guest-relations]
    columns:
      - name: first_name
        tags: [pii]
      - name: last_name
        tags: [pii]
      - name: email
        description: Contact email address. The same address can be on more than one profile.
        tags: [pii]
      - name: phone
        description: Contact phone number. Optional since October 2024, and NULL where none was given.
        tags: [pii]
      - name: country
        description:
          The guest's country. guests.country is the country of residence as a three-letter ISO code, such as 'USA', 'CAN', 'GBR' for
          the United Kingdom and 'DEU' for Germany.
      - name: account_type
        description:
          Guests with account_type 'internal' are the web team's test profiles, and their reservations are test bookings that get canceled
          within the hour. Leave both out of every figure on guests, reservations or cancellations.
  - name: housekeeping_tasks
    description: Housekeeping log.
    owners: [operations]
    terms: [Fiscal year]
    columns:
      - name: employee_id
        description:
          A housekeeping task with a NULL employee_id was done by agency staff, who have no row in employees. It does not mean that
          the task is unassigned.
      - name: task_type
        description: Kind of task. One of 'departure_clean', 'stayover_service' or 'deep_clean'.
      - name: duration
        description: How long the task took. housekeeping_tasks.duration is the time worked on the task, in seconds.
  - name: loyalty_memberships
    description:
      loyalty_memberships gains a row each time a member's tier goes up or down, and the old rows stay. A member's current tier is
      on the guest's row with the latest effective_on.
    columns:
      - name: member_number
        tags: [pii]
      - name: tier
        description: Loyalty tier.
  - name: maintenance_tickets
    terms: [Fiscal year]
    columns:
      - name: priority
        description: Priority of the ticket. A maintenance ticket's priority is 1 = low, 2 = normal, 3 = high or 4 = emergency.
  - name: payments
    owners: [finance]
    columns:
      - name: method
        description: How the guest paid. One of 'card', 'cash', 'bank_transfer' or 'mobile_wallet'.
      - name: status
        description:
          Only payments with status 'captured' were collected. 'authorized' rows are card holds taken at check-in that never turn into
          money, and 'declined' rows are failed attempts.
      - name: amount
        description: folio_lines.amount and payments.amount are in US cents. Divide by 100 for dollars.
      - name: processed_at
        description: When the payment was processed.
  - name: properties
    description: The hotels of the group.
    owners: [operations]
    columns:
      - name: name
        description: Name of the hotel.
      - name: brand
        description: Brand of the hotel. One of 'Larkmoor', 'Signature' or 'Lodges'.
      - name: city
        description: City of the hotel.
  - name: rate_plans
    description: Rate plans on offer.
    owners: [revenue-management]
    columns:
      - name: code
        description: Short code of the plan. Unique.
  - name: reservation_nights
    description:
      Rows of reservation_nights stay in place when a reservation falls through. Room nights sold, and the occupancy and average rates
      built on them, leave out reservations whose status is 'canceled' or 'no_show'.
    terms: [Fiscal year]
    columns:
      - name: nightly_rate
        description:
          Rate for the night. reservation_nights.nightly_rate and reservations.room_total, which is the sum of a reservation's nightly
          rates, are in US cents. Divide by 100 for dollars.
  - name: reservation_overview
    columns:
      - name: status
        description:
          A reservation's status is stored as 'reserved' (yet to arrive), 'in_house', 'departed' (checked out, the stay is completed),
          'canceled' (with one L) or 'no_show'.
  - name: reservations
    description: Reservations at all hotels.
    owners: [revenue-management]
    terms: [Lead time, Fiscal year, Direct booking]
    columns:
      - name: confirmation_number
        description: Number given to the guest. Unique.
      - name: guest_id
        description:
          Guests with account_type 'internal' are the web team's test profiles, and their reservations are test bookings that get canceled
          within the hour. Leave both out of every figure on guests, reservations or cancellations.
      - name: status
        description:
          Status of the reservation. A reservation's status is stored as 'reserved' (yet to arrive), 'in_house', 'departed' (checked
          out, the stay is completed), 'canceled' (with one L) or 'no_show'.
      - name: arrival_date
        description: Date of arrival.
      - name: departure_date
        description: Date of departure.
      - name: children
        description: Number of children. Between 0 and 3.
      - name: room_total
        description:
          reservation_nights.nightly_rate and reservations.room_total, which is the sum of a reservation's nightly rates, are in US
          cents. Divide by 100 for dollars.
      - name: special_requests
        description:
          Requests made with the booking. The number of pets on a reservation is under the key pet_count in the JSON of special_requests.
          With no pets the key is absent, or the whole column is NULL.
      - name: created_at
        description: When the reservation was made.
      - name: status_changed_at
        description: When the status last changed.
  - name: reviews
    description: Guest reviews.
    terms: [Fiscal year]
    columns:
      - name: overall_rating
        description:
          Rating given by the guest. overall_rating is out of 10 where source is 'Roamwise' and out of 5 for every other source. Halve
          Roamwise ratings to report them on the five-point scale.
      - name: cleanliness_rating
        description:
          cleanliness_rating runs from 1 to 5, and 0 means that the guest skipped the question or was never asked it. Leave the zeros
          out of averages and shares.
      - name: comment
        description: Text of the review.
      - name: responded_on
        description: When the hotel replied.
  - name: rooms
    description: Guest rooms.
    columns:
      - name: room_number
        description: Number on the door.
      - name: floor
        description: Floor of the building. Between 1 and 6.
      - name: status
        description:
          Rooms with status 'archived' no longer exist (they were converted in October 2024) and are left out of room counts and occupancy.
          Rooms that are 'active' or 'out_of_order' both count.
  - name: stays
    description:
      Check-in and check-out records. stays has one row per room occupied, so a guest who moves rooms has two rows with the same reservation_id.
      One guest stay is one reservation_id, from its earliest checked_in_at to its latest checked_out_at.
    columns:
      - name: checked_in_at
        description: Time of check-in.
terms:
  - name: Folio
    definition: A guest's bill for one visit.
  - name: Lead time
    definition: The number of days from the day a reservation was made to its arrival date.
  - name: Ancillary revenue
    definition:
      Ancillary revenue is the sum of folio_lines.amount in the categories 'dining', 'minibar', 'spa' and 'parking', dated by business_date.
      The other categories ('room', 'resort_fee' and 'tax') are not ancillary.
  - name: Fiscal year
    definition:
      The fiscal year runs from April 1 to March 31 and is named for the year in which it ends. Fiscal 2025 is 2024-04-01 to 2025-03-31,
      and its first quarter is April to June 2024.
  - name: Direct booking
    definition:
      A direct booking is a reservation whose channel is 'Website', 'Mobile App' or 'Call Center'. 'Front Desk' walk-ins and the 'Corporate
      Portal' pay no commission either, but do not count as direct.
