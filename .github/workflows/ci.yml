name: ci

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - name: Install the programs that the tests drive
        run: |
          "$CONDA/bin/conda" create --yes --quiet --prefix .tools --override-channels --channel conda-forge actionlint nvim pre-commit
      - run: bash .ci/run

  # The Action, from this checkout, on this project's own documents.
  drift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          comment: false
