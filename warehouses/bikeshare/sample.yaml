about: The sample is a city's bike-share scheme in SQLite, with a half-documented catalog.
engine: sqlite
