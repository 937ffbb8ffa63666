id: bad-value
severity: error
summary: A value of the wrong type, unit or range
always_on: true
reason: A value that cannot be read is never replaced by a guess.
cure: Write the value as the message says.
failing: |
  table: t
  families: {d: {ttl: 30 dayz}}
passing: |
  table: t
  families: {d: {ttl: 30 days}}
