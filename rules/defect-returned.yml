severity: error
message: A defect that was resolved has returned.
when: A document has `resolvedIn`, and the cited code that this commit changed is again as the text describes it.
help: Mend the code again, or remove `resolvedIn` to reopen the document.
