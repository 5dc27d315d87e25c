# Save as .github/workflows/dbt-review.yml, in a dbt repository that has suite.yaml, dbt in its
# requirements.txt, Metamend among its package.json's dependencies, and a profile with the targets "prod" and "ci".
name: dbt review
on: pull_request

permissions:
  contents: read

jobs:
  impact:
    runs-on: ubuntu-latest
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: npm ci && pip install -r requirements.txt

      # It only reads production. If your deployment keeps its target/ folder, fetch that instead.
      - name: Describe the base branch
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$BASE"
          cd "$RUNNER_TEMP/base"
          dbt deps
          dbt docs generate --target prod

      - name: Build what changed
        run: |
          dbt deps
          dbt build --target ci --select state:modified+ --defer --state "$RUNNER_TEMP/base/target"

      # Also after a failed build, since the review says what broke it.
      - name: Review the change
        if: ${{ !cancelled() }}
        run: |
          dbt docs generate --target ci --defer --state "$RUNNER_TEMP/base/target"
          npx metamend impact --dbt target --state "$RUNNER_TEMP/base/target" --suite suite.yaml \
            --fail-on high --out review

      - name: Show the summary
        if: ${{ !cancelled() }}
        run: if [ -f review/impact.md ]; then cat review/impact.md >> "$GITHUB_STEP_SUMMARY"; fi
