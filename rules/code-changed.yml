severity: error
otherwise: warning
message: Cited code has changed.
when: >-
  Cited tokens differ in a way that no narrower rule describes, or a named constant has another value.
help: Read the change, update the text, then run `drift accept`; `--update-quotes` refreshes quotes.
