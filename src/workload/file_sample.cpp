#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/inputs.h"
#include "base/pipeline.h"
#include "base/units.h"
#include "key/key_encoder.h"
#include "workload/formats/chunk_parser.h"
#include "workload/generator.h"
#include "workload/key_list.h"
#include "workload/sample.h"

namespace hbplan {
namespace {

constexpr const char* kColumnsAssumed =
    "no header names the spec's fields, so the columns were taken in their order";

// One chunk on its way from bytes to records with keys.
class Slot {
 public:
  explicit Slot(const Table& table) : table_(table), encoder_(table.row_key, table.fields) {}

  // Bad records are dropped, and the first of them is kept for its message.
  void parse(const std::vector<bool>& required, uint64_t seed) {
    const bool is_json = chunk.layout->is_json;
    std::unique_ptr<ChunkParser>& parser = parsers_[is_json ? 1 : 0];
    if (!parser && chunk.layout->is_key_list) parser = make_key_list_parser();
    if (!parser) parser = is_json ? make_json_parser(table_.fields) : make_delimited_parser();
    records.size = 0;
    records.columns.resize(table_.fields.size());
    records.arena.clear();
    first_bad_.reset();
    skipped = 0;

    BadValues bad;
    lines = parser->parse(chunk, records, offsets_, bad);
    if (!is_json && !chunk.layout->is_key_list) check_encoding(chunk.text, table_.fields, records, bad);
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

  [[nodiscard]] Finding first_fault(size_t first_line) const {
    const std::string_view rest = chunk.text.substr(first_bad_->record);
    const std::string_view record = rest.substr(0, rest.find_first_of("\r\n"));
    const auto [offset, length] = first_bad_->field ? parsers_[chunk.layout->is_json ? 1 : 0]->locate(
                                                          record, *chunk.layout, *first_bad_->field)
                                                    : std::pair{size_t{0}, record.size()};
    const size_t line = first_line + count_line_ends(chunk.text.substr(0, first_bad_->record));
    return {
        .span = {std::make_shared<SourceFile>(chunk.file->name, std::string(record), line), offset, length},
        .message = first_bad_->message,
        .help = first_bad_->help};
  }

  [[nodiscard]] bool has_seen(FieldId field) const {
    return !chunk.layout->is_json || parsers_[1]->has_seen(field);
  }

  Chunk chunk;
  uint64_t number = 0;
  Records records;
  std::span<const ByteView> keys;
  std::vector<TracedRead> reads;
  size_t lines = 0;
  size_t skipped = 0;

 private:
  void drop(BadValues& bad) {
    if (bad.empty()) return;
    std::vector<size_t> dropped;
    for (BadValue& value : bad) {
      dropped.push_back(value.record);
      value.record = offsets_[value.record];
      if (!first_bad_ || value.record < first_bad_->record) first_bad_ = value;
    }
    std::sort(dropped.begin(), dropped.end());
    dropped.erase(std::unique(dropped.begin(), dropped.end()), dropped.end());
    records.erase(dropped);
    erase_at(offsets_, dropped);
    skipped += dropped.size();
    bad.clear();
  }

  const Table& table_;
  std::array<std::unique_ptr<ChunkParser>, 2> parsers_;
  KeyEncoder encoder_;
  std::vector<ByteView> write_keys_;
  std::vector<uint32_t> offsets_;
  std::optional<BadValue> first_bad_;  // Its `record` is an offset in the chunk.
};

// JSON has no header, so a misspelt name would pass for a string that is always empty. So would a field that
// was renamed between two part files.
class UnseenFields {
 public:
  explicit UnseenFields(const Table& table)
      : table_(table), in_sample_(table.fields.size()), in_file_(table.fields.size()) {}

