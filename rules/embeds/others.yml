# {{#include ../Till.java:7:9}}    {{#include ../Till.java:guard}}
mdbook:
  directive: '(?<!\\)\{\{ *#include +{path}[^}\n]*\}\}'
  lines: ' :([\d:]+)'
  regions: ' :([A-Za-z][\w-]*)'
  markers: ['ANCHOR: *{name}(?![\w-])']
# {{< code file="src/Till.java" lines="7-9" >}}    {% include_relative Till.java %}
# Each Hugo and Jekyll site names its own tags, so any tag with a Java file counts. `hl_lines` only highlights.
template-tag:
  directive: '\{(?:\{[<%]|%-?) *[\w/-]*(?:include|code|read|snippet|embed|excerpt|import|sample|source|file)[\w-]* (?:.{0,200}?[ "''=])?{path}.*?(?:[>%]\}\}|%\})'
  lines: '(?:\b(?:lines|range)[=:] ?["'']?|#(?=L)|\b(?=(?:start|from)(?:_?[lL]ine)?[=:]))(L?\d[\dL:,.-]*|\w+[=:]["'']?\d+["'']?(?: +(?:end|to)\w*[=:]["'']?\d+)?)'
  from: elsewhere
# [!code-java[](../Till.java#L7-L9)]    :::code source="../Till.java" range="7-9":::
docfx:
  directive: '(?:\[!code-\w+\[[^\]\n]*\]\(|:::code .{0,200}?\bsource=")(?:~/)?{path}.*'
  lines: '(?:\brange="?|#(?=L\d))([\dL,-]+)'
  regions: '(?:\b(?:name|id)="?|#(?!L\d))([\w-]+)'
  markers: ["<(?:[sS]nippet)?{name}>"]
# ```{literalinclude} ../Till.java, with `:lines: 7-9` on a line below it.
myst:
  directive: '\{literalinclude\} +{path}(?:[ \t]*\n[ \t]*:[\w-]+:.*)*'
  lines: '\s:lines: *([\d, -]+)'
# @@snip [Till.java](../Till.java) { #guard }
paradox:
  directive: '@@snip *\[[^\]\n]*\]\((?:\$[\w.-]+\$)?{path}\).*'
  regions: '\{ *#([\w-]+)'
  markers: ['#{name}(?![\w-])']
