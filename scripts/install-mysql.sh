#!/usr/bin/env bash
# Installs MySQL's server where the tests look for it. Debian has only MariaDB, so it comes from conda-forge, through micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
[ ! -x .cache/mysql/bin/mysqld ] || exit 0
command -v micromamba >/dev/null || { echo "Installing MySQL needs micromamba: https://mamba.readthedocs.io" >&2; exit 1; }
micromamba create --yes --quiet --prefix "$PWD/.cache/mysql" --override-channels --channel conda-forge 'mysql-server=9.*'
