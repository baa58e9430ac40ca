# Every entry is a regular expression, matched against one sentence without regard to letter case.
# A space stands for any spacing or emphasis, or for none. {word} stands for an entry of `terms`, or for one of these:
#   {name}     a name of code, in backticks or spelled like `CashTill`
#   {subject}  the names whose callers, implementations or members are counted (the term `list`)
#   {within}   the type that is said to lack the subject
#   {count}    a number, in digits or from `numbers`
#   {none}     the term `nothing`, which counts 0
#   {one}      the term `sole`, which counts 1
#   {names}    the things that are said to be all there are (the term `list`)

# Only a document that has one of these letters is looked at.
letters: "[a-z]"
# Only a sentence with a match of one of these is looked at, so they decide what other text costs. Here a space is a space.
cues:
  - '\b(?:no|zero|only|sole|single|exactly|just)\b(?:[^.|:;]|\.\w){1,45}?\b(?:call(?:ers?|s? to|[ -]sites?)|usages?|references?|implement[aoe][tr]|subclass|subtype|overrid|beans?\b)'
  - '\b(?:no|zero|only|sole|single|exactly|just)[\s*]+(?:[\w-]+[\s*]+){0,3}(?:uses?|users?|consumers?|tests?|points?)\s+(?:of|to|for)\b'
  - '\b(?:no|zero|0)[\s*]+(?:production|non-test|test|call|usage|reference)'
  - '\b(?:no(?:thing|body)?|never|only|n[o''’]t)\b(?:[^.|:;]|\.\w){1,40}?\b(?:call|invoke|exercise|use|reference|inject|cover|read|instantiate|construct|create|implement|extend|override|subclass|register|declare|provide|define|have|depend|refer)s?\s(?:on |to |the |an? |any )?(?:`|(?:it|them)\b)'
  - 'n[''’]t\s\w+\s(?:on |to |the |an? |any )?`'
  - '\b(?:never|not|only)[\s*]+(?:called|invoked|used|referenced|injected|read|instantiated|constructed|created|implemented|extended|subclassed|overridden)\b'
  - '(?:ed|en)\s(?:only\s(?:by|from|in)|(?:from|in)\s(?:exactly|only|just|a single|\w+ places?))'
  - '`\s(?:\w+\s)?(?:has|have|with|declares|defines|holds|contains|carries|appears|occurs|finds|found|returns|gives|yields|is|are)[\s*]+(?:\w+\s){0,2}(?:no|zero|0|only|exactly|just|single|unused|untested|nothing|beans?)\b'
  - '\bthere (?:is|are) no `|\boverrides none\b|\bonly (?:\w+ ){0,2}methods? (?:of|in|on) `|\bcodebase search\b'
  - '`\s(?:has|have|is \w+ed (?:from|in))[\s*]+(?:one|two|three|four|five|six|seven|eight|nine|ten|\d+)\b'
  - '\bonly (?:\w+ ){1,2}(?:that|which|to) \w+ `|\bnone of (?:\w+ ){1,3}(?:override|call|use)|\bnowhere\b|\bnot (?:tested|covered|appear)'
  - '\b(?:one|two|three|four|five|six|seven|eight|nine|ten)\s(?:\S+\s){0,2}(?:callers?|call sites?|implementations?|subclass|subtypes?|usages?)'
  - '\bnever appears\b'
# From zero up.
numbers: [zero, one|a single|once, two|twice, three, four, five, six, seven, eight, nine, ten]
# Words of a phrase that say which code it is about.
tests: '\b(?:un)?test(?:s|ed)?\b'
production: '\b(?:production|only (?:in|by|from) (?:the |its )?tests|non-test|main|outside (?:of )?(?:the |its )?tests)\b'
# Words of its sentence that leave the number open, as in "no other callers".
exceptions: '\b(?:other|else|except|besides|apart from|outside(?! (?:of )?(?:the |its )?tests))\b'
# Words beside a phrase that confine it to some part of the code.
narrowing: '^ (?:in|within|inside|from|under) (?:{name}|(?:this|that|the|its)\b(?! (?:whole |entire )?(?:repo|code ?base|project)))|^ (?:with)?in .{1,60}, $'
# Words before a phrase, or just after its start, that make it a wish or a case and no statement.
unreal: '\b(?:if|when|whenever|unless|until|once(?= (?:it|there|the))|whether|should|must|may|might|would|could|ensures?|make sure|verify|check that)\b'

