name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: make lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest -q

  browser:
    runs-on: ubuntu-latest
    container: debian:stable-slim  # on Ubuntu, chromium is a snap, which can't open files in /tmp
    timeout-minutes: 15
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends
          chromium firefox-esr fonts-dejavu-core make python3-venv
      - uses: actions/checkout@v6
      - run: make browser-test
