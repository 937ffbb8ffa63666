id: unused-suppression
severity: warning
summary: A suppression comment with nothing to silence
reason: It tells of a problem that is not there, and would hide the next real one.
cure: Remove it, or move it to the line that the finding points at.
failing: |
  table: t
  families: {d: {compression: LZ4}}  # hbplan: ignore[no-compression] the values are JPEG files
passing: |
  table: t
  families: {d: {compression: NONE}}  # hbplan: ignore[no-compression] the values are JPEG files
