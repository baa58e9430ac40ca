severity: error
unpinned: warning
message: The citation was not true at its own baseline.
when: >-
  A numbered excerpt is not on its line, a line is well past the end of its file, a name or quote
  beside a number contradicts it, or the pin was moved over a quote that held at the earlier pin.
help: >-
  Correct the number or the quote, or set `sourceRevision` to the commit that the text was written
  against.
