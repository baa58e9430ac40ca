# Every entry is a regular expression, matched without regard to letter case.

# Words that only say where something is. Between a name and a line number, they tie the two together.
places: ["at", "in", "on", "of", "is", "see", "the", "from", "method", "class", "file", "defined", "declared"]
# A sentence with one of these counts the lines of a listing in the document, and not those of a file.
listings:
  - '\b(?:examples?|snippets?|listings?|samples?|code|output|block) (?:shown )?(?:above|below)\b'
  - '\b(?:above|following|preceding|previous) (?:code|example|snippet|listing|sample|output|block)\b'
  - '\b(?:of|in) (?:the|this) (?:example|snippet|listing|sample)\b'
# What heads a column of defaults, or stands before a default in a sentence.
defaults: ['\bdefaults?(?: value)?(?: is| to| of)?\b']
# What may also follow a default.
defaultsAfter: ['\bby default\b']
# What a compiler writes after a line number. Such a row is no excerpt.
diagnostics: ["error", "warning", "note"]
# A sentence with one of these may tell of the move of a file that it names.
moves: ['\b(?:mv|mov(?:e|ed|ing)|relocat(?:e|ed|ing)|renam(?:e|ed|ing))\b(?![(./-]\w)']
