# How the keys of common libraries and of the platform begin, as regular expressions. Such a key
# stays valid when a project stops setting it, so a document without a pin is not held to it.
keys:
  - '(?:spring|server|management|logging|springdoc|resilience4j|eureka|feign|mybatis|hibernate|quarkus|micronaut)\.'
  - '(?:java|jdk|sun|os|user|file|line|path|https?|log4j2?|otel)\.'
  - "(?:JAVA|SPRING|OTEL|AWS)_"
