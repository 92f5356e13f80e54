name: Recallboard
description: Check what a change broke in agent memory, and build the dashboard. Check out with fetch-depth 0 first.
branding:
  icon: book-open
  color: blue

inputs:
  paths:
    description: The folders that hold the agents, one a line.
    default: "."
  config:
    description: A settings file. The default is recallboard.toml.
  since:
    description: Only what is new since this commit fails. Set it to "" to judge everything.
    default: ${{ github.event.pull_request.base.sha || github.event.before || 'HEAD' }}
  baseline:
    description: A file from `recallboard check --write-baseline`. Its findings do not fail.
  fail-on:
    description: error, warning or never.
    default: error
  min-score:
    description: Fail if the team's score is lower.
  public:
    description: Whether to mask personal details too, and show deleted text as counts only.
    default: "false"
  site:
    description: A folder to build the dashboard into. By default none is built.
  sarif:
    description: A file to write SARIF to, for code scanning.
  source:
    description: What pip installs. The default is this action's own copy.

outputs:
  site:
    description: The folder that holds the dashboard, if one was built.
    value: ${{ steps.run.outputs.site }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install Recallboard
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SOURCE: ${{ inputs.source || github.action_path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/recallboard"
        export PATH="$RUNNER_TEMP/recallboard/bin:$RUNNER_TEMP/recallboard/Scripts:$PATH"
        python -m pip install --quiet "$SOURCE"

    - id: run
      name: Build and check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        SINCE: ${{ inputs.since }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        BASELINE: ${{ inputs.baseline }}
        FAIL_ON: ${{ inputs.fail-on }}
        MIN_SCORE: ${{ inputs.min-score }}
        PUBLIC: ${{ inputs.public }}
        SITE: ${{ inputs.site }}
        SARIF: ${{ inputs.sarif }}
      run: |
        export PATH="$RUNNER_TEMP/recallboard/bin:$RUNNER_TEMP/recallboard/Scripts:$PATH"
        common=()
        while IFS= read -r path; do
          if [ -n "$path" ]; then common+=("$path"); fi
        done <<<"${PATHS:-.}"
        if [ -n "$CONFIG" ]; then common+=(--config "$CONFIG"); fi
        case "$PUBLIC" in
          true) common+=(--public) ;;
          false) ;;
          *) echo "::error::The input 'public' must be true or false."; exit 2 ;;
        esac

        if [ -n "$SITE" ]; then
          recallboard build "${common[@]}" --output "$SITE"
          echo "site=$SITE" >>"$GITHUB_OUTPUT"
        fi

        check=(recallboard check "${common[@]}")
        if [ -n "$BASELINE" ]; then check+=(--baseline "$BASELINE"); fi
        if [ -n "$SINCE" ]; then
          # The event's base can be older than the one in the merge commit that is checked out.
          if [ "$SINCE" = "$PULL_BASE" ] && [ "${GITHUB_EVENT_NAME:-}" = pull_request ] &&
            [ "$(git rev-parse HEAD)" = "${GITHUB_SHA:-}" ]; then SINCE="HEAD^1"; fi
          if base=$(git merge-base "$SINCE" HEAD 2>/dev/null); then
            check+=(--since "$base")
          else
            echo "::warning::There is no earlier commit to compare with, so every finding counts. Is fetch-depth 0?"
          fi
        fi
        if [ -n "$SARIF" ]; then "${check[@]}" --format sarif --fail-on never >"$SARIF"; fi
        check+=(--fail-on "$FAIL_ON")
        if [ -n "$MIN_SCORE" ]; then check+=(--min-score "$MIN_SCORE"); fi
        "${check[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
        "${check[@]}" --format github
