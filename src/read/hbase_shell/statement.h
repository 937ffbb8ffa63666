// One command of the HBase shell as it is being read, with the checks on its Ruby arguments.
#pragma once

#include "read/catalog/statement.h"
#include "read/hbase_shell/values.h"

namespace hbplan::hbase_shell {

struct ShellStatement : Statement {
  Heap& heap;
  bool is_described = false;  // It comes from `describe`, so the table exists as it stands.

  // Whether `value` is known. If not, reports what follows for `subject`, such as "the TTL".
  bool knows(const Value& value, std::string_view subject);
  // The same, and refuses a value of another kind.
  bool expect(const Value& value, Value::Kind kind, std::string_view subject);
};

}  // namespace hbplan::hbase_shell
