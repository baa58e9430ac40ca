severity: error
message: The cited file cannot be read, so its verdict is unknown.
when: >-
  The cited code is not found unchanged, and its file has conflict markers, does not parse or is too
  large. The document is `unverified`.
help: Finish the edit or the merge, and check again.
