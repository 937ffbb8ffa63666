id: unknown-name
severity: note
summary: A table whose name comes from outside the script
reason: >
  The name is an argument or a variable with no default. The families and splits are checked as usual, but not
  the name, nor any house rule that depends on it.
cure: Give the variable a default, such as `${TABLE:-events}`.
language: shell
failing: |
  create ENV['TABLE'], 'f'
passing: |
  create ENV['TABLE'] || 'events', 'f'
