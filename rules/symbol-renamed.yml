severity: error
message: A name in the text now has another.
when: >-
  The declaration that the text names is still there, under another name or in another type. The
  message gives the new name.
help: >-
  Write the new name. Where it is certain, `drift accept --update-quotes` does that.
