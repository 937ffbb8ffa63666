#include "workload/scan.h"

#include <algorithm>

#include "base/pipeline.h"
#include "base/units.h"
#include "key/key_encoder.h"
#include "workload/formats/sample_reader.h"

namespace hbplan {
namespace {

// One block on its way from a file to records with keys.
class Slot {
 public:
  Slot(const Table& table, size_t index)
      : table_(table), index_(index), encoder_(table.row_key, table.fields) {}

  // Bad records are dropped, and the first of them is kept for its message.
  void parse(const std::vector<bool>& required, uint64_t seed) {
    records.size = 0;
    records.columns.resize(table_.fields.size());
    records.arena.clear();
    first_bad_.reset();
    skipped = 0;

    BadValues bad;
    source->parse(index_, records, bad);
    for (FieldId id = 0; id < table_.fields.size(); ++id)
      read_values(table_.fields, id, required[id], records, bad);
    if (table_.workload.operation) check_operations(table_, records, bad);
    do {
      drop(bad);
      if (table_.has_key()) keys = encoder_.encode(records, seed, bad);
    } while (!bad.empty());
    if (!table_.workload.operation || !table_.has_key()) return;
    write_keys_.assign(keys.begin(), keys.end());
    reads = take_reads(table_, records, write_keys_);
    keys = write_keys_;
  }

  [[nodiscard]] Finding first_fault() const {
    return {.span = source->locate(index_, first_bad_->record, first_bad_->field),
            .message = first_bad_->message,
            .help = first_bad_->help};
  }

  RecordSource* source = nullptr;
  uint64_t number = 0;
  Records records;
  std::span<const ByteView> keys;
  std::vector<TracedRead> reads;
  size_t skipped = 0;

 private:
  void drop(BadValues& bad) {
    if (bad.empty()) return;
    std::vector<size_t> dropped;
    for (const BadValue& value : bad) {
      dropped.push_back(value.record);
      // Dropping records moves only those after the first bad one.
      if (!first_bad_ || value.record < first_bad_->record) first_bad_ = value;
    }
    std::sort(dropped.begin(), dropped.end());
    dropped.erase(std::unique(dropped.begin(), dropped.end()), dropped.end());
    records.erase(dropped);
    skipped += dropped.size();
    bad.clear();
  }

  const Table& table_;
  size_t index_;
  KeyEncoder encoder_;
  std::vector<ByteView> write_keys_;
  std::optional<BadValue> first_bad_;
};

// JSON has no header, so a misspelt name would pass for a string that is always empty. So would a field that
// was renamed between two part files.
class UnseenFields {
 public:
  explicit UnseenFields(const Table& table)
      : table_(table), in_sample_(table.fields.size()), in_file_(table.fields.size()) {}

  void add(const BlockFacts& block, size_t writes) {
    if (block.file != file_) finish_file();
    file_ = block.file;
    file_has_writes_ = file_has_writes_ || writes > 0;
    for (FieldId id = 0; id < table_.fields.size(); ++id) {
      if (block.has_fields.empty() || block.has_fields[id]) in_sample_[id] = in_file_[id] = true;
    }
  }

  void report(const std::string& sample, ScanTotals& totals) {
    finish_file();
    for (FieldId id = 0; id < table_.fields.size(); ++id) {
      if (!in_sample_[id]) totals.assumptions.push_back(message(sample, id));
    }
  }

 private:
  [[nodiscard]] std::string message(const std::string& where, FieldId id) const {
    return fmt::format("no record of {} has `{}`, other than as null", where, table_.fields[id].name);
  }

  void finish_file() {
    for (FieldId id = 0; file_has_writes_ && id < table_.fields.size(); ++id) {
      if (in_file_[id] || !table_.row_key.reads(id)) continue;
      throw Error({.span = table_.fields[id].span,
                   .message = message(file_->name, id),
                   .help = "name the field as the sample does; a member inside another object is not read"});
    }
    in_file_.assign(in_file_.size(), false);
    file_has_writes_ = false;
  }