terms:
  list: '{name}(?: (?:,|/|,? (?:and|or|nor)\b) {name}){0,7}'
  nothing: '\b(?:no|zero|nothing|nobody|none|never|not|nowhere|unused|untested|only)\b|n[''’]t\b'
  sole: '\b(?:only|sole|single)\b'
  kind: '(?:\b(?:production|non-test|test|unit|integration|other|direct|concrete|real|known|remaining|public|instance|such)\b ){0,2}'
  where: '(?: (?:anywhere|at all|else))?(?: (?:(?:in|by|from) (?:the |any |a )?(?:production|main|tests?|repository|repo|code base|project|library|application|tree)(?: code| sources?)?|outside (?:of )?(?:the |its )?tests)\b)?'
  exactly: '(?:(?:exactly|only|just) (?:the )?{count}\b|(?=no\b|zero\b){none}|\b(?=0|a single){count}\b)'
  amount: '(?:{exactly}|(?!zero){count}\b)'
  has: "{subject} (?:still |currently )?(?:has|have|with|declares|defines|holds|contains)"
  is: '(?:{subject}|\b(?:the|this|that) (?:method|class)) (?:is|are) (?:still |currently )?'
  the: "(?:the |an? |any )?"
  object: '(?:{the}{subject}|(?:it|them)\b)'
  there: '(?:\bthere (?:is|are) {amount}|{exactly})'
  of: "(?:of|to|for) {the}{subject}"
  being: "(?: (?:is|are) (?:in )?{names}| [,:—(] {names})?"
  someone: '(?=no){none}(?:(?<=thing|body)|(?<=none) of (?:the|its) {kind}(?:{subtype}|tests|classes)| {kind}(?:one|code|class|test|caller|component|module|service)s?\b)(?: else)?{where}(?: (?:[a-z]+ly|ever|even|still|yet)\b)?'
  caller: '(?:callers?|call sites?|call-sites?)\b(?!-)'
  user: '(?:usages?|references?|uses?|users?|consumers?|injection points?)\b'
  subtype: '(?:implementations?|implementors?|implementers?|subclass(?:es)?|subtypes?)\b'
  place: "(?:place|class|method|code|test)s? (?:that|which|to)"
  never: "(?:(?=never){none}|(?:does|do) (?=n){none})"
  owner: '(?:{within}|\b(?:the|this) (?:class|type|interface))'

searches:
  - '\bcodebase search\b'

