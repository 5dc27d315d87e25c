version: 2

seeds:
  - name: stations
    description: One row per docking station.
    columns:
      - name: station_id
        data_tests: [unique, not_null]
      - name: zone
        description: The part of town.
