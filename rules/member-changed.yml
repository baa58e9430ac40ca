severity: warning
otherwise: notice
unpinned: notice
message: A cited member has changed in some other way.
when: >-
  The method around cited code changed in a way that no other rule reports, or the javadoc of a cited member did.
  Without a pin, any change to the body of a long method that is only named. Also given when a name is now in code that drift cannot read, such as Kotlin.
help: >-
  Check whether the text still holds. `drift explain` shows the change.
