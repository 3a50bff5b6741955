name: test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 3 * *" # monthly, to notice when an unpinned dependency breaks a lesson
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the install test clones this checkout
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: make test
      - if: matrix.python == '3.12'
        run: |
          .venv/bin/playwright install --with-deps chromium
          make test-browser test-install binder
