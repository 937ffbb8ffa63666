id: namespace-not-created
severity: warning
summary: A table's namespace is one slip away from the one that the script creates
reason: >
  `create` never makes a namespace, and HBase refuses a table in one that is missing. A namespace that looks like
  none of the script's is taken to exist already.
cure: Correct the name, or add `create_namespace`.
language: shell
failing: |
  create_namespace 'sales'
  create 'sale:orders', 'f'
passing: |
  create_namespace 'sales'
  create 'sales:orders', 'f'
near_misses:
  - {replace: "sale:", passes: "shop:"}
