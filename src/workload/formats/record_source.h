// What a format of samples provides. Keys, traces and bad records are the same for all, and not its concern.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "key/records.h"
#include "spec/table.h"
#include "workload/formats/byte_stream.h"
#include "workload/formats/sample_files.h"
#include "workload/sample_columns.h"

namespace hbplan {

// A file whose first bytes have been read, and unpacked, to tell its format.
struct OpenedFile {
  const SampleFile* file;
  std::string head;
  std::unique_ptr<ByteStream> rest;  // Null if `head` is all of it.
};

// What the scan needs to know of a block besides its records.
struct BlockFacts {
  const SampleFile* file;
  std::string_view assumption;   // What was taken for granted in reading it, if anything.
  std::vector<bool> has_fields;  // By FieldId, where a record may leave a field out; else empty.
};

// Reads one scan's files of one format, in blocks of a few thousand records. Several blocks are on their way
// at once, each in a slot of its own, and each goes through read(), parse() and finish(). Any may throw
// Error.
class RecordSource {
 public:
  virtual ~RecordSource() = default;

  // Starts the next file. Blocks of the one before may still be on their way.
  virtual void open(OpenedFile file) = 0;
  // One call at a time; false at the end of the file. Where blocks are cut must not depend on threads or
  // timing.
  virtual bool read(size_t slot) = 0;
  // On several threads at once. Fills each field's column with text, as the sample spells it. What cannot be
  // read is a record too, named in `bad`.
  virtual void parse(size_t slot, Records& records, BadValues& bad) = 0;
  // One call at a time, in the order read.
  virtual BlockFacts finish(size_t slot) = 0;
  // After finish(): where a record of the block is, or one of its values, for a message.
  [[nodiscard]] virtual Span locate(size_t slot, size_t record, std::optional<FieldId> field) const = 0;

  // For a table with no fields, in place of parse(): adds the names of the block's columns. Returns whether
  // later blocks could have more.
  virtual bool add_columns(size_t slot, SampleColumns& columns) = 0;
};

// The table must outlive the source.
struct SampleFormat {
  bool (*recognises)(std::string_view head, const Table& table);
  std::unique_ptr<RecordSource> (*make_source)(const Table& table, size_t slots);
};

template <typename Source>
constexpr SampleFormat format_of() {
  return {&Source::recognises, [](const Table& table, size_t slots) -> std::unique_ptr<RecordSource> {
            return std::make_unique<Source>(table, slots);
          }};
}

}  // namespace hbplan
