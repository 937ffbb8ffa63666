#include <filesystem>

#include "cli/input.h"
#include "cli/output.h"
#include "codegen/client.h"

namespace hbplan {
namespace {

Exit run_codegen(const Arguments& arguments) {
  const Spec spec = load_design(arguments).spec;
  require_row_key(spec.table);
  ClientOptions options{from_name<Language>(arguments.text("--lang")).value(), arguments.text("--package")};
  if (options.language != Language::java && arguments.has("--package"))
    throw Error("--package is for Java", "leave it out: a Python module is named by its file");
  // javac wants a public class in a file of its name.
  const std::filesystem::path output = arguments.text("--output");
  if (output.extension() == ".java") options.java_class = output.stem();
  print_result(arguments, write_client(spec.table, options));
  return Exit::passed;
}

}  // namespace

Command codegen_command() {
  return {"codegen",
          "Write client code for the row key and each query's scans",
          "hbplan codegen events.yaml --lang java -o EventKeys.java",
          {spec_option(),
           {"--lang", Option::Kind::text, "The language (default: java)", kNames<Language>},
           {"--package", Option::Kind::text, "The Java class's package"},
           output_option()},
          run_codegen};
}

}  // namespace hbplan
