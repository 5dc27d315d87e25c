about: The sample is an outdoor-gear shop in DuckDB, with a half-documented catalog.
engine: duckdb
main: true
