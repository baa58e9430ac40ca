# --8<-- "src/Till.java:7:9"    --8<-- "src/Till.java:guard"
snippet:
  directive: '(?<![;-])-+8<-+ +["'']{path}[^"''\n]*["'']'
  lines: ' :([\d:,-]+)'
  regions: ' :([A-Za-z][\w-]*)'
  markers: ['-8<-+ +\[ *start *: *{name} *\]']
  from: elsewhere
# The same, with one file on each line between two lines of --8<--.
snippet-block:
  directive: '^[ \t]*{path}(?::[\w:,-]+)?[ \t]*$'
  inside: '^[ \t]*-+8<-+[ \t]*\n(?:.*\n){1,50}?[ \t]*-+8<-+[ \t]*$'
  lines: ' :([\d:,-]+)'
  regions: ' :([A-Za-z][\w-]*)'
  markers: ['-8<-+ +\[ *start *: *{name} *\]']
  from: elsewhere
# [Title](../Till.java) inside_block:guard, below <!--codeinclude-->. Any line that has the word opens the block.
codeinclude:
  directive: '\[[^\[\]\n]*\]\({path}\) +(?:lines|block|inside_block):\S+'
  lines: '\) +lines:([\d,-]+)'
  regions: 'block:(\S+)'
  markers: ["{name}"]
# {!src/Till.java!lines=7-9}    {! src/Till.java [ln:7-9] !}
markdown-include:
  directive: '\{!>? *{path}[^}\n]*\}'
  lines: '\b(?:lines=|ln:)([\d,-]+)'
  from: elsewhere
