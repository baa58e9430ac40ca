severity: error
otherwise: warning
unpinned: notice
message: The conditions for reaching cited code have changed.
when: >-
  The cited code is the same, but the conditions around it in its method, or the conditional exits
  before it, are not.
help: Check what the text says about when this code runs, then run `drift accept`.
