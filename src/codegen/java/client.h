// Lays out a client as one Java class.
#pragma once

#include <string>

#include "spec/table.h"

namespace hbplan {

// `package` may be empty. So may `class_name`: the class is then named after the table. Throws Error if Java
// would refuse either name.
std::string write_java_client(const Table& table, const std::string& package, const std::string& class_name);

}  // namespace hbplan
