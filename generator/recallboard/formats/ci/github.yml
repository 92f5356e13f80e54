# Checks each change to agent memory, and builds the Recallboard dashboard.
name: Recallboard

on:
  pull_request:
  push:
  schedule:
    - cron: "17 5 * * 1" # Mondays: memory goes stale without any commit.
  workflow_dispatch:

permissions:
  contents: read

env:
  MEMORY_PATH: @PATH@

jobs:
  check:
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # Dates and trends come from the history.
          submodules: true
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install Recallboard
        env:
          # Anything that `pip install` takes: a git URL, or the path or URL of a wheel.
          RECALLBOARD_SOURCE: @SOURCE@
        run: python -m pip install --quiet "${RECALLBOARD_SOURCE:?is not set; add it as a secret or a variable}"
      - name: Check what this change broke
        env:
          # A pull request is checked out as a merge commit, whose first parent is the base branch as it is now.
          BASE: ${{ github.event_name == 'pull_request' && 'HEAD^1' || github.event.before || 'HEAD' }}
        run: |
          # A first push has no earlier commit, so everything in it is new.
          base=$(git merge-base "$BASE" HEAD 2>/dev/null || true)
          check=(recallboard check "$MEMORY_PATH"@PUBLIC@ --fail-on error ${base:+--since "$base"})
          "${check[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
          "${check[@]}" --format github

  site:
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          submodules: true
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install Recallboard
        env:
          # Anything that `pip install` takes: a git URL, or the path or URL of a wheel.
          RECALLBOARD_SOURCE: @SOURCE@
        run: python -m pip install --quiet "${RECALLBOARD_SOURCE:?is not set; add it as a secret or a variable}"
      - name: Build the dashboard
        run: recallboard build "$MEMORY_PATH"@PUBLIC@ --output "$RUNNER_TEMP/site"
