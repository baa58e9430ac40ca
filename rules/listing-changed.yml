severity: error
otherwise: warning
unpinned: notice
message: A list that was complete no longer is.
when: >-
  An excerpt of two or more lines showed exactly the members of a type, or exactly the uses of one
  call in a file, and no longer does. Or a sentence said which members a type has or lacks, and no longer holds.
help: Bring the list, and any count or "no other" in the text, up to date, then run `drift accept`.
