# Every entry is a regular expression, matched without regard to letter case.
# In `lines`, {n} stands for a number, a range or a list of them, and {many} for a range or list only.
lines:
  - '\bline(?:\*\*)?:?(?:\*\*)? {1,2}#?{n}'
  - '\blines(?:\*\*)?:?(?:\*\*)? {1,2}{many}'
ranges: [" to ", " through "]
lists: [",? and ", " & "]
# Words directly before or after a phrase that make its number a length or a measure.
notBefore: ["total ", "command[ -]", "new", "one[ -]", "per ", "product ", "assembly ", "bottom "]
notAfter: [' ?(?:chars|characters|columns|long|covered|at most|or (?:less|fewer|more))\b']
# What makes the number before it an amount, as in "Till.java:7, 10% of them".
units: [" ?[%‰°€]", ' ?(?:[nµm]?s|sec|min|[kmg]i?b|x|percent|in total)\b']
# In "Till.java:7, 12 requests" the list has ended, since a word follows its last number, and it is none of these.
afterLists:
  - '(?:is|are|was|were|has|have|had|do|does|did|can|will|would|should|must|on|at|from|with|and|or|but)\b'
  - '(?:in(?! total| all\b)|for(?! each| every)|both|all|where|which|that|when|respectively|above|below)\b'
# A phrase that announces several lines, so that its list goes on whatever follows.
plurals: ['lines\b']
# Things with lines of their own, and things that the document itself shows.
otherTexts:
  - "[ct]sv|json|ya?ml|xml|sql|html|logs?|output|input|query|script|stack ?trace|trace|response|payload|excel|spreadsheet|sheet|report|document|page|message|text file|table|invoice|receipt|diff|patch|pom|manifest|template|readme|config(?:uration)? file|data file|properties file"
shownTexts: ["example|snippet|listing|sample|excerpt|code block|(?:code|block) (?:above|below)"]
# How one of them, as {text}, claims the number that follows or precedes it.
ownedBefore:
  - '\b{text}(?: file)?(?: above| below)?(?:''s)? '
  - '\b(?:in|of) (?:the|this|that|your) (?:[\w-]+ )?{text}(?: file)?(?: above| below)?,? (?:on |at |\()?'
ownedAfter:
  # But not "in the query builder", which is code.
  - ' (?:of|in|from) (?:(?:the|this|that|an?|your|our|its|each) )?(?:[\w-]+ ){0,2}{text}\b(?![\w.-]*\.java| (?:\w{3,}[eo]r|method|class|service|loop|branch)\b)'
# What leaves it open whether the number is a line of a Java file. "Line 3 of the method" counts from the method.
# Letter case matters here and in `afterLists`, since a capital may start the name of a type.
unsureAfter:
  - ' of (?:the|this|that|an?|your|our|its|each) (?!(?:(?:same|source|test|original|current|[A-Z]\w*) )?(?:file|class|source|interface|enum)\b|[`*\[]|\w+\.java)'
  - ' of (?!(?:the|this|that|an?|your|our|its|each|it)\b)[a-z]+\b(?![(./-])'
  - ' (?:above|below)\b'
# The same before a number whose sentence has no code. In "subway line 2", the word is no preposition, article or verb.
unsureBefore:
  - '(?<![\w''-])(?!(?:a[st]?|an|the|th(?:is|at|an|en|rough|ough)|[io]n|o[fr]|to|by|up|[io]nto|from|for|with|and|but|so|if|not?|also|only|even|just|now|here|there|once|both|see|like|unlike|near|around|about|above|below|before|after|between|until|till|past|over|via|inside|within|without|because|since|while|whe[nr]e?|whereas|which|why|how|what|source|code|same|check|read|note|change|edit|fix|remove|delete|move|replace|reach|skip|hit|run|compare|\w+(?:s|ed|ing|ly)) $)[a-z]+ '
# Words around a number, as {n}, that make it a length or the line of an earlier version, even if it has its file.
# Backticks and emphasis are left out.
unsureAround:
  - '\b(?:in|before|until) (?:v|version |release )\d.{1,40}\b(?:was|were|lived|stood) (?:at|on|in) (?:\S+\.java,? )?{n}'
  - '\b(?:was|were) (?:at|on|in) (?:\S+\.java,? )?{n} (?:in|before|until) (?:v|version |release )\d'
  - '\b(?:used to (?:be|live|stand)|formerly|previously|originally) (?:at|on|in) (?:\S+\.java,? )?{n}'
  - '\bmoved from (?:\S+\.java,? )?{n}'
# Words of a sentence that is more likely about data than about code.
dataWords:
  - '\b(?:ports?|listen(?:s|ing)? on|the log)\b'
  - '\b(?:[ct]sv|excel|spreadsheet|log file|input file|data file|stack ?trace|(?:syntax|parse) error)\b'
  - '\bthe (?:output|import|upload|parser) (?:show|say|report|fail|stop)'
# A line that a tool printed starts so, after its place.
toolOutput: ["error", "warning", "note"]
# Words that make the name beside them a file, whatever its extension.
files: ['\b(?:file|script)\b', '\blines? [\d-]+ (?:of|in)']
baseline:
  [
    '\bbaseline(?: commit| revision)?',
    '\bbase (?:commit|revision)',
    '\b(?:analy[sz]ed|reviewed) (?:at )?commit',
    '\bas of commit',
  ]
