#include "workload/survey.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/random.h"
#include "workload/type_guess.h"

namespace hbplan {
namespace {

constexpr size_t kMostListed = 5, kMostKept = 2000, kKeptBytes = 40;
// A claim about all values rests on at least this many.
constexpr size_t kEnoughValues = 30;
constexpr double kMostly = 0.9;

std::vector<std::string_view> present_values(const Column& column) {
  std::vector<std::string_view> values;
  for (const std::string_view value : column.text) {
    if (!is_missing(trim(value))) values.push_back(value);
  }
  return values;
}

bool is_uuid(std::string_view text) {
  return text.size() == 36 && text.find_first_not_of("0123456789abcdef-") == std::string_view::npos &&
         text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-';
}

// The values of one field whose type is known.
class Tally {
 public:
  void add(const Field& field, const Column& column) {
    for (size_t i = 0; i < column.text.size(); ++i) {
      const std::string_view text = column.text[i];
      shortest_ = std::min(shortest_, text.size());
      longest_ = std::max(longest_, text.size());
      if (text.empty()) continue;
      const bool is_new = hashes_.size() < FieldSurvey::kMostCounted &&
                          hashes_.insert(std::hash<std::string_view>()(text)).second;
      if (is_new && hashes_.size() <= kMostListed) values_.insert(abbreviate(text, 20));
      if (field.is_number()) {
        low_ = std::min(low_, column.number[i]);
        high_ = std::max(high_, column.number[i]);
      }
      all_digits_ = all_digits_ && std::all_of(text.begin(), text.end(), is_digit);
      all_hex_ = all_hex_ && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
      all_uuids_ = all_uuids_ && is_uuid(text);
      if (hashes_.size() < FieldSurvey::kMostCounted) first_bytes_.insert(text[0]);
    }
  }

  void describe(FieldSurvey& survey) const {
    Field& field = survey.field;
    survey.distinct = hashes_.size();
    if (hashes_.size() <= kMostListed) survey.values.assign(values_.begin(), values_.end());
    if (low_ <= high_) survey.range = {low_, high_};
    if (field.type == FieldType::integer) field.min = std::min<int64_t>(low_, 0);
    if (field.type != FieldType::string || longest_ == 0 || survey.needs_choice) return;
    field.max_length = longest_;
    if (hashes_.size() < kEnoughValues) return;
    if (shortest_ == longest_) field.min_length = shortest_;
    // `hex` and `uuid` promise random values, which ids that start with a time are not.
    const bool is_random = shortest_ == longest_ && longest_ >= 8 && first_bytes_.size() >= 12;
    field.alphabet = all_digits_               ? Alphabet::digits
                     : all_uuids_ && is_random ? Alphabet::uuid
                     : all_hex_ && is_random   ? Alphabet::hex
                                               : Alphabet::text;
  }

