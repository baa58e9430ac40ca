- id: drift
  name: drift
  description: Refuses a change that makes a document about Java code false.
  language: node
  entry: drift hook
  # The documents that a change concerns are not the files that it changes, and pre-commit lists no deleted file.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
