# What the scheme's data team got round to writing down.
tables:
  - name: stations
    description: The places where bikes are picked up and returned.
    owners: [network-planning]
    columns:
      - name: district
        description: "One of 'Old Town', 'Harbourside', 'University' or 'Northgate'."
  - name: bikes
    description: The fleet.
    owners: [workshop]
    columns:
      - name: bought_on
        description: The day of purchase.
  - name: riders
    description: Everyone who has signed up.
    owners: [membership]
    columns:
      - name: plan
        description: How the rider pays.
  - name: trips
    description: One row per ride, from unlocking to docking.
    owners: [network-planning]
    columns:
      - name: station_id
        description: Where the ride began.
      - name: fare
        description: What the rider was charged.
