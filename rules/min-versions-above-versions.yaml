id: min-versions-above-versions
severity: error
refused: true
summary: MIN_VERSIONS is above VERSIONS
reason: >
  A family cannot promise to keep more versions than it stores. VERSIONS is 1 unless it is set, so a
  MIN_VERSIONS of 2 is refused on its own.
cure: Raise VERSIONS above MIN_VERSIONS, or lower MIN_VERSIONS.
language: shell
failing: |
  create 't', {NAME => 'f', TTL => 86400, MIN_VERSIONS => 2}
passing: |
  create 't', {NAME => 'f', TTL => 86400, MIN_VERSIONS => 2, VERSIONS => 5}
near_misses:
  - {replace: "MIN_VERSIONS => 2", passes: "MIN_VERSIONS => 2, VERSIONS => 2"}