claims:
  callers:
    - "(?:{has} {amount}|{there}) {kind}{caller}(?: {of})?{where}{being}"
    - '(?:{names} (?:is|are) )?\b(?:the|its) (?:only {count}|{one}) {kind}(?:{caller}|calls?(?= to))(?: {of})?{where}{being}'
    - "{subject}['’]s {one} {kind}{caller}{being}"
    - "{someone} (?:calls?|invokes?|exercises?) {object}{where}"
    - '{is}(?:(?=never){none} (?:called|invoked){where}(?! (?:with|when|if|before|after|for|on|twice|directly|while|during|unless|in|by|from)\b)|(?=n){none} (?:called|invoked) (?=anywhere|(?:in|by|from) (?:production|(?:any |a )?tests?)){where})'
    - "{is}(?:only (?:called|invoked)|(?:called|invoked) only) (?:by|from|in) {names}"
    - '{is}(?:called|invoked) (?:from|in) {amount} (?:places?|sites?|classes)\b'
    - '\bonly {names} (?:calls?|invokes?) {subject}'
    - '(?:{names} (?:is|are) )?\bthe (?:only {count}|{one}) {kind}{place} (?:calls?|invokes?) {subject}{being}'
    - '{is}(?:(?=only){none} called|called (?=only){none}) (?:in|by|from) (?:the |its )?tests\b'
  references:
    - '(?:{names} (?:is|are) )?\bthe (?:only {count}|{one}) {kind}{place} (?:uses?|references?|injects?|reads?) {subject}{being}'
    - '{is}(?:(?=only){none} (?:used|referenced)|(?:used|referenced) (?=only){none}) (?:in|by|from) (?:the |its )?tests\b'
    - '{subject} (?:(?:appears|occurs|is used|is referenced|is called) (?=nowhere){none}|does (?=not){none} appear (?=anywhere)|(?=never){none} appears\b(?! in)){where}'
    - '{is}(?=not){none} (?:tested|covered by (?:any |a )?tests?)\b(?! (?:with|when|for|against|under|directly)\b)'
    - '(?:{has} )?{exactly} {kind}usages?\b(?: {of})?{where}'
    - "(?:{has} )?{exactly} (?:production|non-test|test) {user}(?: {of})?"
    - '(?:{has}|\b(?:has|have|with)) {exactly} {kind}references\b(?! to){where}'
    - "{there} {kind}{user} {of}{where}{being}"
    - '(?:{names} (?:is|are) )?\bthe (?:only {count}|{one}) {kind}{user} {of}{where}{being}'
    - "{someone} (?:uses?|references?|injects?|depends? on|refers? to|covers?|reads?) {object}{where}"
    - "(?:{is})?(?=never|not){none} (?:referenced|called|used|injected) (?=anywhere|(?:in|by|from) production){where}"
    - '{is}(?:(?=never){none} (?:used|referenced|injected|read)(?! (?:to|as|with|when|if|for|on|in|by|directly)\b)|(?=un){none}){where}'
    - "{is}(?:only (?:used|referenced|injected)|(?:used|referenced|injected) only) (?:by|from|in|into) {names}"
    - "{subject} (?:appears|occurs|is used|is referenced) (?:in )?{exactly}(?: (?:times|places?))?"
    - '{has} {exactly} (?:unit |integration )?tests\b'
    - '\bthere (?:is|are) {exactly} (?:unit |integration )?tests? {of}'
    - "(?:search|grep)(?:ing)? for {subject} (?:finds|found|returns|gives|yields) (?=no|0|zero)(?:{none}|{count})"
  creations:
    - '{is}(?=n){none} (?:instantiated|constructed){where}(?! (?:directly|with|when)\b)'
    - "{someone} (?:instantiates|constructs|creates) {object}{where}"
    - "{is}(?:only (?:instantiated|constructed|created)|(?:instantiated|constructed|created) only) (?:by|in) {names}"
  implementations:
    - "{has} {amount} {kind}{subtype}{where}{being}"
    - "{there} {kind}(?:{subtype} {of}|{subject} {subtype}){where}{being}"
    - '(?:{names} (?:is|are) )?\b(?:the|its) (?:only {count}|{one}) {kind}(?:{subject} )?{subtype}(?: {of})?{where}{being}'
    - "{subject}['’]s {one} {kind}{subtype}{being}"
    - '(?:{someone}|{exactly} {kind}(?:class|classes|types?)|\bonly {names}) (?:implements?|extends?|subclass(?:es)?) {object}{where}'
    - "{names} is the {one} {kind}(?:class|type) (?:that (?:implements|extends)|implementing|extending|to implement) {subject}"
    - "{is}(?:only (?:implemented|extended)|(?:implemented|extended) only) by {names}"
    - '{is}(?=never){none} (?:implemented|extended|subclassed)\b{where}'
  overrides:
    - '(?:{someone}|{exactly} {kind}{subtype}|\bonly {names}) overrides? {object}{where}'
    - "{is}(?:(?=never){none} overridden|(?=n){none} overridden (?=anywhere)){where}"
    - "{is}(?:only overridden|overridden only) (?:by|in) {names}"
    - '{has} {exactly} {kind}overrides?\b'
  beans:
    - '{exactly} {kind}{subject} beans?\b'
    - "{exactly} {kind}beans? (?:of type|of|for) {subject}"
    - '(?:{names} is )?\bthe {one} {subject} bean\b'
    - '{is}(?=n){none} (?:registered as |declared as |exposed as )?an? (?:Spring )?bean\b'
    - '{someone} (?:registers|declares|provides|defines) {the}{subject} (?:as a )?bean\b'
  methods:
    - '{has} {exactly} {kind}methods?\b(?! (?:to|for|that|which|named|called)\b){being}'
    - '\bthe (?:only {count}|{one}) {kind}method(?:s)? (?:of|in|on) {subject} (?:is|are) {names}'
  fields:
    - '{has} {exactly} {kind}(?:fields?|components?|properties)\b(?! (?:to|for|that|which|named|called)\b){being}'
  constants:
    - '{has} {exactly} (?:enum )?(?:constants?|values?)\b(?! (?:to|for|that|which|named|called)\b){being}'
  mentions:
    - "{owner} {never} (?:call|use|reference|read|inject|invoke|implement|extend|depend on|refer to)s? {the}{subject}"
    - '\bthere (?:is|are) (?=no){none} (?:{user} {of}|calls? {of}) in {within}'
  declarations:
    - '{owner} (?:has|have|declares|defines|carries) (?=no\b){none} {subject}'
    - "{owner} {never} (?:override|declare|define|have)s? {the}{subject}"
    - "{owner} overrides (?=none){none} of (?:{subject}|them|these)"
    - '\bthere (?:is|are) (?=no){none} {subject}(?: (?:field|method|annotation))? (?:in|on) {within}'
