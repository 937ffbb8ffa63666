#include "codegen/client.h"

#include "codegen/java/client.h"
#include "codegen/python/client.h"

namespace hbplan {

std::string write_client(const Table& table, const ClientOptions& options) {
  switch (options.language) {
    case Language::python: return write_python_client(table);
    case Language::java: break;
  }
  return write_java_client(table, options.java_package, options.java_class);
}

}  // namespace hbplan
