- id: recallboard
  name: recallboard
  description: Fail for what this commit breaks in agent memory.
  entry: recallboard check --since HEAD
  language: python
  always_run: true # Deleting a file, or changing code alone, can break memory too.
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
