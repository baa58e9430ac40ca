# Checks the documents in four parts, and reports on them once.
name: drift

on:
  pull_request:
  merge_group:
  schedule:
    - cron: "23 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read
  pull-requests: write
  issues: write

concurrency:
  group: ${{ github.workflow_ref }}-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/drift@main
        with:
          shard: ${{ matrix.shard }}/4

  drift:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v7
        with:
          pattern: drift-shard-*
          path: ${{ runner.temp }}/shards
      - uses: OWNER/drift@main
        with:
          results: ${{ runner.temp }}/shards