 private:
  std::unordered_set<size_t> hashes_;
  std::set<std::string> values_;
  std::set<char> first_bytes_;
  size_t shortest_ = SIZE_MAX, longest_ = 0;
  int64_t low_ = INT64_MAX, high_ = INT64_MIN;
  bool all_digits_ = true, all_hex_ = true, all_uuids_ = true;
};

// A record, with each value in a form that sorts as the field does.
struct Kept {
  int64_t position;
  std::vector<std::pair<int64_t, std::string>> values;
};

// Keeps every record equally likely.
void keep_some(const Fields& fields, const Records& records, int64_t& seen, Random& random,
               std::vector<Kept>& kept) {
  for (size_t i = 0; i < records.size; ++i, ++seen) {
    const size_t place = kept.size() < kMostKept ? kept.size() : random.below(seen + 1);
    if (place >= kMostKept) continue;
    if (place == kept.size()) kept.emplace_back();
    kept[place] = {seen};
    for (FieldId id = 0; id < fields.size(); ++id) {
      const Column& column = records.columns[id];
      kept[place].values.emplace_back(fields[id].is_number() ? column.number[i] : 0,
                                      column.text[i].substr(0, kKeptBytes));
    }
  }
}

// Of records `distance` apart whose values differ, the share in which the later has the higher.
double rising_share(const std::vector<Kept>& kept, FieldId id, size_t distance) {
  double rises = 0, pairs = 0;
  for (size_t i = distance; i < kept.size(); ++i) {
    const auto &before = kept[i - distance].values[id], &after = kept[i].values[id];
    if (before == after || before.second.empty() || after.second.empty()) continue;
    ++pairs;
    rises += before < after ? 1 : 0;
  }
  return pairs > 0 ? rises / pairs : 0.5;
}

// The time that the file follows most closely, and of those the finest.
void choose_time(const std::vector<Kept>& kept, Survey& survey) {
  std::pair<bool, size_t> best;
  for (FieldId id = 0; id < survey.fields.size(); ++id) {
    const FieldSurvey& candidate = survey.fields[id];
    if (candidate.field.type != FieldType::time || candidate.missing > 0 || candidate.distinct < 2 ||
        name_has_word(candidate.field.name,
                      {"birth", "birthday", "birthdate", "born", "dob", "expiry", "expires", "due"}))
      continue;
    const double share = rising_share(kept, id, 1);
    const std::pair rank{std::max(share, 1 - share) >= kMostly, candidate.distinct};
    if (rank <= best) continue;
    best = rank;
    survey.time = id;
    survey.is_in_time_order = share == 1;
  }
}

void find_rising_fields(std::vector<Kept>& kept, Survey& survey) {
  if (const std::optional<FieldId> time = survey.time) {
    std::stable_sort(kept.begin(), kept.end(),
                     [&](const Kept& a, const Kept& b) { return a.values[*time] < b.values[*time]; });
  }
  for (FieldId id = 0; id < survey.fields.size(); ++id) {
    Field& field = survey.fields[id].field;
    if (field.type == FieldType::floating || survey.fields[id].needs_choice || id == survey.time) continue;
    const bool rises = rising_share(kept, id, std::max<size_t>(kept.size() / 5, 1)) >= kMostly;
    // A day of the month rises too, for a while.
    const bool is_clear = survey.fields[id].distinct > 2 * kEnoughValues;
    if (is_clear && rises != field.rises()) field.increasing = rises;
  }
}

}  // namespace

Survey survey_sample(Sample& sample, const SampleColumns& columns) {
  Survey survey{.columns = columns};
  survey.fields.resize(columns.names.size());
  Table table;
  if (!columns.has_header) table.workload.sample_columns = columns.names;
  std::vector<TypeGuess> guesses;
  for (const std::string& name : columns.names) {
    table.fields.push_back({.name = name});
    guesses.emplace_back(name);
  }
  sample.scan(table, {.fold = [&](const Batch& batch) {
                for (FieldId id = 0; id < guesses.size(); ++id) {
                  const std::vector<std::string_view> values = present_values(batch.records.columns[id]);
                  survey.fields[id].missing += static_cast<int64_t>(batch.records.size - values.size());
                  guesses[id].add(values);
                }
                return true;
              }});
  for (FieldId id = 0; id < guesses.size(); ++id) {
    FieldSurvey& field = survey.fields[id];
    const TypeGuess::Result guess = guesses[id].result(field.missing > 0);
    field.field = table.fields[id] = guess.field;
    field.reason = guess.reason;
    field.needs_choice = guess.needs_choice;
  }

  std::vector<Tally> tallies(guesses.size());
  std::vector<Kept> kept;
  Random random(sample.options().seed);
  int64_t seen = 0;
  survey.totals = sample.scan(table, {.fold = [&](const Batch& batch) {
                                for (FieldId id = 0; id < tallies.size(); ++id)
                                  tallies[id].add(table.fields[id], batch.records.columns[id]);
                                keep_some(table.fields, batch.records, seen, random, kept);
                                return true;
                              }});
  for (FieldId id = 0; id < tallies.size(); ++id) tallies[id].describe(survey.fields[id]);
  std::sort(kept.begin(), kept.end(), [](const Kept& a, const Kept& b) { return a.position < b.position; });
  choose_time(kept, survey);
  find_rising_fields(kept, survey);
  return survey;
}

}  // namespace hbplan
