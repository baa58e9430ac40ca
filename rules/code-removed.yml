severity: error
message: Cited code is gone.
when: >-
  Nothing at the head corresponds to the cited code. Code that is commented out is gone, and so are the lines and
  the path of a file that became Kotlin.
help: >-
  Rewrite or delete the passage.
