// A workload as a stream of records with their row keys.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "key/records.h"
#include "spec/table.h"
#include "workload/trace.h"

namespace hbplan {

// A few thousand consecutive records. Its views last until `fold` returns.
struct Batch {
  const Records& records;          // With a column for every field.
  std::span<const ByteView> keys;  // Empty if the table has no row key.
  size_t slot;                     // Below Sample::slots(), and shared by no other live batch.
  // A trace's gets and scans. `records` holds only its puts and deletes, and so may be empty.
  std::span<const TracedRead> reads;
};

// What reads a sample. Work that needs no order goes in `prepare`, so that results never depend on threads.
struct Consumer {
  // On several threads at once, in any order. May be unset.
  std::function<void(const Batch&)> prepare;
  // One batch at a time in the sample's order, after its `prepare`. Returns false to stop.
  std::function<bool(const Batch&)> fold;
};

struct ScanTotals {
  int64_t records = 0;
  int64_t skipped = 0;        // Bad records, under SampleOptions::skip_bad_records.
  std::string first_skipped;  // "file:line: why"
  std::vector<std::string> assumptions;

  // What a reader of the results should know: the records skipped, and the assumptions.
  [[nodiscard]] std::vector<std::string> caveats() const;
};

struct SampleOptions {
  size_t threads = 1;
  uint64_t seed = 1;
  bool skip_bad_records = false;
  // Called now and then, by one thread at a time, with the records read so far in this scan.
  std::function<void(int64_t)> on_progress;
};

class Sample {
 public:
  explicit Sample(SampleOptions options) : options_(std::move(options)) {}
  virtual ~Sample() = default;

  // Throws Error, with file, line and column, for the first bad record, and if there is no record at all.
  virtual ScanTotals scan(const Table& table, const Consumer& consumer) = 0;
  // Call it before a scan that will not be the last: a pipe is then kept on disk.
  virtual void keep() {}
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual bool is_generated() const { return false; }

  [[nodiscard]] const SampleOptions& options() const { return options_; }
  [[nodiscard]] size_t slots() const { return 2 * options_.threads; }

 private:
  SampleOptions options_;
};

// CSV, TSV or JSON Lines; plain, gzip or zstd; a file, "-" for standard input, or a folder of part files.
std::unique_ptr<Sample> open_sample(const std::string& path, SampleOptions options);

// The records of generate_sample(), with the options' seed.
std::unique_ptr<Sample> open_generated_sample(const Table& table, const SampleOptions& options);

}  // namespace hbplan
