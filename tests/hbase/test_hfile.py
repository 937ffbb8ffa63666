"""Records the files that HBase's writer makes of known cells. tests/storage/hfile_test.cpp makes the same."""

import harness

CODECS = ["NONE", "SNAPPY", "LZ4", "ZSTD", "GZ"]
ENCODINGS = ["NONE", "PREFIX", "DIFF", "FAST_DIFF", "ROW_INDEX_V1"]


def cells(rows):
    """Rows of several lengths, markers, versions, repeated values and growing sequence ids."""
    for i in range(rows):
        noise = i * 2654435761 % 2**32
        row = f"u{i * 7:07}" + "x" * (300 if i % 97 == 0 else i // 5 % 3)
        time = 1700000000000 + noise % 10**8
        if i % 11 == 0:
            yield row, "", time - 5, 14, "", i
        yield row, "amount", time, 4, noise % 1000, i
        if i % 3 == 0:
            yield row, "amount", time - 300, 4, noise % 1000, i // 2
        if i % 2 == 0:
            yield row, "amount_note", time, 4, "text " * (noise % 40), 0


FILES = {
    0: [("NONE", "NONE", "ROW", 65536)],
    1: [("NONE", "NONE", "ROW", 65536), ("GZ", "DIFF", "ROW", 65536)],
    4000: [(codec, encoding, "ROW", 65536) for codec in CODECS for encoding in ENCODINGS]
    + [(codec, "NONE", "NONE", 1 << 20) for codec in CODECS]
    + [(c, "FAST_DIFF", b, 4096) for c in ("NONE", "GZ") for b in ("ROWCOL", "ROWPREFIX_FIXED_LENGTH")],
    # Enough for leaf index blocks and a second bloom chunk.
    120000: [("NONE", "FAST_DIFF", "ROW", 1024), ("LZ4", "ROW_INDEX_V1", "ROWCOL", 1024)],
}


def test_hfile_lengths_and_middle_rows(recorded, tmp_path):
    lines = []
    for rows, files in FILES.items():
        lines += [("clear",), *(("cell", *cell) for cell in cells(rows)), *(("write", *f) for f in files)]
    answers = harness.java("WriteHFiles", tmp_path, stdin=harness.tsv(lines)).splitlines()
    questions = [(rows, *file) for rows, files in FILES.items() for file in files]
    heading = "# rows\tcodec\tencoding\tbloom\tblock size\tfile length\tmiddle row\n"
    recorded("hfiles.tsv", heading + harness.tsv((*q, a) for q, a in zip(questions, answers, strict=True)))
