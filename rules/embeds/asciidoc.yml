# include::../Till.java[lines=7..9;12]    include::example$Till.java[tags=guard;close]
include:
  directive: '^include::(?<path>[^\s\[]+\.java|\{[\w-]+\})\[.*\]'
  lines: '\blines=("[^"]*"|[^,\]]*)'
  regions: '\btags?="?((?<=")[^"]*|[^,\]]*)'
  markers: ['\btag::{name}\[\]']
# include-code::./Till[tag=guard]
spring:
  directive: '^include-code::(?<path>[\w./-]+/[A-Z]\w*|[A-Z]\w*)\[.*\]'
  regions: '\btags?="?((?<=")[^"]*|[^,\]]*)'
  markers: ['\btag::{name}\[\]']
