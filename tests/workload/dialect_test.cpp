// Each test writes values as one program does, and expects the same values back as row keys.
#include <array>

#include "base/random.h"
#include "base/text.h"
#include "key/bytes.h"
#include "support/sandbox.h"

namespace hbplan {
namespace {

using testing::has;
using Row = std::array<std::string, 3>;

struct Fixture : testing::Sandbox {
  Fixture() {
    write("t.yaml",
          "table: t\nfields: {a: string, b: string, c: string}\n"
          "row_key: {separator: '~', parts: [a, b, c]}\nfamilies: [d]\nsplits: none\n");
  }

  [[nodiscard]] std::string keys(std::string_view sample) const {
    write("s", sample);
    const testing::Outcome outcome = run("hbplan key t.yaml --sample s");
    return outcome.status == 0 ? outcome.out : outcome.err;
  }

  void check_read_back(const std::vector<Row>& rows, std::string_view delimiter,
                       std::string (*spell)(const std::string&, std::string_view)) const {
    std::string text;
    std::vector<std::string> expected;
    for (const Row& row : rows) {
      text +=
          join(Row{spell(row[0], delimiter), spell(row[1], delimiter), spell(row[2], delimiter)}, delimiter) +
          "\n";
      expected.push_back(to_string_binary(join(row, "~")));
    }
    for (const std::string& header : {join(Row{"a", "b", "c"}, delimiter) + "\n", std::string()}) {
      const std::string read = keys(header + text);
      const std::vector<std::string_view> lines = split(read, '\n');
      INFO(header, read.substr(0, 300));
      for (size_t i = 0; i < expected.size() && i < lines.size(); ++i) {
        if (lines[i] != expected[i]) REQUIRE(std::string(lines[i]) == expected[i]);
      }
      CHECK(lines.size() == expected.size() + 1);
    }
  }
};

// Several chunks of them. The first `plain` have no special character.
std::vector<Row> random_rows(std::string_view alphabet, size_t plain) {
  Random random(5);
  std::vector<Row> rows(plain + 20'000);
  for (size_t i = 0; i < rows.size(); ++i) {
    for (std::string& value : rows[i]) {
      for (size_t length = random.below(7); length > 0; --length)
        value += i < plain ? 'x' : alphabet[random.below(alphabet.size())];
    }
    rows[i][1] += std::to_string(i);
  }
  return rows;
}

std::string as_it_is(const std::string& value, std::string_view /*delimiter*/) { return value; }

bool needs_quotes(const std::string& value, std::string_view delimiter) {
  return value.find_first_of("\"\n" + std::string(delimiter)) != std::string::npos;
}

std::string as_rfc_4180(const std::string& value, std::string_view delimiter) {
  return needs_quotes(value, delimiter) ? '"' + replace_all(value, "\"", "\"\"") + '"' : value;
}

// As univocity-parsers 2.9.1 does with Spark's default settings.
std::string as_spark(const std::string& value, std::string_view delimiter) {
  if (!value.empty() && !needs_quotes(value, delimiter)) return value;
  return '"' + replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "files that were joined are read rightly, or refused") {
  CHECK(keys("1,2,3\n\xEF\xBB\xBF"
             "4,5,6\n") == "1~2~3\n4~5~6\n");
  CHECK(keys("a,b,c\n1,2,3\na,b,c\nb,b,c\n") == "1~2~3\nb~b~c\n");
  for (const char* other : {"c,b,a", "a,c,b"}) {
    CHECK(has(keys(fmt::format("a,b,c\n1,2,3\n{}\n4,5,6\n", other)),
              "another order than the first\n --> s:3:1"));
    CHECK(run("hbplan key t.yaml --sample s --skip-bad-records").status == 2);
  }
}

TEST_CASE_FIXTURE(Fixture, "a quote that is never closed costs one record, not the lines after it") {
  for (const char* later : {"7", "\"7\""}) {
    write("s", fmt::format("a,b,c\n1,\"2,3\n4,5,6\n{},8,9\n", later));
    const testing::Outcome outcome = run("hbplan key t.yaml --sample s --skip-bad-records");
    CHECK(outcome.out == "4~5~6\n7~8~9\n");
    CHECK(has(outcome.err, "1 bad record"));
  }
}

TEST_CASE_FIXTURE(Fixture, "in text with no quoting, quotes and commas are plain text") {
  for (const size_t plain : {0, 15'000}) {
    check_read_back(random_rows("x\",,,\t;|\\", plain), "\x01", as_it_is);
    check_read_back(random_rows("xx\",,\\", plain), "\t", as_it_is);
    check_read_back(random_rows("xx\",", plain), "|", as_it_is);
  }
}

TEST_CASE_FIXTURE(Fixture, "quotes are read doubled or as Spark escapes them, however late the first comes") {
  for (const size_t plain : {0, 15'000}) {
    for (const auto spell : {as_rfc_4180, as_spark}) {
      check_read_back(random_rows("xxx\",\n\\", plain), ",", spell);
      check_read_back(random_rows("xxx\"\t\n\\", plain), "\t", spell);
    }
  }
}

TEST_CASE_FIXTURE(Fixture, "two stray quotes in TSV join nothing, even where other values are quoted") {
  const std::string strays = "1\t2\t\"x\n\n3\t4\ty\n5\t6\tz\"\n\"7\t8\"\t9\n";
  const std::string expected = "1~2~\"x\n3~4~y\n5~6~z\"\n\"7~8\"~9\n";
  CHECK(keys("a\tb\tc\n" + strays) == expected);
  CHECK(keys(replace_all("a\tb\tc\n" + strays, "\n", "\r\n")) == expected);
  CHECK(keys("\"a\"\t\"b\"\t\"c\"\n\"p\tq\"\t\"r\"\t\"s\nt\"\n" + strays) ==
        "p\\x09q~r~s\\x0At\n" + expected);
  CHECK(keys("a\tb\tc\n\"whole\"\t5\" disk\t\"never closed\n") == "\"whole\"~5\" disk~\"never closed\n");
}

TEST_CASE_FIXTURE(Fixture, "an empty value in quotes does not make later stray quotes join rows") {
  for (const std::string early : {"z", "\"z\""}) {
    std::string text = "a\tb\tc\nx\t\"\"\t" + early + "\n";
    for (int i = 0; i < 50'000; ++i) text += "p\tq\tr\n";
    const std::string read = keys(text + "1\t2\t\"x\n3\t4\ty\n5\t6\tz\"\n7\t\"\"\t9\n");
    CHECK(read.starts_with("x~~z\n"));
    CHECK(read.ends_with("\n1~2~\"x\n3~4~y\n5~6~z\"\n7~~9\n"));
  }
}

TEST_CASE_FIXTURE(Fixture, "where every field is a string, a full row above the header is not guessed at") {
  CHECK(has(keys("1,2,3\na,b,c\n4,5,6\n"), "could be a record or a title"));
  CHECK(keys("Export,,\n# by,ann,today\na,b,c\n4,5,6\n") == "4~5~6\n");
  std::string rows, expected;
  for (int i = 0; i < 40; ++i) {
    rows += "1,2,3\n";
    expected += "1~2~3\n";
  }
  CHECK(keys(rows + "a,b,c\n4,5,6\n") == expected + "4~5~6\n");
}

TEST_CASE_FIXTURE(Fixture, "a row with no header is not divided at the commas in its values") {
  CHECK(keys("p,q,r,s,t\x01"
             "1\x01"
             "2\n") == "p,q,r,s,t~1~2\n");
  CHECK(keys("{\"p\":1,\"q\":2,\"r\":3}\x01"
             "1\x01"
             "2\n") == "{\"p\":1,\"q\":2,\"r\":3}~1~2\n");
  CHECK(keys("p,q,r\t1\t2\n") == "p,q,r~1~2\n");
  CHECK(keys("p;q;r;s;t,1,2\n") == "p;q;r;s;t~1~2\n");
  CHECK(has(keys("p,q,r\x01"
                 "1\n"),
            "sample_columns"));
  write("s",
        "p,q,r,s\x01"
        "1\nt,u,v,w\x01"
        "2\n");
  CHECK(has(run("hbplan init --sample s").out, "sample_columns: [column_1, column_2]"));
}

TEST_CASE_FIXTURE(Fixture, "a quoted name in the header may hold a line break, or a comma and a blank") {
  CHECK(keys("a,\"note,\r\nif any\",b,c\r\n1,x,2,3\r\n") == "1~2~3\n");
  CHECK(keys("a,b,c,\"last\nnote\"\n1,2,3,x\n") == "1~2~3\n");
  CHECK(keys("a,b,c,\"last, first\"\n 1,2 ,3,x\n") == " 1~2 ~3\n");
  CHECK(has(keys("a,b,c,\"last\nnote\"\n1,2\n"), "s:3:1"));
  write("s", "\"user\nid\",size\nann,1\nbob,2\n");
  CHECK(has(run("hbplan init --sample s").out, "user id"));
}

}  // namespace hbplan
