#include "read/definitions.h"

#include <algorithm>

#include "base/expect.h"
#include "read/file_kinds.h"

namespace hbplan {
namespace {

// The first that recognises a file reads it, so a new reader goes before those that would take its files.
const std::vector<const Reader*>& readers() {
  static const std::vector<const Reader*> all{
      &script_reader(),
      &spec_reader(),
  };
  return all;
}

// A file that none recognises goes to the last that serves the purpose, which then says what is wrong with
// it.
const Reader& reader_for(const SourceFile& file, Purpose purpose) {
  const Reader* chosen = nullptr;
  for (const Reader* reader : readers()) {
    if (!reader->serves(purpose)) continue;
    chosen = reader;
    if (reader->recognises(file)) break;
  }
  expect(chosen != nullptr);
  return *chosen;
}

void apply_defaults(const TableDefaults& defaults, Table& table) {
  if (defaults.hbase && !table.hbase_span) table.hbase = *defaults.hbase;
  const Cluster& cluster = defaults.cluster;
  Cluster& own = table.cluster;
  if (!own.region_servers) own.region_servers = cluster.region_servers;
  if (!own.heap) own.heap = cluster.heap;
  if (own.memstore_fraction == Cluster().memstore_fraction) own.memstore_fraction = cluster.memstore_fraction;
  if (own.replication == Cluster().replication) own.replication = cluster.replication;
}

}  // namespace

Schema read_definitions(const Source& source, const TableDefaults& defaults, Purpose purpose) {
  expect(source != nullptr);
  Schema schema = reader_for(*source, purpose).read(source, defaults.hbase.value_or(HBaseVersion()));
  for (Spec& spec : schema.specs) apply_defaults(defaults, spec.table);
  return schema;
}

bool may_hold_definitions(const std::filesystem::path& path) {
  return std::ranges::any_of(readers(), [&](const Reader* reader) { return reader->is_worth_opening(path); });
}

bool seems_to_hold_definitions(const SourceFile& file) {
  if (!is_utf16(file.text())) return reader_for(file, Purpose::check).sees_tables_in(file);
  std::string ascii;
  std::ranges::copy_if(file.text(), std::back_inserter(ascii),
                       [](unsigned char c) { return c > 0 && c < 0x80; });
  return seems_to_hold_definitions({file.path(), std::move(ascii)});
}

}  // namespace hbplan
