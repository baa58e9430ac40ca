severity: error
otherwise: warning
message: Cited code has changed.
when: >-
  Cited tokens differ in a way that no narrower rule describes, or code came between two adjacent rows of an
  excerpt. Also given when the body of a named method, or the value of a named field or key, has changed.
help: >-
  Read the change, update the text, then run `drift accept`.
