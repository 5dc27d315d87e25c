version: 2

models:
  - name: stg_rides
    description: The loader's rides, without its duplicates.
    columns:
      - name: fare
        description: '{{ doc("fare") }}'
      - name: rider_id
        description: '{{ doc("identifier") }}'
