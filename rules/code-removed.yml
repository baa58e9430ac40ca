severity: error
message: Cited code is gone.
when: Nothing at the head corresponds to the cited code. Code that is commented out is gone.
help: >-
  Rewrite the passage, or run `drift accept --resolved` if the removal settles what the document
  reports.
