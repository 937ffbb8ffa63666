#include "replay/run_store.h"

#include <fmt/core.h>
#include <rocksdb/db.h>
#include <rocksdb/file_system.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>

#include "base/expect.h"
#include "base/files.h"
#include "base/finding.h"
#include "base/parallel.h"
#include "key/arena.h"

namespace hbplan {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

void check(const rocksdb::Status& status) {
  if (status.ok()) return;
  throw Error("cannot keep the replay's scratch data: " + status.ToString(),
              "free some space, point TMPDIR at a larger disk, or use --no-storage");
}

// Scratch data need not survive a crash, and waiting for the disk would take longer than the replay.
class UnsyncedFileSystem : public rocksdb::FileSystemWrapper {
 public:
  UnsyncedFileSystem() : FileSystemWrapper(FileSystem::Default()) {}
  [[nodiscard]] const char* Name() const override { return "Unsynced"; }

  IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file, IODebugContext* debug) override {
    return unsynced(target()->NewWritableFile(path, options, file, debug), *file);
  }
  IOStatus ReopenWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                              std::unique_ptr<rocksdb::FSWritableFile>* file,
                              IODebugContext* debug) override {
    return unsynced(target()->ReopenWritableFile(path, options, file, debug), *file);
  }
  IOStatus NewDirectory(const std::string& /*path*/, const IOOptions& /*options*/,
                        std::unique_ptr<rocksdb::FSDirectory>* folder, IODebugContext* /*debug*/) override {
    *folder = std::make_unique<Folder>();
    return IOStatus::OK();
  }

 private:
  struct File : rocksdb::FSWritableFileOwnerWrapper {
    using FSWritableFileOwnerWrapper::FSWritableFileOwnerWrapper;
    IOStatus Sync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override { return IOStatus::OK(); }
    IOStatus Fsync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
      return IOStatus::OK();
    }
  };
  struct Folder : rocksdb::FSDirectory {
    IOStatus Fsync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
      return IOStatus::OK();
    }
    IOStatus Close(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
      return IOStatus::OK();
    }
  };

  static IOStatus unsynced(IOStatus status, std::unique_ptr<rocksdb::FSWritableFile>& file) {
    if (status.ok()) file = std::make_unique<File>(std::move(file));
    return status;
  }
};

// RocksDB 7 opens into a plain pointer, and RocksDB 11 only into a unique_ptr.
template <typename DB>
void open_database(const rocksdb::Options& options, const std::string& path, std::unique_ptr<DB>& db) {
  if constexpr (requires { DB::Open(options, path, &db); }) {
    check(DB::Open(options, path, &db));
  } else {
    DB* opened = nullptr;
    check(DB::Open(options, path, &opened));
    db.reset(opened);
  }
}

struct Entry {
  uint64_t word;  // Eight bytes of the key: the first, until sorting needs later ones.
  const char* at;

  [[nodiscard]] uint32_t size(size_t which) const {
    uint32_t size = 0;
    std::memcpy(&size, at + 4 * which, 4);
    return size;
  }
  [[nodiscard]] ByteView key() const { return {at + 8, size(0)}; }
  [[nodiscard]] ByteView value() const { return {at + 8 + size(0), size(1)}; }
};

// Sorts entries whose keys share their first `depth` bytes. It compares eight bytes at a time, as numbers.
void sort_from(size_t depth, std::span<Entry> entries) {
  constexpr size_t kFew = 4, kDeepest = 2048;
  if (entries.size() < kFew || depth > kDeepest) {
    return std::sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.key() < b.key(); });
  }
  for (size_t i = 0; depth > 0 && i < entries.size(); ++i) {
    entries[i].word = leading_word(entries[i].key().substr(std::min(depth, entries[i].key().size())));
  }
  const auto by_word = [](const Entry& a, const Entry& b) { return a.word < b.word; };
  if (!std::is_sorted(entries.begin(), entries.end(), by_word))
    std::sort(entries.begin(), entries.end(), by_word);
  for (size_t first = 0, end = 0; first < entries.size(); first = end) {
    while (end < entries.size() && entries[end].word == entries[first].word) ++end;
    if (end - first > 1) sort_from(depth + 8, entries.subspan(first, end - first));
  }
}

}  // namespace

struct RunStore::Memstore {
  Arena arena;  // Entries as key size (4), value size (4), key, value.
  std::vector<Entry> entries;
  size_t bytes = 0;
};

