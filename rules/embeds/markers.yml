# Comments above a copy that a tool keeps up to date. The copy itself is an ordinary quote.

# <!-- embedme ../Till.java#L7-L9 -->
embedme:
  directive: '<!-- *embedme +{path}\S* *-->'
  lines: '#(L\d+(?:-L?\d+)?)'
  isComment: true
# <!-- AUTO-GENERATED-CONTENT:START (CODE:src=../Till.java&lines=7-9) -->, of markdown-magic and its kin.
attributes:
  directive: '(?:<!--|\{/\*).{0,200}?\b(?:src|file|path|source)=["'']?{path}.*?(?:-->|\*/\})'
  lines: '(?:\blines=["'']?|#(?=L))(L?\d[\dL:,.-]*)'
  isComment: true
