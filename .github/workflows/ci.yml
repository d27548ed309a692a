name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - uses: docker://rhysd/actionlint:1.7.12
        with:
          args: .github/workflows/ci.yml docs/workflows/submodule.yml docs/workflows/token.yml

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.14", tests: "" }
          - { os: macos-latest, python: "3.13", tests: "" }
          - { os: windows-latest, python: "3.13", tests: tests/framework/execute/test_every_system.py }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest ${{ matrix.tests }}
