severity: error
otherwise: warning
unpinned: notice
message: Something that the cited text depends on has changed.
when: >-
  The method under cited javadoc changed, or an entry of `watch:`, or a constant that a cited condition or a named
  constant reads.
help: Check whether the text still describes it, then run `drift accept`.
