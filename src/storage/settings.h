// What a spec's attributes mean to the storage model.
#pragma once

#include "spec/table.h"
#include "storage/hfile.h"
#include "storage/life.h"
#include "storage/retention.h"

namespace hbplan {

// Of the files that a major compaction writes. A codec that cannot be measured counts as its nearest kin:
// LZO as LZ4, and BZIP2, BROTLI and LZMA as GZ.
HFileOptions hfile_options(const Family& family);
// The codec's name as the spec has it, which differs from that of hfile_options() in those cases.
std::string_view declared_codec(const Family& family);

// The attribute where it is set, or else the setting of that meaning under CONFIGURATION, or the default.
double max_file_size(const Table& table);
double memstore_flush_size(const Table& table);

RetentionRules retention_rules(const Family& family);

// With no splits, and a disk ratio of 1. Values that HBase would refuse are brought within its limits.
TableModel table_model(const Table& table);

}  // namespace hbplan
