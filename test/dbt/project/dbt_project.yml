# An invented bike-hire scheme, for the tests and benchmarks that need a whole dbt project.
name: cycles
profile: cycles
version: 1.0.0
flags:
  send_anonymous_usage_stats: false
on-run-start: "{{ load_raw() }}"
models:
  cycles:
    marts:
      +materialized: table
