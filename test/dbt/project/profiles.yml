cycles:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: cycles.duckdb
