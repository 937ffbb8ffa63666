// How many distinct values some writes have, and how many more writes of the same kind would have.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hbplan {

// How soon new values are taken to run out, where the sample cannot tell.
enum class Outlook { least, likely, most };

class DistinctValues {
 public:
  struct Value {
    uint32_t writes = 0;
    uint32_t visits = 0;       // Writes that come close together are one visit.
    uint32_t first, last = 0;  // The places of its writes.
    uint32_t last_visit = 0;
  };

  // One fingerprint for each write, in order of arrival. They cover so many `periods`, such as days, that
  // have no value in common.
  explicit DistinctValues(std::span<const uint64_t> fingerprints, double periods = 1);

  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  [[nodiscard]] double count() const { return static_cast<double>(values_.size()); }
  [[nodiscard]] const Value& of(size_t write) const { return values_[numbers_[write]]; }

  // The count if each period had this many times the writes.
  [[nodiscard]] double count_at(double times, Outlook outlook = Outlook::likely) const;
  // Whether values come back too seldom to say when new ones would run out. They are then taken not to.
  [[nodiscard]] bool seldom_repeat() const;
  // Whether the value comes back in another part of the sample, as a customer does and an order does not.
  [[nodiscard]] bool comes_back(const Value& value) const {
    return static_cast<double>(value.last - value.first) >
           (turns_over_ ? 0.8 : 0.125) * static_cast<double>(numbers_.size());
  }
  // How many other writes share a write's value, on average.
  [[nodiscard]] double fellows() const { return fellows_; }
  // Whether the value has more writes than chance would give the busiest of equally busy values.
  [[nodiscard]] bool stands_out(const Value& value) const;
  // Whether most values have one write, as they would in a sample of one record in many.
  [[nodiscard]] bool are_mostly_single() const { return 2 * singles_ > count(); }

 private:
  std::vector<uint32_t> numbers_;
  std::vector<Value> values_;
  double singles_ = 0;
  double fellows_ = 0;
  // How many new values as many writes again would bring, at the rate of the last quarter.
  double late_arrivals_ = 0;
  bool turns_over_ = false;  // Values are busy for a while and then gone, and new ones come at a steady rate.
  double once_ = 0, twice_ = 0, thrice_ = 0;  // Values with so many visits.
};

}  // namespace hbplan
