severity: warning
otherwise: notice
unpinned: notice
message: A cited member has changed in some other way.
when: >-
  A named method, or the method around cited code, changed in a way that no other rule reports,
  javadoc included. Also given when the file is now Kotlin or Groovy, which drift cannot read.
help: Nothing is required. `drift explain` shows the change.
