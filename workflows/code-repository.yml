# Tells the author of a change which documents of another repository it touches.
name: drift

on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: ${{ github.workflow_ref }}-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  drift:
    # Forks and Dependabot get no secret to read the other repository with. If that is public, delete this condition.
    if: >-
      github.event_name != 'pull_request' ||
      (github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]')
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          path: code
      - uses: actions/checkout@v7
        with:
          repository: OWNER/DOCUMENTS
          token: ${{ secrets.DRIFT_READ_TOKEN || github.token }}
          path: documents
      - uses: OWNER/drift@main
        with:
          paths: documents
          repo: code
