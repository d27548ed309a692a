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
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install aoc
        run: pip install "${AOC_SOURCE:?is not set}" # and what your days import
        env:
          AOC_SOURCE: ${{ vars.AOC_SOURCE }}
      - uses: actions/cache/restore@v6
        with:
          path: inputs.enc
          key: inputs-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: inputs-
      - name: Run, with the cache encrypted in between
        run: |
          export AOCD_DIR="$RUNNER_TEMP/aocd"
          mkdir -p "$AOCD_DIR"
          cipher() { openssl enc -aes-256-cbc -pbkdf2 -pass env:AOC_SESSION "$@"; }
          { cipher -d -in inputs.enc | tar xzf - -C "$AOCD_DIR"; } 2>/dev/null || echo "Starting a new cache."
          trap 'tar czf - -C "$AOCD_DIR" . | cipher -out inputs.enc' EXIT
          aoc run --all --strict
        env:
          AOC_SESSION: ${{ secrets.AOC_SESSION }}
      - uses: actions/cache/save@v6
        if: ${{ !cancelled() }}
        with:
          path: inputs.enc
          key: inputs-${{ github.run_id }}-${{ github.run_attempt }}
      - run: aoc readme --check
