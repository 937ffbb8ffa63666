id: not-understood
severity: warning
summary: Part of a script that could not be evaluated
reason: >
  hbplan runs nothing, and evaluates only a little Ruby and shell. What depends on anything else is left
  unknown and is not guessed, so the rules that need it stay quiet about this table.
cure: Write the value out, give the variable a default, or lint the table's `describe` output.
language: shell
failing: |
  create 't', 'f', SPLITS => File.readlines('keys.txt')
passing: |
  create 't', 'f', SPLITS => (1..3).map { |i| "#{i * 25}" }
