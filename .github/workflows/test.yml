name: test

on:
  push:
  pull_request:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the install test clones this checkout
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make test
      - if: matrix.python == '3.12'
        env:
          REQUIRE_FIREFOX: 1 # the runner's image has Firefox and geckodriver
        run: |
          .venv/bin/playwright install --with-deps chromium
          make test-browser test-install binder
