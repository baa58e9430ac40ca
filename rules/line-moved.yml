severity: warning
message: A line number or path in the text is out of date.
when: The cited code is the same, and no longer stands at the line or path that the text gives.
help: Run `drift fix` to rewrite the numbers and paths.
