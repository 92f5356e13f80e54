
recallboard-site:
  extends: .recallboard
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - recallboard build "$MEMORY_PATH" --output recallboard-site
  artifacts:
    access: developer
    expire_in: 14 days
    paths: [recallboard-site]
