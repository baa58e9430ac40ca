severity: error
otherwise: warning
unpinned: notice
message: A recorded search now has other hits.
when: >-
  A search in an evidence file or a console fence gains or loses a hit, moved lines and files aside. It is a warning
  unless the hit has a name that the text has.
help: Check whether the text still holds, capture the evidence again, then run `drift accept`.
