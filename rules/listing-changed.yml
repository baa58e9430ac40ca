severity: error
otherwise: warning
unpinned: notice
message: An excerpt that was a complete list no longer is.
when: >-
  An excerpt of two or more lines showed exactly the members of a type, or exactly the uses of one
  call in a file, and no longer does.
help: Bring the list, and any count or "no other" in the text, up to date, then run `drift accept`.
