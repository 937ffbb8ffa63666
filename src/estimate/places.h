// Counts the places that writes go to, at the declared volume: rows, or the columns of wide rows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "estimate/distinct.h"
#include "estimate/estimate.h"
#include "estimate/excerpt.h"

namespace hbplan {

// What tells one place from another: some fields that stay, and perhaps the clock.
struct PlaceFields {
  std::vector<FieldId> steady;
  std::optional<FieldId> clock;  // The finest field that moves on.
  int64_t period_ms = 0;         // For how long that names the same places; 0 for a counter.
  double buckets = 1;            // Of any random salt.

  // Of the rows, or with a qualifier of the columns of wide rows.
  PlaceFields(const Table& table, std::span<const Motion> motions, std::optional<FieldId> qualifier = {});

  // Whether the clock names the same places for a minute or more.
  [[nodiscard]] bool has_periods() const { return period_ms >= kMinuteMs; }
  [[nodiscard]] double periods_in(double days) const;
  // As many as the spec's facts allow in that time; infinite where they set no bound.
  [[nodiscard]] double most(const Fields& fields, double days) const;
};

// How many of the clock's periods the excerpt's writes fall in.
double periods_sampled(const Table& table, const Excerpt& excerpt, const PlaceFields& fields);

// A fingerprint of these fields for each of the excerpt's writes.
std::vector<uint64_t> fingerprints(const Excerpt& excerpt, std::span<const FieldId> fields);

// The places that the excerpt's writes go to.
class Places {
 public:
  // The table must outlive it.
  Places(const Table& table, const Excerpt& excerpt, std::span<const Motion> motions,
         std::optional<FieldId> qualifier);

  [[nodiscard]] const PlaceFields& fields() const { return fields_; }
  [[nodiscard]] const DistinctValues& distinct() const { return distinct_; }
  [[nodiscard]] double in_sample() const { return in_sample_; }
  // After so many writes over so many days. `are_new` says that each write is meant to have a place of its
  // own.
  [[nodiscard]] double after(double writes, double days, bool are_new,
                             Outlook outlook = Outlook::likely) const;
  // How many of those writes stay, where so many places each keep so many versions.
  [[nodiscard]] double writes_kept(double writes, double places, double versions) const;

 private:
  const Table& table_;
  PlaceFields fields_;
  double periods_;
  double writes_;
  DistinctValues distinct_;
  double in_sample_ = 0;
};

// Some writes that agree in `fields` grow with the volume in one of two ways. Those of a value that comes
// back keep their share of all writes. Those of one visit, such as an order, stay as many as they were.
class Growth {
 public:
  Growth(const Table& table, const Excerpt& excerpt, const Estimate& estimate,
         std::span<const FieldId> fields);

  [[nodiscard]] bool keeps_share(size_t write) const {
    const DistinctValues::Value& value = distinct_.of(write);
    return distinct_.comes_back(value) && value.writes > largest_session_;
  }
  // The busiest of many equal values is so by chance. This is the part of that write's fellows to believe.
  [[nodiscard]] double credit(size_t write) const;
  // For how many writes each of that write's fellows stands, where the whole sample stands for `times` as
  // many.
  [[nodiscard]] double of(size_t write, double times) const {
    return keeps_share(write) ? times / unseen_ : of_one_visit();
  }
  [[nodiscard]] double of_one_visit() const { return hidden_; }

 private:
  DistinctValues distinct_;
  // In a sample of a few minutes, a value with no more writes than this may be one session.
  double largest_session_ = 0;
  double hidden_ = 1;  // A sample of one record in many shows only a part of each visit.
  double unseen_ = 1;  // A sample of a few whole users has only a part of the declared values.
};

}  // namespace hbplan
