# Copy to .github/workflows/graft.yml. docs/guides/ci.md lists the identities, roles and variables that it needs.
name: Graft

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read
  id-token: write

# With these and a step's AZURE_CLIENT_ID, Graft signs in by OIDC itself, and again whenever its token runs out.
env:
  AZURE_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
  AZURE_SUBSCRIPTION_ID: ${{ vars.AZURE_SUBSCRIPTION_ID }}
  GRAFT_LEDGER: ${{ vars.GRAFT_LEDGER }}

jobs:
  plan:
    # A pull request from a fork gets no OIDC token.
    if: github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pull-requests: write
    concurrency:
      group: graft-plan-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npx --no graft plan --all --markdown --out plan.json > comment.md
        env:
          AZURE_CLIENT_ID: ${{ vars.AZURE_PLAN_CLIENT_ID }}
      - uses: actions/upload-artifact@v4
        with:
          name: graft-plan
          path: plan.json
          overwrite: true
      - name: Post the plan, or update the earlier comment
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          issues="repos/$GITHUB_REPOSITORY/issues"
          mine='select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- graft plan -->")))'
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq ".[] | $mine | .id" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field body=@comment.md
          else
            gh api --silent "$issues/$NUMBER/comments" --field body=@comment.md
          fi

  apply:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    environment: production
    permissions:
      actions: read
      contents: read
      id-token: write
      pull-requests: read
    concurrency:
      group: graft-apply
      cancel-in-progress: false
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - name: Fetch the plan that was reviewed
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          head=$(gh api "repos/$GH_REPO/commits/$GITHUB_SHA/pulls" --jq '.[0].head.sha // empty')
          run=$(gh run list --workflow graft.yml --event pull_request --status success \
            --commit "${head:?No pull request brought this commit}" --json databaseId --jq '.[0].databaseId // empty')
          gh run download "${run:?Its pull request has no finished plan}" --name graft-plan --dir "$RUNNER_TEMP"
      - run: npx --no graft up --plan "$RUNNER_TEMP/plan.json" --yes --receipt "$RUNNER_TEMP/receipts/"
        env:
          AZURE_CLIENT_ID: ${{ vars.AZURE_APPLY_CLIENT_ID }}
      # graft undo needs them, also after a run that failed or was cancelled.
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: graft-receipts-${{ github.run_attempt }}
          path: ${{ runner.temp }}/receipts/
          if-no-files-found: ignore

  drift:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      # Exit code 2 fails the job when something has drifted.
      - run: npx --no graft drift
        env:
          AZURE_CLIENT_ID: ${{ vars.AZURE_PLAN_CLIENT_ID }}

  inventory:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npx --no graft inventory --unmanaged --html inventory.html
        env:
          AZURE_CLIENT_ID: ${{ vars.AZURE_PLAN_CLIENT_ID }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: graft-inventory
          path: inventory.html
