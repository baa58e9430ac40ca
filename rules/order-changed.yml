severity: error
unpinned: notice
message: Cited lines now stand in another order.
when: Two cited places in one body have changed sides.
help: Check what the text says comes first, then run `drift accept`.
