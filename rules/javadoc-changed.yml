severity: error
message: Cited javadoc was reworded or deleted.
when: The words of cited javadoc differ. Wrapping, letter case, punctuation and markup do not count.
help: Read the new wording, update the text, then run `drift accept`.
