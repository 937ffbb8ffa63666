id: mangled-split
severity: error
summary: A split key that the shell reads as other bytes
reason: >
  The shell passes each split key through Bytes.toBytesBinary, which decodes only upper-case \xNN and
  keeps one byte of any character beyond ASCII. It strips nothing from the lines of a SPLITS_FILE. The
  table is created, with the wrong boundaries and no message.
cure: Write each byte outside printable ASCII as \xNN in upper case, between single quotes.
language: shell
failing: |
  create 't', 'f', SPLITS => ['\x09', '\x0a']
passing: |
  create 't', 'f', SPLITS => ['\x09', '\x0A']
