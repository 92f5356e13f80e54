# Checks each change to agent memory, and builds the Recallboard dashboard.
# Memory goes stale without any commit: under Build > Pipeline schedules, add a weekly one such as "17 5 * * 1".

.recallboard:
  image: python:3.12
  variables:
    GIT_DEPTH: "0" # Dates and trends come from the history.
    GIT_SUBMODULE_STRATEGY: normal
    # Anything that `pip install` takes: a git URL, or the path or URL of a wheel.
    SOURCE: @SOURCE@
    MEMORY_PATH: @PATH@
  before_script:
    - python -m pip install --quiet "${SOURCE:?is not set; see the top of this file}"

recallboard-check:
  extends: .recallboard
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "schedule"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - |
      case "$CI_PIPELINE_SOURCE:${CI_MERGE_REQUEST_EVENT_TYPE:-}" in
        *:merged_result | *:merge_train) base="HEAD^1" ;;
        merge_request_event:*) base=$CI_MERGE_REQUEST_DIFF_BASE_SHA ;;
        push:*) base=$CI_COMMIT_BEFORE_SHA ;;
        *) base=HEAD ;;
      esac
      # A first push has no earlier commit, so everything in it is new.
      base=$(git merge-base "$base" HEAD 2>/dev/null || true)
      check=(recallboard check "$MEMORY_PATH"@PUBLIC@ --fail-on error ${base:+--since "$base"})
      "${check[@]}" --format markdown >recallboard.md || test $? -eq 1
      "${check[@]}"
  artifacts:
    when: always
    access: developer
    expire_in: 14 days
    paths: [recallboard.md]