  const Table& table_;
  std::vector<bool> in_sample_, in_file_;
  const SampleFile* file_ = nullptr;
  bool file_has_writes_ = false;
};

void account_for(const Slot& slot, const BlockFacts& block, const SampleOptions& options,
                 ScanTotals& totals) {
  if (slot.skipped > 0 && totals.skipped == 0) {
    Finding fault = slot.first_fault();
    totals.first_skipped = fmt::format("{}:{}: {}", block.file->name, fault.span.line(), fault.message);
    if (!block.assumption.empty()) fault.proof.emplace_back(block.assumption);
    fault.help += "; --skip-bad-records leaves such records out";
    if (!options.skip_bad_records) throw Error(fault);
  }
  if (!block.assumption.empty() && totals.assumptions.empty())
    totals.assumptions.emplace_back(block.assumption);
  totals.skipped += static_cast<int64_t>(slot.skipped);
  totals.records += static_cast<int64_t>(slot.records.size + slot.reads.size());
}

// By FieldId: whether a record that lacks the field is bad.
std::vector<bool> required_fields(const Table& table) {
  std::vector<bool> required;
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    required.push_back(table.row_key.reads(id) || table.workload.time == id ||
                       (table.workload.timestamp && table.workload.timestamp->value.field == id));
  }
  return required;
}

}  // namespace

ScanTotals scan_files(const std::vector<SampleFile>& files, const Sample& sample, const Table& table,
                      const Consumer& consumer) {
  const SampleOptions& options = sample.options();
  const std::vector<bool> required = required_fields(table);
  std::vector<std::unique_ptr<Slot>> slots;
  while (slots.size() < sample.slots()) slots.push_back(std::make_unique<Slot>(table, slots.size()));
  const auto batch = [&](size_t s) { return Batch{slots[s]->records, slots[s]->keys, s, slots[s]->reads}; };

  SampleReader reader(files, table, slots.size());
  UnseenFields unseen(table);
  ScanTotals totals;
  uint64_t blocks = 0;
  size_t writes = 0;
  bool stopped = false;
  const auto read = [&](size_t s) {
    slots[s]->number = blocks++;
    slots[s]->source = reader.read(s);
    return slots[s]->source != nullptr;
  };
  const auto work = [&](size_t s) {
    slots[s]->parse(required, options.seed * 0x9E3779B97F4A7C15 + slots[s]->number);
    if (consumer.prepare) consumer.prepare(batch(s));
  };
  const auto fold = [&](size_t s) {
    const Slot& slot = *slots[s];
    const BlockFacts block = slot.source->finish(s);
    account_for(slot, block, options, totals);
    unseen.add(block, slot.records.size);
    writes += slot.records.size;
    stopped = slot.records.size + slot.reads.size() > 0 && !consumer.fold(batch(s));
    if (options.on_progress) options.on_progress(totals.records);
    return !stopped;
  };
  Pipeline{read, work, fold}.run(options.threads, slots.size());

  if (totals.skipped > 0 && totals.records == 0)
    throw Error(fmt::format("every record of {} is bad", sample.name()),
                "the first is " + totals.first_skipped);
  if (totals.records == 0)
    throw Error(fmt::format("{} holds no records", sample.name()), "give a sample with at least one");
  if (writes == 0 && !stopped)
    throw Error(fmt::format("{} holds only gets and scans", sample.name()),
                "give a trace with some puts too");
  if (!stopped) unseen.report(sample.name(), totals);
  return totals;
}

std::vector<std::string> ScanTotals::caveats() const {
  std::vector<std::string> all = assumptions;
  if (skipped > 0)
    all.push_back(
        fmt::format("left out {}; the first at {}", format_count(skipped, "bad record"), first_skipped));
  return all;
}

}  // namespace hbplan
