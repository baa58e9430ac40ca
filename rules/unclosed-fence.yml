severity: warning
message: A code fence is never closed, so the text after it is not checked.
when: A fence runs to the end of an unpinned document. In a pinned one this is `unreadable-document`.
help: Close the fence.
