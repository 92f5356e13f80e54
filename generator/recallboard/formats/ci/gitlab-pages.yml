
# WARNING: a Pages site is usually public, unless Pages access control is on.
pages:
  extends: .recallboard
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - recallboard build "$MEMORY_PATH" --public --output public
  artifacts:
    paths: [public]
