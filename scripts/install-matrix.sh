#!/usr/bin/env bash
# Installs HEAD outside the checkout, as a global tarball and as a git dependency, on each version of Node, and runs
# the demo, the server and the tutorial.
# Usage: scripts/install-matrix.sh [VERSION...]. Node comes from conda-forge, through micromamba.
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
[ $# -gt 0 ] || set -- 20 22 24
export JOBS=max npm_config_audit=false npm_config_fund=false npm_config_loglevel=error

try() { node "$source/scripts/try-install.mjs" "$1" && node "$source/scripts/try-tutorial.mjs" "$1" || echo FAILED; }

git clone --quiet "$source" clone
(cd clone && npm ci --include=dev --ignore-scripts && npm pack --pack-destination ..) >/dev/null

for version in "$@"; do
  micromamba create --yes --quiet --prefix "$work/node$version" --channel conda-forge "nodejs=$version" >/dev/null
  (
    # With its own headers, a native module compiles where they cannot be downloaded.
    export PATH="$work/node$version/bin:$PATH" npm_config_nodedir="$work/node$version"
    npm install --global --prefix "$work/global$version" "$work"/metamend-*.tgz >/dev/null
    echo "tarball  $(try "$work/global$version/bin/metamend")"
    mkdir "app$version" && cd "app$version" && echo '{}' >package.json
    npm install "git+file://$work/clone" >/dev/null
    echo "git URL  $(try "$PWD/node_modules/.bin/metamend")"
  )
done | tee results
! grep --quiet FAILED results
