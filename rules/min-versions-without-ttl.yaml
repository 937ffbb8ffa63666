id: min-versions-without-ttl
severity: warning
summary: MIN_VERSIONS with no TTL
when: {min_versions: {above: 0, at_most: $versions}, ttl: forever}
message: MIN_VERSIONS does nothing in `{family}`, which has no TTL
reason: >
  MIN_VERSIONS only exempts versions from the TTL. Without one it has no effect, which suggests that a TTL
  was forgotten.
cure: Add the TTL that was meant, or remove MIN_VERSIONS.
failing: |
  table: t
  families: {d: {versions: 3, min_versions: 1}}
passing: |
  table: t
  families: {d: {versions: 3}}
near_misses:
  - {replace: "min_versions: 1", passes: "min_versions: 0"}
  - {replace: "min_versions: 1", passes: "min_versions: 1, ttl: 1y"}
