// A sample that is only ready-made row keys: one a line, with \xNN for any byte, as the HBase shell prints
// them.
#pragma once

#include <memory>

#include "workload/formats/chunk_parser.h"

namespace hbplan {

// Whether the table's sample can only be such a list: its spec has neither fields nor a row key.
bool takes_key_list(const Table& table);

// The same table with one field, which is its whole row key.
Table with_listed_keys(Table table);
bool has_listed_keys(const Table& table);

// `start` is past any byte order mark. A first line such as `row_key` is a header. Throws Error for
// a file that is named, and starts, like a table of several columns.
SampleLayout key_list_layout(std::string_view head, size_t start, const std::string& file);

std::unique_ptr<ChunkParser> make_key_list_parser();

}  // namespace hbplan
