id: truncate-drops-splits
severity: warning
summary: "`truncate` on a pre-split table"
reason: >
  `truncate` drops the table and creates it again with one region. Whatever is loaded next goes to one server
  until the region splits.
cure: Use `truncate_preserve`, which keeps the split keys.
language: shell
failing: |
  create 't', 'f', SPLITS => ['m']
  truncate 't'
passing: |
  create 't', 'f', SPLITS => ['m']
  truncate_preserve 't'
near_misses:
  - {replace: "'f', SPLITS => ['m']", passes: "'f'"}
