#include "key/key_encoder.h"

#include <limits>

#include "base/random.h"
#include "base/units.h"
#include "key/decimal.h"
#include "support/sandbox.h"
#include "support/tables.h"

namespace hbplan {
namespace {

std::string key(const std::string& type, const std::string& part, const std::string& value) {
  return to_string_binary(testing::key_of(
      testing::table_from(fmt::format("fields: {{f: {}}}\nrow_key: [{}]", type, part)), {value}));
}

std::string fault(const std::string& type, const std::string& part, const std::string& value) {
  try {
    return "no fault: " + key(type, part, value);
  } catch (const Error& error) {
    return error.findings()[0].message + "; " + error.findings()[0].help;
  }
}

}  // namespace

using testing::has;

TEST_CASE("field parts have the documented bytes") {
  CHECK(key("int", "{field: f, pad: 6}", "42") == "000042");
  CHECK(key("int", "{field: f, pad: 6}", "-42") == "-00042");
  CHECK(key("int", "{field: f, pad: 30}", "-4") == "-00000000000000000000000000004");
  CHECK(key("int", "{field: f, pad: 6, reverse: true}", "420") == "024000");
  CHECK(key("string", "{field: f, reverse: true}", "a中😀") == to_string_binary("😀中a"));
  CHECK(key("int", "{field: f, encoding: int64}", "-2") == "\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFE");
  CHECK(key("int", "{field: f, encoding: int32}", "258") == "\\x00\\x00\\x01\\x02");
  CHECK(key("int", "{field: f, encoding: ordered_int64}", "1") == "\\x80\\x00\\x00\\x00\\x00\\x00\\x00\\x01");
  CHECK(key("time", "{field: f, descending: true}", "1700000000000") == "8299999999999");
  CHECK(key("time", "{field: f, descending: true, encoding: int64}", "1") ==
        "\\x7F\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFE");
  CHECK(key("time", "{field: f, format: yyyyMMddHH}", "1700000000000") == "2023111422");
  CHECK(key("time", "{field: f, truncate: 1h}", "1700000000000") == "1699999200000");
  CHECK(key("time", "{field: f, unit: s}", "1700000000999") == "1700000000");
  CHECK(key("{type: time, format: epoch_us}", "{field: f, unit: us}", "1700000000000123") ==
        "1700000000000123");
  CHECK(key("time", "{field: f, format: yyyyMMddHHmmss, descending: true}", "2023-08-15 14:30") ==
        "-10230815143001");
  CHECK(key("string", R"({literal: "\x80\xfe#"}, {literal: '\x80'})", "") == "\\x80\\xFE#\\x80");
}

// From Python's hashlib, mmh3 and xxhash, and from Java.
TEST_CASE("hashes and salts equal their clients'") {
  CHECK(key("string", "{hash: [f], length: 8}", "foo") == "f6a5c420");
  CHECK(key("string", "{hash: [f], length: 2, encoding: raw}", "foo") == "\\xF6\\xA5");
  CHECK(key("string", "{hash: [f], algorithm: md5, length: 32}", "foo") ==
        "acbd18db4cc2f85cedef654fccc4a4d8");
  CHECK(key("string", "{hash: [f], algorithm: md5, length: 5, encoding: upper_hex}", "中文") == "A7BAC");
  CHECK(key("string", "{hash: [f], algorithm: xxhash64, length: 16}", "") == "ef46db3751d8e999");
  CHECK(key("string", "{salt: [f], buckets: 100}", "foo") == "84");
  CHECK(key("string", "{salt: [f], buckets: 16, algorithm: phoenix}", "中文") == "\\x0F");
  CHECK(java_string_hash("a😀b") == 57849694);
  // "user_123456".hashCode() is -2102440617.
  for (const auto& [sign, bucket] :
       {std::pair{"remainder", "-7"}, {"abs", "7"}, {"floor_mod", "3"}, {"mask", "1"}, {"unsigned", "9"}}) {
    CHECK(key("string", fmt::format("{{salt: [f], buckets: 10, algorithm: java, sign: {}}}", sign),
              "user_123456") == bucket);
  }
  CHECK(key("string", "{salt: [f], buckets: 10, algorithm: java, sign: abs}", "polygenelubricants") == "-8");
}

TEST_CASE("a hash reads its fields joined by the separator") {
  const Table table = testing::table_from("row_key: {separator: o, parts: [{hash: [a, b], length: 8}, a]}");
  CHECK(testing::key_of(table, {"f", "o"}) == "f6a5c420of");
}

TEST_CASE("every spelling of a time gives one key") {
  for (const char* text : {"1704447000000", "2024-01-05T09:30:00Z", "2024-01-05 09:30", "2024/1/5 9:30",
                           "2024-01-05T17:30:00.000+08:00", "20240105T093000Z", "5 Jan 2024 9:30 AM",
                           "January 5, 2024 09:30:00 UTC", "2024年1月5日 09:30", " 2024-01-05 04:30-0500 "}) {
    CHECK(key("time", "f", text) == "1704447000000");
  }
  CHECK(key("{type: time, format: epoch_s}", "f", "1704447000.25") == "1704447000250");
  CHECK(key("{type: time, format: 'dd/MM/yyyy h:mm a'}", "f", "5/1/2024 9:30 PM") == "1704490200000");
}

TEST_CASE("a value is never cut or guessed at") {
  CHECK(has(fault("int", "{field: f, pad: 2}", "123"), "longer than its 2 bytes"));
  CHECK(has(fault("int", "{field: f, encoding: int32}", "2147483648"), "does not fit an int32"));
  CHECK(has(fault("int", "f", "9223372036854775808"), "not an int"));
  CHECK(has(fault("int", "f", "1.2E+11"), "spreadsheet"));
  CHECK(has(fault("string", "f", "1.2E+11"), "spreadsheet"));
  CHECK(has(fault("string", "f", ""), "row key is empty"));
  CHECK(has(fault("string", "f", std::string(32768, 'x')), "32768 bytes"));
  CHECK(key("string", "f", std::string(32767, 'x')).size() == 32767);
  CHECK(has(fault("time", "f", "01/02/2024 10:30"), "`format: dd/MM/yyyy HH:mm`"));
  CHECK(has(fault("time", "f", "2023-02-29"), "not a time"));
  CHECK(has(fault("{type: time, format: epoch_ms}", "f", "1704447000"), "epoch_s"));
  CHECK(has(fault("{type: time, format: epoch_s}", "f", "1704447000000"), "epoch_ms"));
  CHECK(has(fault("time", "f", "20230815143000"), "yyyyMMddHHmmss"));
}

TEST_CASE("the fast paths agree with the plain ones") {
  Random random(1);
  Arena arena;
  std::vector<ByteView> inputs;
  for (size_t length = 0; length < 150; ++length) {
    Bytes bytes;
    while (bytes.size() < length) bytes += static_cast<char>(random.next());
    inputs.push_back(arena.copy(bytes));
  }
  std::vector<Digest> digests(inputs.size());
  md5_each(inputs, digests.data());
  std::vector<uint32_t> hashes(inputs.size());
  murmur3_each(inputs, hashes.data());
  for (size_t i = 0; i < inputs.size(); ++i) {
    REQUIRE(digests[i] == md5(inputs[i]));
    REQUIRE(hashes[i] == murmur3(inputs[i]));
  }

  std::vector<int64_t> numbers{std::numeric_limits<int64_t>::min(), std::numeric_limits<int64_t>::max()};
  for (uint64_t power = 1; power <= 1000000000000000000; power *= 10) {
    for (const int64_t near : {power - 1, power, power + 1}) numbers.insert(numbers.end(), {near, -near});
  }
  for (int i = 0; i < 5000; ++i) numbers.push_back(static_cast<int64_t>(random.next()) >> random.below(64));
  for (const int64_t number : numbers) {
    const size_t width = 1 + random.below(kDecimalSlot);
    REQUIRE(write_decimal(number, width, arena.allocate(kDecimalSlot)) ==
            fmt::format("{:0{}}", number, width));
    std::string text = std::to_string(number);
    int64_t read = 0;
    REQUIRE(read_plain_decimal(arena.copy(text), read) == (number >= 0 && text.size() <= 16));
    if (number >= 0 && text.size() <= 16) REQUIRE(read == number);
    text[random.below(text.size())] = "/:x \xB5"[random.below(5)];
    REQUIRE_FALSE(read_plain_decimal(arena.copy(text), read));
  }
}

TEST_CASE("HBase's notation for bytes, with its traps") {
  Bytes all;
  for (int byte = 0; byte < 256; ++byte) all += static_cast<char>(byte);
  CHECK(to_bytes_binary(to_string_binary(all)) == all);
  CHECK(to_bytes_binary("\\x0a") == "x0a");
  CHECK(to_bytes_binary("\\\\x41") == "\\A");
  CHECK(to_bytes_binary("a\\x4") == "a\\x4");
  CHECK(to_bytes_binary("é中") == "\xE9-");
  CHECK(to_bytes_binary("\xC0") == "\xFD");
  CHECK(prefix_end("a\xFF\xFF") == "b");
  CHECK(prefix_end("\xFF").empty());
}

}  // namespace hbplan
