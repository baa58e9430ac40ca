severity: warning
message: The pinned commit cannot be had, and another stands in.
when: >-
  A squash or rebase took the pin away, and the commit that wrote it is used. This needs whole
  history, documents and code in one repository, and citations that resolve there.
help: Run `drift fix` to pin the document to a commit that exists.
