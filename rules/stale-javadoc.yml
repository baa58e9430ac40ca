severity: notice
message: The conditions of a cited method changed, and its javadoc did not.
when: A cited method has javadoc whose words stayed the same while its conditions changed.
help: Check whether the javadoc is still true.
