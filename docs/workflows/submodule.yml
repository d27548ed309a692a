name: Check the solutions
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
          token: ${{ secrets.INPUTS_TOKEN }}
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install aoc
        run: pip install "${AOC_SOURCE:?is not set}" # and what your days import
        env:
          AOC_SOURCE: ${{ vars.AOC_SOURCE }}
      - run: aoc run --all --strict
      - run: aoc readme --check
