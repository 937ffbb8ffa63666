id: unknown-key
severity: error
summary: A key that specs do not have
always_on: true
reason: A misspelt key would leave its setting at the default without a word.
cure: Correct the spelling, or remove the key.
failing: |
  table: t
  families: {d: {version: 3}}
passing: |
  table: t
  families: {d: {versions: 3}}
