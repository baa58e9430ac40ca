severity: warning
message: Captured evidence is out of date.
when: >-
  The output of a command in an evidence file, with its line numbers, is that of neither `sourceRevision` nor the head.
  Until its hits fit one of them, that search is not checked.
help: Capture the evidence again.
