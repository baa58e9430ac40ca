severity: error
otherwise: warning
unpinned: notice
message: Something that the cited text depends on has changed.
when: >-
  The method under cited javadoc changed, or a constant that a cited condition reads, or an entry of
  `watch:`.
help: Check whether the text still describes it, then run `drift accept`.
