version: 2

sources:
  - name: raw
    tables:
      - name: riders
        columns:
          - name: email
            config:
              meta: { contains_pii: true }
      - name: rides
