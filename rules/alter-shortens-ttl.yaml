id: alter-shortens-ttl
severity: warning
summary: An `alter` that adds or shortens a TTL
reason: >
  HBase judges expiry when it reads, from each cell's timestamp and the TTL of that moment. Cells that are
  already older vanish as soon as the regions reopen, and the next compaction removes them for good.
cure: Check that the older cells may go, and take a snapshot first if they may not.
language: shell
failing: |
  alter 't', {NAME => 'f', TTL => 86400}
passing: |
  create 't', {NAME => 'f', TTL => 86400}
  alter 't', {NAME => 'f', TTL => 172800}
near_misses:
  - replace: alter
    passes: "create 't', {NAME => 'f', TTL => 86400}\nalter"
    fails: "create 't', {NAME => 'f', TTL => 86401}\nalter"
