severity: warning
message: A link to evidence leads nowhere.
when: >-
  A file in `evidence`, `assets` or `source`, the key of an `:::evidence` block, or an entry of
  `watch:` leads nowhere.
help: Restore the file, or correct the link.
