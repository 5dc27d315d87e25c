version: 2

models:
  # Finance reads this one, so its columns are under contract.
  - name: fct_rides
    description: One row per ride.
    config:
      contract: { enforced: true }
      meta: { owner: operations }
    columns:
      - name: ride_id
        data_type: integer
        description: '{{ doc("identifier") }}'
        constraints:
          - type: primary_key
      - name: rider_id
        data_type: integer
      - name: station_id
        data_type: integer
      - name: ride_date
        data_type: date
      - name: minutes
        data_type: double
        description: How long the ride took.
        data_tests: [not_null]
      - name: fare
        data_type: integer
        description: '{{ doc("fare") }}'
      - name: status
        data_type: varchar
        description: "'C' = completed, 'X' = cancelled, 'R' = refunded."
        data_tests:
          - accepted_values:
              arguments:
                values: [C, X, R]
      - name: bike_kind # from the dock's reader
        data_type: integer

  - name: dim_riders
    description: One row per rider.
    latest_version: 2
    columns:
      - name: rider_id
        data_tests: [unique, not_null]
      - name: plan_code
        description: The rider's plan.
    versions:
      - v: 1
        deprecation_date: 2025-06-30
      - v: 2

  - name: zone_days
    description: Completed rides for each zone and day.

  - name: calendar_days
    time_spine:
      standard_granularity_column: date_day
    columns:
      - name: date_day
        granularity: day

exposures:
  - name: zone_report
    label: Weekly zone report
    type: dashboard
    owner: { name: planning }
    depends_on:
      - ref('zone_days')

  - name: rider_newsletter
    label: Rider newsletter
    type: application
    owner: { name: marketing }
    depends_on:
      - ref('dim_riders')
