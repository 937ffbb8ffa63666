#include "write/write_java.h"

#include <algorithm>
#include <set>

#include "base/java_literal.h"

namespace hbplan {
namespace {

constexpr std::string_view kClass = R"({imports}
/** Creates one HBase table. Written by hbplan from the table's spec. */
final class {name} {{
  static final TableName NAME = TableName.valueOf({table});
{splits}
  private {name}() {{}}

  static {descriptor_type} descriptor() {{
    return {descriptor};
  }}

  /** Creates the namespace if it is missing, and then the table. */
  static void create(Admin admin) throws IOException {{
    try {{
      admin.getNamespaceDescriptor(NAME.getNamespaceAsString());
    }} catch (NamespaceNotFoundException missing) {{
      admin.createNamespace(NamespaceDescriptor.create(NAME.getNamespaceAsString()).build());
    }}
{create}
  }}

  public static void main(String[] arguments) throws IOException {{
    try (Connection connection = ConnectionFactory.createConnection(HBaseConfiguration.create());
        Admin admin = connection.getAdmin()) {{
      create(admin);
    }}
  }}
}}
)";

constexpr std::string_view kCreateWithSplits = R"(    byte[][] splits = new byte[SPLITS.length][];
    for (int i = 0; i < splits.length; i++) {
      splits[i] = Bytes.toBytesBinary(SPLITS[i]);
    }
    admin.createTable(descriptor(), splits);)";

std::string class_name(const Table& table) {
  std::string name = "Create";
  bool starts_word = true;
  for (const char c : table.qualifier()) {
    const bool is_kept = is_letter(c) || is_digit(c);
    if (is_kept) name += starts_word ? to_upper({&c, 1}) : std::string(1, c);
    starts_word = !is_kept;
  }
  return name + "Table";
}

// A method holds 64 KB of code and a literal 64 KB of text, so many keys, or long ones, go in as a few
// pieces of one long string.
std::string splits_field(std::span<const Bytes> boundaries) {
  if (boundaries.empty()) return "";
  constexpr size_t kPiece = 30'000;
  std::vector<std::string> keys, literals;
  for (const Bytes& key : boundaries) keys.push_back(to_string_binary(key));
  const std::string all = join(keys, "\n");
  const bool is_small = keys.size() <= 2000 && all.size() <= 2 * kPiece;
  if (is_small) {
    for (const std::string& key : keys) literals.push_back(java_literal(key));
  } else {
    for (size_t at = 0; at < all.size(); at += kPiece)
      literals.push_back(java_literal(all.substr(at, kPiece)));
  }
  const std::string list = join(literals, ",\n    ");
  return "\n  private static final String[] SPLITS = " +
         (is_small ? "{\n    " + list + ",\n  };\n"
                   : "String.join(\"\",\n    " + list + ").split(\"\\n\");\n");
}

class DescriptorWriter {
 public:
  explicit DescriptorWriter(const Table& table) : table_(table), has_builders_(table.hbase.major >= 2) {}

  std::string write() {
    std::string text =
        has_builders_ ? "TableDescriptorBuilder.newBuilder(NAME)" : "new HTableDescriptor(NAME)";
    // From 2.0 a table has one map for both kinds of setting.
    text += setters(table_.options, has_builders_ ? "setValue" : "setConfiguration", "\n        .");
    for (const Family& family : table_.families) {
      text += fmt::format("\n        .{}(Bytes.toBytes({})){}{})",
                          has_builders_ ? "setColumnFamily(ColumnFamilyDescriptorBuilder.newBuilder"
                                        : "addFamily(new HColumnDescriptor",
                          java_literal(family.name),
                          setters(family.attributes, "setConfiguration", "\n            ."),
                          has_builders_ ? "\n            .build()" : "");
    }
    return has_builders_ ? text + "\n        .build()" : text;
  }

  // Those of the whole class, once write() has run.
  [[nodiscard]] std::string imports() const {
    std::set<std::string_view> names = enums_;
    names.insert({"HBaseConfiguration", "NamespaceDescriptor", "NamespaceNotFoundException", "TableName",
                  "client.Admin", "client.Connection", "client.ConnectionFactory", "util.Bytes"});
    if (has_builders_) {
      names.insert({"client.ColumnFamilyDescriptorBuilder", "client.TableDescriptor",
                    "client.TableDescriptorBuilder"});
    } else {
      names.insert({"HColumnDescriptor", "HTableDescriptor"});
    }
    std::string text = "import java.io.IOException;\n";
    for (const std::string_view name : names)
      text += fmt::format("import org.apache.hadoop.hbase.{};\n", name);
    return text;
  }

 private:
  std::string setter(const Attribute& attribute) {
    const AttributeDefinition& definition = *attribute.definition;
    if (definition.java_call.empty())
      return fmt::format("setValue({}, {})", java_literal(definition.name), java_literal(attribute.value));
    for (const std::string_view name : {"KeepDeletedCells", "MemoryCompactionPolicy", "client.Durability",
                                        "client.MobCompactPartitionPolicy", "io.compress.Compression",
                                        "io.encoding.DataBlockEncoding", "regionserver.BloomType"}) {
      const std::string use = fmt::format("({}.", name.substr(name.rfind('.') + 1));
      if (definition.java_call.find(use) != std::string_view::npos) enums_.insert(name);
    }
    const std::string call = has_builders_
                                 ? std::string(definition.java_call)
                                 : replace_all(definition.java_call, "RegionMemStore", "RegionMemstore");
    return replace_all(call, "{}",
                       definition.type == ValueType::text ? java_literal(attribute.value) : attribute.value);
  }

  std::string setters(const Attributes& attributes, std::string_view configure, std::string_view before) {
    // In the order of the definitions: setMaxVersions checks against the MIN_VERSIONS set so far.
    std::vector<Attribute> all = attributes.all();
    std::sort(all.begin(), all.end(),
              [](const auto& a, const auto& b) { return a.definition < b.definition; });
    std::string text;
    for (const Attribute& attribute : all) text += std::string(before) + setter(attribute);
    const auto add = [&](std::string_view call, const std::vector<Setting>& settings) {
      for (const Setting& setting : settings)
        text += fmt::format("{}{}({}, {})", before, call, java_literal(setting.name),
                            java_literal(setting.value));
    };
    add("setValue", attributes.metadata);
    add(configure, attributes.configuration);
    return text;
  }

  const Table& table_;
  bool has_builders_;
  std::set<std::string_view> enums_;
};

}  // namespace

std::string write_java_ddl(const Table& table, std::span<const Bytes> boundaries) {
  DescriptorWriter writer(table);
  const std::string descriptor = writer.write();
  return fmt::format(
      fmt::runtime(kClass), fmt::arg("imports", writer.imports()), fmt::arg("name", class_name(table)),
      fmt::arg("table", java_literal(table.name)), fmt::arg("splits", splits_field(boundaries)),
      fmt::arg("descriptor_type", table.hbase.major >= 2 ? "TableDescriptor" : "HTableDescriptor"),
      fmt::arg("descriptor", descriptor),
      fmt::arg("create", boundaries.empty() ? "    admin.createTable(descriptor());" : kCreateWithSplits));
}

}  // namespace hbplan
