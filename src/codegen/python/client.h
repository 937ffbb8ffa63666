// Lays out a client as one Python module.
#pragma once

#include <string>

#include "spec/table.h"

namespace hbplan {

std::string write_python_client(const Table& table);

}  // namespace hbplan
