# A workflow for .github/workflows/. Each job fails if its scenario's verdict does. See ../guide/ci.md.
name: bad-day
on: [push, pull_request]
permissions:
  contents: read
jobs:
  # This job expects armlet's repository as a submodule in tools/armlet, and builds it.
  action:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
      - uses: ./tools/armlet
        with:
          scenario: tools/armlet/docs/examples/pytest/throttled.yaml
      - name: Your own tests go here
        shell: armlet-shell {0}
        run: >-
          curl --fail --retry 3 --oauth2-bearer "$ARMLET_TOKEN" --request PUT --json '{"location": "eastus"}'
          "https://management.azure.com/subscriptions/$AZURE_SUBSCRIPTION_ID/resourceGroups/demo?api-version=2021-04-01"
      - run: armlet scenario verify

  scenario:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    defaults:
      run:
        working-directory: docs/examples/scenario
    steps:
      - uses: actions/checkout@v6
      - run: docker compose run --rm verdict
      - run: docker compose down --volumes
        if: always()
