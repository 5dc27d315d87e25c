#!/usr/bin/env bash
# Installs the release of DataHub's MCP server that Metamend pins, where the tests look for it. Needs Python 3.11.
set -euo pipefail
cd "$(dirname "$0")/.."
package=$(grep -o 'mcp-server-datahub==[0-9.]*' src/catalog/datahub/connection/launch.ts)
python3 -m venv .cache/datahub-mcp
.cache/datahub-mcp/bin/pip install --no-compile --quiet --disable-pip-version-check "$package"
