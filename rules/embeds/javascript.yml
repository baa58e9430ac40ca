# ```java file=../Till.java#L7-L9, as remark-code-import reads it for Docusaurus, Gatsby and Astro.
code-import:
  directive: '(?<=(?:```|~~~).{0,200}[ {])file=["'']?(?:<rootDir>/)?{path}(?:#L\d+(?:-(?:L?\d+)?)?)?'
  lines: '#(L\d+(?:-L?\d+)?)'
# import Till from "!!raw-loader!../Till.java", in Docusaurus.
raw-loader:
  directive: '\braw-loader!(?:@site/)?{path}'
# import Till from "../Till.java?raw", in sites that Vite builds.
raw-import:
  directive: '\bfrom ["'']{path}\?raw'
# <<< @/src/Till.java#guard{2}, in VitePress. The numbers in braces only highlight.
vitepress:
  directive: '^[ \t>]*<<< +(?:@/)?{path}.*'
  regions: ' #([\w-]+)'
  markers: ['#?region +{name}(?![\w-])']
# @[code{7-9} java](../Till.java)
vuepress:
  directive: '@\[code[^\]\n]*\]\((?:@\w*/)?{path}\)'
  lines: '\bcode\{([\d,-]+)\}'
# [Till](../Till.java ':include :fragment=guard')
docsify:
  directive: '\[[^\[\]\n]*\]\({path} +["'']:include[^)\n]*\)'
  regions: ':fragment=([\w-]+)'
  markers: ['(?:///|###) *\[{name}\]']
