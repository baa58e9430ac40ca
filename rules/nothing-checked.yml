severity: warning
message: Nothing in a pinned document could be checked.
when: A document has `sourceRevision`, and none of its citations resolves there.
help: >-
  `drift explain DOC` says why. Name a type or quote a line, list the code under `watch:`, or set `drift: false`.
