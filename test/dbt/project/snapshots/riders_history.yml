snapshots:
  - name: riders_history
    description: Each plan that a rider has been on.
    relation: ref('stg_riders')
    config:
      unique_key: rider_id
      strategy: timestamp
      updated_at: updated_at
