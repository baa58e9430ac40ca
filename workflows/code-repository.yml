# Tells the author of a change which documents of another repository it touches.
name: drift

on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: drift-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  drift:
    # A fork gets no secret, and so cannot read private documents.
    if: ${{ !github.event.pull_request.head.repo.fork }}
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
