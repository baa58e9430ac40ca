# Every entry is a regular expression, matched without regard to letter case.
# In `lines`, {n} stands for a number, a range or a list of them, and {many} for a range or list only.
lines:
  - '\bline(?:\*\*)?:?(?:\*\*)? {1,2}#?{n}'
  - '\blines(?:\*\*)?:?(?:\*\*)? {1,2}{many}'
ranges: [" to ", " through "]
lists: [",? and ", " & "]
# Words that make the number a length or a measure.
notBefore: ["total ", "command[ -]", "new", "one[ -]", "per "]
notAfter: [" ?%", ' ?(?:chars|characters|columns|long)\b']
claims:
  - '\b(?:no|zero|0) (?:production |non-test |other )?(?:callers?|call sites?|usages)\b'
  - '\b(?:no|zero|0) (?:production|non-test) (?:references?|uses?)\b'
  - '\b(?:has|have|with) no references\b'
  - '\b(?:never|not) (?:referenced|called|used) (?:anywhere|(?:in|by|from) production)\b'
  - '\bcodebase search\b'
baseline:
  [
    '\bbaseline(?: commit| revision)?',
    '\bbase (?:commit|revision)',
    '\b(?:analy[sz]ed|reviewed) (?:at )?commit',
    '\bas of commit',
  ]