  void add(const Slot& slot) {
    if (slot.chunk.file != file_) finish_file();
    file_ = slot.chunk.file;
    file_has_writes_ = file_has_writes_ || slot.records.size > 0;
    for (FieldId id = 0; id < table_.fields.size(); ++id) {
      if (slot.has_seen(id)) in_sample_[id] = in_file_[id] = true;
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

class FileSample : public Sample {
 public:
  FileSample(const std::string& path, SampleOptions options)
      : Sample(std::move(options)), name_(path == "-" ? "<stdin>" : path), files_(list_sample_files(path)) {
    for (const SampleFile& file : files_) protect_input(file.path);
  }

  [[nodiscard]] std::string name() const override { return name_; }

  void keep() override {
    for (SampleFile& file : files_) {
      if (file.path != "-" && std::filesystem::is_regular_file(file.path)) continue;
      InputFile pipe(file.path);
      // NOLINTNEXTLINE(modernize-make-unique): it cannot be moved.
      if (!scratch_) scratch_.reset(new ScratchPath(ScratchPath::folder()));
      file.path = fmt::format("{}/{}", scratch_->path(), &file - files_.data());
      copy_to_file(pipe, file.path);
    }
  }

  ScanTotals scan(const Table& table, const Consumer& consumer) override {
    std::vector<bool> required;
    for (FieldId id = 0; id < table.fields.size(); ++id) {
      required.push_back(table.row_key.reads(id) || table.workload.time == id ||
                         (table.workload.timestamp && table.workload.timestamp->value.field == id));
    }
    std::vector<std::unique_ptr<Slot>> slots(this->slots());
    for (auto& slot : slots) slot = std::make_unique<Slot>(table);
    const auto batch = [&](size_t s) { return Batch{slots[s]->records, slots[s]->keys, s, slots[s]->reads}; };

    ChunkReader reader(files_, table);
    UnseenFields unseen(table);
    ScanTotals totals;
    uint64_t chunks = 0;
    size_t line = 1;
    size_t writes = 0;
    bool stopped = false;
    Pipeline{.read =
                 [&](size_t s) {
                   slots[s]->number = chunks++;
                   return reader.read(slots[s]->chunk);
                 },
             .work =
                 [&](size_t s) {
                   slots[s]->parse(required, options().seed * 0x9E3779B97F4A7C15 + slots[s]->number);
                   if (consumer.prepare) consumer.prepare(batch(s));
                 },
             .fold =
                 [&](size_t s) {
                   const Slot& slot = *slots[s];
                   line = slot.chunk.first_line.value_or(line);
                   account_for(slot, line, totals);
                   line += slot.lines;
                   unseen.add(slot);
                   writes += slot.records.size;
                   stopped = slot.records.size + slot.reads.size() > 0 && !consumer.fold(batch(s));
                   if (options().on_progress) options().on_progress(totals.records);
                   return !stopped;
                 }}
        .run(options().threads, slots.size());

    if (totals.skipped > 0 && totals.records == 0)
      throw Error(fmt::format("every record of {} is bad", name_), "the first is " + totals.first_skipped);
    if (totals.records == 0)
      throw Error(fmt::format("{} holds no records", name_), "give a sample with at least one");
    if (writes == 0 && !stopped)
      throw Error(fmt::format("{} holds only gets and scans", name_), "give a trace with some puts too");
    if (!stopped) unseen.report(name_, totals);
    return totals;
  }

 private:
  void account_for(const Slot& slot, size_t line, ScanTotals& totals) const {
    const Chunk& chunk = slot.chunk;
    if (chunk.is_overlong) {
      throw Error(
          {.span = {std::make_shared<SourceFile>(chunk.file->name, std::string(chunk.text), line), 0, 1},
           .message =
               fmt::format("this record is longer than the limit of {}", format_bytes(kMaxRecordBytes)),
           .help = "look for a quote that is never closed, or for missing line ends"});
    }
    if (slot.skipped > 0 && totals.skipped == 0) {
      Finding fault = slot.first_fault(line);
      totals.first_skipped = fmt::format("{}:{}: {}", chunk.file->name, fault.span.line(), fault.message);
      if (chunk.layout->columns_are_assumed) fault.proof.emplace_back(kColumnsAssumed);
      fault.help += "; --skip-bad-records leaves such records out";
      if (!options().skip_bad_records) throw Error(fault);
    }
    if (chunk.layout->columns_are_assumed && totals.assumptions.empty()) {
      totals.assumptions.emplace_back(kColumnsAssumed);
    }
    totals.skipped += static_cast<int64_t>(slot.skipped);
    totals.records += static_cast<int64_t>(slot.records.size + slot.reads.size());
  }

  std::string name_;
  std::vector<SampleFile> files_;
  std::unique_ptr<ScratchPath> scratch_;
};

class GeneratedSample : public Sample {
 public:
  GeneratedSample(const Table& table, const SampleOptions& options) : Sample(options) {
    const std::string path = folder_.path() + "/generated.csv";
    write_file(path, generate_sample(table, options.seed));
    file_ = open_sample(path, options);
  }

  ScanTotals scan(const Table& table, const Consumer& consumer) override {
    return file_->scan(table, consumer);
  }
  [[nodiscard]] std::string name() const override { return "a generated workload"; }
  [[nodiscard]] bool is_generated() const override { return true; }

 private:
  ScratchPath folder_ = ScratchPath::folder();
  std::unique_ptr<Sample> file_;
};

}  // namespace

std::unique_ptr<Sample> open_generated_sample(const Table& table, const SampleOptions& options) {
  return std::make_unique<GeneratedSample>(table, options);
}

std::vector<std::string> ScanTotals::caveats() const {
  std::vector<std::string> all = assumptions;
  if (skipped > 0)
    all.push_back(
        fmt::format("left out {}; the first at {}", format_count(skipped, "bad record"), first_skipped));
  return all;
}

std::unique_ptr<Sample> open_sample(const std::string& path, SampleOptions options) {
  return std::make_unique<FileSample>(path, std::move(options));
}

}  // namespace hbplan