struct RunStore::Database {
  ScratchPath folder = ScratchPath::folder();
  std::unique_ptr<rocksdb::Env> env = rocksdb::NewCompositeEnv(std::make_shared<UnsyncedFileSystem>());
  rocksdb::Options options;
  std::unique_ptr<rocksdb::DB> db;
};

RunStore::RunStore(size_t regions, size_t threads, size_t memory)
    : database_(std::make_unique<Database>()), memstores_(regions), threads_(threads), memory_(memory) {
  rocksdb::BlockBasedTableOptions table;
  table.block_size = size_t{64} << 10;
  table.no_block_cache = true;  // Each block is read once.
  table.checksum = rocksdb::kXXH3;
  rocksdb::Options& options = database_->options;
  options.env = database_->env.get();
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.create_if_missing = true;
  options.compression = rocksdb::kNoCompression;
  options.disable_auto_compactions = true;
  options.allow_fallocate = false;
  options.max_open_files = 500;
  options.info_log_level = rocksdb::FATAL_LEVEL;
  options.stats_dump_period_sec = options.stats_persist_period_sec = 0;
  open_database(options, database_->folder.path() + "/db", database_->db);
}

RunStore::~RunStore() = default;

void RunStore::add(size_t region, ByteView key, ByteView value) {
  const std::array sizes{static_cast<uint32_t>(key.size()), static_cast<uint32_t>(value.size())};
  const size_t bytes = sizeof sizes + key.size() + value.size();
  Memstore& memstore = memstores_[region];
  char* const at = memstore.arena.allocate(bytes);
  std::memcpy(at, sizes.data(), sizeof sizes);
  value.copy(at + sizeof sizes + key.copy(at + sizeof sizes, key.size()), value.size());
  memstore.entries.push_back({leading_word(key), at});
  memstore.bytes += bytes + sizeof(Entry);
  waiting_ += bytes + sizeof(Entry);
  if (waiting_ >= memory_) flush();
}

void RunStore::write_run(size_t first_region, size_t end_region, const std::string& path) {
  rocksdb::SstFileWriter writer(rocksdb::EnvOptions(database_->options), database_->options, nullptr,
                                /*invalidate_page_cache=*/false);
  check(writer.Open(path));
  for (size_t region = first_region; region < end_region; ++region) {
    Memstore& memstore = memstores_[region];
    std::vector<Entry>& entries = memstore.entries;
    sort_from(0, entries);
    for (size_t i = 0; i < entries.size(); ++i) {
      __builtin_prefetch(entries[std::min(i + 16, entries.size() - 1)].at);
      check(writer.Put(entries[i].key(), entries[i].value()));
    }
    // A region that was busy gives its memory back. Otherwise a moving hotspot would leave a large buffer in
    // every region that it passes.
    if (std::exchange(memstore.bytes, 0) > 2 * memory_ / memstores_.size()) memstore = {};
    memstore.entries.clear();
    memstore.arena.clear();
  }
  check(writer.Finish());
}

void RunStore::flush() {
  // Neighbouring runs share a file, or many small regions would need as many files.
  std::vector<size_t> ends;
  size_t in_file = 0, left = waiting_;
  for (size_t region = 0; left > 0; ++region) {
    in_file += memstores_[region].bytes;
    left -= memstores_[region].bytes;
    if (left > 0 && in_file < std::max(waiting_ / (2 * threads_), size_t{1} << 20)) continue;
    ends.push_back(region + 1);
    in_file = 0;
  }
  std::vector<std::string> paths;
  while (paths.size() < ends.size())
    paths.push_back(fmt::format("{}/{}.sst", database_->folder.path(), files_++));
  parallel_for(ends.size(), threads_,
               [&](size_t file) { write_run(file == 0 ? 0 : ends[file - 1], ends[file], paths[file]); });

  rocksdb::IngestExternalFileOptions options;
  options.move_files = true;
  options.write_global_seqno = false;
  if (!paths.empty()) check(database_->db->IngestExternalFile(paths, options));
  waiting_ = 0;
}

void RunStore::scan(ByteView start, ByteView end,
                    const std::function<void(ByteView, ByteView)>& visit) const {
  expect(waiting_ == 0);
  const rocksdb::Slice bound(end);
  rocksdb::ReadOptions options;
  if (!end.empty()) options.iterate_upper_bound = &bound;
  const std::unique_ptr<rocksdb::Iterator> entry(database_->db->NewIterator(options));
  for (entry->Seek(start); entry->Valid(); entry->Next())
    visit(entry->key().ToStringView(), entry->value().ToStringView());
  check(entry->status());
}

}  // namespace hbplan
