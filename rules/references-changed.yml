severity: error
otherwise: warning
unpinned: notice
message: A claim of "only", "none" or "exactly N" no longer holds.
when: >-
  The callers, users, tests, implementations, overrides or beans that a sentence counts are no longer as it says,
  renames aside. If the claim names nothing, the cited code stands in, and it is a warning.
help: Repeat the search, update the text, then run `drift accept`.
