severity: error
otherwise: warning
unpinned: notice
message: A search for references now has another result.
when: >-
  The set of non-test files whose code uses the searched name differs, renames aside. If the claim
  names nothing, the types that the document cites stand in, and it is a warning.
help: Repeat the search, update the text, then run `drift accept`.
