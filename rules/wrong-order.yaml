id: wrong-order
severity: error
summary: A statement that fails because of those before it
reason: >
  `create` makes no namespace and replaces no table, `drop` needs a disabled table, and only what exists can
  be altered or removed. The rule speaks only where the script itself shows the state.
cure: Put the statements in the order that they need.
language: shell
failing: |
  create 'ods:t', 'f'
  create_namespace 'ods'
passing: |
  create_namespace 'ods'
  create 'ods:t', 'f'
