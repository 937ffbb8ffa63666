// Works out a column's type from its values. The sample reader itself tries each type, so the one that is
// chosen reads every value.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "key/records.h"

namespace hbplan {

// "InvoiceNo" and "invoice_no" both have the words "invoice" and "no".
bool name_has_word(std::string_view name, std::initializer_list<std::string_view> words);

class TypeGuess {
 public:
  explicit TypeGuess(const std::string& name);

  // None may be missing, and each needs kReadAhead bytes after it.
  void add(std::span<const std::string_view> values);

  struct Result {
    Field field;
    std::string reason;         // Why what looks like a number or a time is a string.
    bool needs_choice = false;  // The reason asks the user for something.
  };
  [[nodiscard]] Result result(bool has_gaps) const;

 private:
  std::string name_;
  std::vector<Field> candidates_;  // Those that have read every value so far, the likeliest first.
  bool has_values_ = false;
  bool has_leading_zeros_ = false;
  std::string odd_value_;
  std::string fraction_;  // The first value with a point or an exponent.
};

}  // namespace hbplan
