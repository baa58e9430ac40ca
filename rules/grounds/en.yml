# Words by which a document shows what it is about. Every entry is a regular expression, matched without regard to letter case.
# `defects`: it reports something that is wrong, so that a change to its code may be the mend.
defects:
  - '\b(?:bugs?|defects?|flaws?|vulnerab\w+|leak(?:s|ed)?|race|regression|broken|wrong(?:ly)?|incorrect(?:ly)?|silently)\b'
  - "\\b(?:does not|doesn't|never|fails to|the fix)\\b"
# `defectKinds`: the same, as the whole value of `kind:` in front matter.
defectKinds: [case, bug, defect, finding, issue, incident, vulnerability]
# `logging`: it is about what is logged, so that a new or edited log line is no harmless edit.
logging: ['\blog(?:s|ged|ging|ger)?\b']
