severity: warning
message: Something that the cited code rests on has changed.
when: >-
  In a pinned document: a member that shown code calls or reads changed; a named type has other annotations or
  supertypes; cited code left the `module:`; or a change that bears on the text was made to what a named method calls,
  or to a member of a named type that uses a named constant.
help: Check whether the reasoning in the text still holds, then run `drift accept`.
