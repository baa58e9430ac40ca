severity: error
message: The document cannot be read.
when: >-
  The file is not UTF-8 text, is past a limit, leads outside its repository, or has broken front
  matter. The document is `unverified`.
help: Nothing in this document was checked. Mend it, or list it under `ignore` in `drift.config.yml`.
