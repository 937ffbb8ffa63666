// One shell command as it is being read: where its findings go, and whether the shell would give up on it.
#pragma once

#include "base/finding.h"
#include "read/hbase_shell/values.h"
#include "spec/attributes.h"

namespace hbplan::hbase_shell {

struct Statement {
  const Source& source;
  HBaseVersion version;
  Heap& heap;
  Findings findings;
  bool is_refused = false;
  bool is_described = false;  // It comes from `describe`, so the table exists as it stands.

  [[nodiscard]] Span span(Place place) const { return {source, place.begin, place.end - place.begin}; }
  Finding& report(std::string rule, Place place, const std::string& message, const std::string& help = "");
  // The shell raises an error, and the statement has no effect.
  Finding& refuse(std::string rule, Place place, const std::string& reason, const std::string& help = "");
  // Whether `value` is known. If not, reports what follows for `subject`, such as "the TTL".
  bool knows(const Value& value, std::string_view subject);
  // The same, and refuses a value of another kind.
  bool expect(const Value& value, Value::Kind kind, std::string_view subject);
};

// As JRuby hands a string to Java: with U+FFFD for each byte that is not UTF-8.
std::string java_text(const std::string& text);

}  // namespace hbplan::hbase_shell
