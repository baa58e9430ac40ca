severity: error
otherwise: warning
message: The signature of a cited declaration has changed.
when: >-
  The modifiers, annotations, types, parameters or `throws` of a cited declaration differ.
help: Update what the text says about the declaration, then run `drift accept`.
