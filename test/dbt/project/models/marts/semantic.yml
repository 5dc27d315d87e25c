semantic_models:
  - name: rides
    model: ref('fct_rides')
    defaults:
      agg_time_dimension: ride_date
    entities:
      - { name: ride, type: primary, expr: ride_id }
      - { name: rider, type: foreign, expr: rider_id }
    dimensions:
      - name: ride_date
        type: time
        type_params: { time_granularity: day }
      - name: status
        type: categorical
    measures:
      - { name: fares, agg: sum, expr: fare / 100.0 }
      - { name: rides_taken, agg: count, expr: ride_id }
      - { name: ride_minutes, agg: average, expr: minutes }

  - name: riders
    model: ref('dim_riders')
    entities:
      - { name: rider, type: primary, expr: rider_id }
    dimensions:
      - name: home_zone
        type: categorical

metrics:
  - name: takings
    label: Takings
    description: Fares that the scheme keeps, in pounds.
    type: simple
    type_params: { measure: fares }
    filter: "{{ Dimension('ride__status') }} = 'C'"

  - name: ride_count
    label: Rides taken
    type: simple
    type_params: { measure: rides_taken }

  - name: takings_per_ride
    label: Takings per ride
    type: ratio
    type_params: { numerator: takings, denominator: ride_count }

  - name: typical_ride
    label: Typical ride length
    description: In minutes.
    type: simple
    type_params: { measure: ride_minutes }

  - name: northern_rides
    label: Northern rides
    description: Rides by riders who live in the north.
    type: simple
    type_params: { measure: rides_taken }
    filter: "{{ Dimension('rider__home_zone') }} = 'north'"
