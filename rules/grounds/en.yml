# Words by which a document shows what it is about. Every entry is a regular expression, matched without regard to letter case.
# `defects`: it reports something that is wrong, so that a change to its code may be the mend.
defects:
  - '\b(?:bugs?|defects?|flaws?|vulnerab\w+|leak(?:s|ed)?|race|regression|broken|wrong(?:ly)?|incorrect(?:ly)?|silently)\b'
  - "\\b(?:does not|doesn't|never|fails to|the fix)\\b"
# `defectKinds`: the same, as the whole value of `kind:` in front matter.
defectKinds: [case, bug, defect, finding, issue, incident, vulnerability]
# `logging`: it is about what is logged, so that a new or edited log line is no harmless edit.
logging: ['\blog(?:s|ged|ging|ger)?\b']
# `safeguards`: the plain words for each entry of `safeguards/java.yml`. `absence`: the sentence says that something is missing.
safeguards:
  transaction: '\btransaction|\broll(?:s|ed)? ?back'
  lock: '\block(?:s|ing)?\b|\bsynchroni[sz]|\bthread[- ]safe'
  retry: '\bretr(?:y|ie)'
  timeout: '\btime[- ]?outs?\b|\btimes out'
  cache: '\bcach(?:e|ing)'
  validation: '\bvalidat'
  authorization: '\bauthori[sz]|\bpermission|\brole check'
  async: '\basynchronous'
  nullCheck: '\bnull[- ](?:check|guard)|\b(?:check|test|guard)\w* (?:\w+ )?(?:for|against) `?null'
absence: ["\\b(?:no|not|never|without|missing|lacks?|nothing|neither)\\b|n't\\b"]
