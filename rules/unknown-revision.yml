severity: error
message: The revision that the text was written against cannot be had.
when: >-
  The pin, the repository, or the history that an unpinned document needs is missing. The document is
  `unverified`.
help: Nothing in this document was checked. The message gives the remedy.
