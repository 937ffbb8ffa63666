// The one way in which commands read table definitions, whatever their language.
#pragma once

#include "read/reader.h"

namespace hbplan {

// What the configuration says of every table that does not say it itself.
struct TableDefaults {
  std::optional<HBaseVersion> hbase;
  Cluster cluster;
};

// Reads the file with the first reader that serves the purpose and recognises it, and applies the defaults
// to each table. Throws Error only if nothing can be read.
Schema read_definitions(const Source& source, const TableDefaults& defaults, Purpose purpose);

// For the files of a folder: first by name and size, and then by text. A file in UTF-16 is judged by its
// ASCII letters, so that it gets an error and is not passed over.
bool may_hold_definitions(const std::filesystem::path& path);
bool seems_to_hold_definitions(const SourceFile& file);

}  // namespace hbplan
