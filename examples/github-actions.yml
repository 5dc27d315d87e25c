# Save as .github/workflows/text-to-sql.yml, in a repository that has metamend.yaml, suite.yaml and catalog.yaml,
# and Metamend among its package.json's dependencies.
name: Text-to-SQL
on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  suite:
    runs-on: ubuntu-latest
    env:
      GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci

      # The state holds the answers that --changed reuses. Another catalog.yaml starts a new one,
      # since an import keeps a description that the file no longer mentions.
      - uses: actions/cache/restore@v4
        with:
          path: .metamend
          key: metamend-state-${{ hashFiles('catalog.yaml') }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: metamend-state-${{ hashFiles('catalog.yaml') }}-

      # Main's last whole run.
      - uses: actions/cache/restore@v4
        with:
          path: baseline.json
          key: metamend-baseline-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: metamend-baseline-

      # Leave this step out if the catalog is DataHub.
      - name: Load the catalog
        run: |
          npx metamend catalog sync
          npx metamend catalog import catalog.yaml

      - name: Run the suite
        env:
          EVENT: ${{ github.event_name }}
        run: |
          flags=(--min-pass 80% --budget 2000)
          # The nightly run asks afresh, and so notices a model that changed behind its name.
          if [ "$EVENT" != schedule ]; then flags+=(--changed); fi
          if [ "$EVENT" = pull_request ] && [ -f baseline.json ]; then flags+=(--baseline baseline.json); fi
          npx metamend run suite.yaml "${flags[@]}" --junit reports/junit.xml \
            --report reports/run.json --report reports/run.md --report reports/run.html

      - name: Keep the run as the baseline
        if: github.event_name != 'pull_request'
        run: cp reports/run.json baseline.json

      - uses: actions/cache/save@v4
        if: github.event_name != 'pull_request'
        with:
          path: baseline.json
          key: metamend-baseline-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Show the summary
        if: ${{ !cancelled() }}
        run: if [ -f reports/run.md ]; then cat reports/run.md >> "$GITHUB_STEP_SUMMARY"; fi

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: metamend-reports
          path: reports

      # Also after a failure, so that no answer is paid for twice.
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: .metamend
          key: metamend-state-${{ hashFiles('catalog.yaml') }}-${{ github.run_id }}-${{ github.run_attempt }}
