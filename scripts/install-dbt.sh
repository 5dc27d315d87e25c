#!/usr/bin/env bash
# Installs dbt with its DuckDB adapter where the tests look for it. The newest dbt-core downloads more from GitHub as it installs.
set -euo pipefail
cd "$(dirname "$0")/.."
python3 -m venv .cache/dbt
.cache/dbt/bin/pip install --no-compile --quiet --disable-pip-version-check 'dbt-core==1.10.*' 'dbt-duckdb==1.10.*'
