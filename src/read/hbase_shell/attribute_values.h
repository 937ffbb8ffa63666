// How the shell turns a Ruby value into the value of an attribute, traps included.
#pragma once

#include "read/hbase_shell/statement.h"

namespace hbplan::hbase_shell {

// In the form of Attribute::value. Gives nothing, and a finding, for one that is refused or not known.
std::optional<std::string> read_shell_value(const AttributeDefinition& definition, const Value& value,
                                            ShellStatement& statement);

// The same for a coprocessor, in the form that HBase stores.
std::optional<std::string> read_coprocessor(const Value& value, ShellStatement& statement);

}  // namespace hbplan::hbase_shell
