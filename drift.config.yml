# The example's documents are about a history that only the demo builds.
ignore: [examples]
