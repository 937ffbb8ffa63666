#include <algorithm>
#include <array>

#include "base/text.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace hbplan {
namespace {

using testing::has;

constexpr std::string_view kSpec = R"(table: t
fields: {user_id: string, amount: int, ts: time}
row_key: {separator: '|', parts: [user_id, ts]}
families: {d: {}}
splits: none
)";
constexpr std::string_view kKeys = "a b|1704447000000\n\\xE4\\xB8\\xAD|1704447060000\n|1704447120000\n";

struct Fixture : testing::Sandbox {
  Fixture() { write("t.yaml", kSpec); }

  [[nodiscard]] testing::Outcome keys(std::string_view sample, const std::string& options = "") const {
    write("s", sample);
    return run("hbplan key t.yaml --sample s " + options);
  }
};

std::string many_records() {
  return testing::csv("user_id,note,amount,ts", 30'000, [](int64_t i, Random& random) {
    return fmt::format("u{},{},{},{}", random.below(500), i % 7 == 0 ? "\"two\nlines, \"\"quoted\"\"\"" : "x",
                       i, testing::kStart + i);
  });
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "a file as people save it gives the clean file's keys") {
  for (const char* sample :
       {"user_id,amount,ts\na b,1,1704447000000\n中,2,1704447060000\n,3,1704447120000\n",
        "\xEF\xBB\xBFUser ID;Amount ;TS\r\n\"a b\";1;2024-01-05 09:30\r\n;;\r\n\r\n中;NA;2024/1/5 "
        "9:31\r\n;3.0;2024-01-05T09:32Z",
        "Export of 5 Jan\n\nts\tother\tuser-id\tamount\t\n1704447000000\t5\" disk\ta "
        "b\t\t\n1704447060000\t\t中\t2\t\n1704447120000\t\t\t3\t\n",
        "sep=;\ruser_id;amount;ts\ra b;1;1704447000000\r中;2;1704447060000\r;3;1704447120000\r",
        "user_id, amount, ts\n\"a b\", 1, 1704447000000\n中, \"2\", 1704447060000\nuser_id, amount, ts\n, 3, "
        "1704447120000\n",
        "a b\0011\0011704447000000\n中\001\\N\0011704447060000\n\0013\0011704447120000\n",
        "# A comment\n{\"user_id\":\"a b\",\"x\":{\"ts\":[1]},\"ts\":1704447000000}\r\n\n{\"TS\": "
        "\"2024-01-05T09:31:00Z\" , \"user_id\": \"\\u4e2d\", \"amount\": 2 }\n"
        "{\"user_id\":null,\"ts\":1704447120000}"}) {
    CAPTURE(std::string(sample));
    const testing::Outcome outcome = keys(sample);
    INFO(outcome.err);
    CHECK(outcome.out == kKeys);
  }
}

TEST_CASE_FIXTURE(Fixture, "a bad value is shown with its file, line and column") {
  CHECK(keys("user_id,amount,ts\n\"a\nb\",1,1704447000000\n中,1.2E+11,1704447000000\n").err ==
        R"(error: `amount` is `1.2E+11`, which is not an int
 --> s:4:3
  |
4 | 中,1.2E+11,1704447000000
  |    ^^^^^^^
  = help: a spreadsheet has rounded it and digits are lost: export the column again as text;
          --skip-bad-records leaves such records out

)");
  CHECK(has(keys(many_records() + "u,x,1,soon\n", "--threads 4").err, "s:34288:7"));
}

TEST_CASE_FIXTURE(Fixture, "what cannot be read is named, never guessed") {
  const std::string header = "user_id,amount,ts\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {header + "a,1,01/02/2024\n", "day and month could be either way round"},
      {header + "a,1,1704447000\n", "looks like seconds"},
      {header + "a,1,45296\n", "count of days"},
      {header + "a,1,\n", "every record needs a time"},
      {header + "a,b,1,1704447000000\n", "this record has 4 values"},
      {header + "a,1\n", "this record has 2 values"},
      {header + "\"a,1,1704447000000\nb,2,1704447000000\n", "never closed"},
      {header + "\"a \"b\" c\",1,1704447000000\n", "after its closing quote"},
      {header + "caf\xE9,1,1704447000000\n", "not UTF-8"},
      {header, "holds no records"},
      {"", "holds no records"},
      {"userid2,amount,ts\n", "did you mean `userid2`?"},
      {"user_id,amount,ts,ts\n", "two columns are named `ts`"},
      {"a,b\n1,2\n", "workload.sample_columns"},
      {"PAR1\x15", "Parquet"},
      {"\xFF\xFEu", "UTF-16"},
      {"[\n {\"ts\": 1}]", "one JSON array"},
      {"{\"user\":\"a\",\"ts\":1704447000000}\n", "has `user_id`"},
      {"{\"user\":{\"user_id\":\"a\"},\"ts\":1704447000000}\n", "has `user_id`"},
      {"{\"kind\":\"user_id\",\"ts\":1704447000000}\n", "has `user_id`"},
      {"{\"user_id\":\"a\",\"ts\":1704447000000}\n{\"user_id\":\"a\",\"ts\":17044", "s:2:1"},
      {"{\"user_id\":\"a\",\"ts\":1704447000000}{\"user_id\":\"b\",\"ts\":1704447000000}\n",
       "not one whole JSON object"},
      {header + "\"" + std::string(17 << 20, 'x'), "longer than the limit"}};
  for (const auto& [sample, message] : cases) {
    const testing::Outcome outcome = keys(sample);
    CHECK(outcome.status == 2);
    CHECK(has(outcome.err, message));
  }
}

TEST_CASE_FIXTURE(Fixture, "an exponent is exact only beside numbers written in full") {
  CHECK(keys("user_id,amount,ts\na,1e+05,1704447000001\nb,2,1.7044e+12\n").out ==
        "a|1704447000001\nb|1704400000000\n");
  CHECK(has(keys("user_id,amount,ts\na,1,1.70445e+12\nb,2,1.7044e+12\n").err, "digits are lost"));
}

TEST_CASE_FIXTURE(Fixture, "the shell's scan output is not taken for keys, and the cure works") {
  write("t.yaml", "table: t\nfamilies: [d]\nsplits: {keys: [b]}");
  write("s",
        "ROW  COLUMN+CELL\n a 1   column=d:x, timestamp=1, value=v\n a 1   column=d:y, timestamp=1, "
        "value=v\n c column=d:x, timestamp=1, value=v\n2 row(s)\n");
  const std::string refusal = run("hbplan simulate t.yaml --sample s").err;
  REQUIRE(has(refusal, "not a list of keys"));
  CHECK(
      run("cat s | " +
          std::string(refusal.substr(refusal.find("sed -n"), refusal.find("shuf") - refusal.find("sed -n"))) +
          "cat")
          .out == "a 1\nc\n");
}

TEST_CASE_FIXTURE(Fixture, "the quick path for JSON reads what simdjson reads") {
  Random random(9);
  std::string usual, indented;  // A blank before the brace sends a line to simdjson.
  for (int i = 0; i < 3000; ++i) {
    const char* const user =
        std::array{R"("a")", R"("中文 and a longer one")", R"("q\"\\")", "null", "-12.5", R"("")", "true",
                   "[1]"}[random.below(8)];
    std::string line = fmt::format(R"({{"user_id":{}{},{}"ts":{}{}}})", random.below(2) == 0 ? " " : "", user,
                                   random.below(9) == 0 ? R"("x":1,)" : "", testing::kStart + i,
                                   random.below(9) == 0 ? R"(, "amount": 3)" : "");
    if (i > 0 && random.below(4) == 0) line[1 + random.below(line.size() - 1)] = "\",:}x\t-"[random.below(7)];
    usual += line + "\n";
    indented += " " + line + "\n";
  }
  const std::string expected = keys(indented, "--skip-bad-records").out;
  CHECK(expected.size() > 30'000);
  CHECK(keys(usual, "--skip-bad-records").out == expected);
}

TEST_CASE_FIXTURE(Fixture, "skipped records are counted") {
  write("s", "user_id,amount,ts\na,1,1704447000000\nb,x,1704447000000\nc\nd,4,1704447000000\n");
  const std::string report = run("hbplan simulate t.yaml --sample s --skip-bad-records --no-storage").out;
  CHECK(has(report, "2 records of s"));
  CHECK(has(report, "2 bad records; the first at s:3"));
  const testing::Outcome outcome = run("hbplan key t.yaml --sample s --skip-bad-records");
  CHECK(outcome.out == "a|1704447000000\nd|1704447000000\n");
  CHECK(has(outcome.err, "2 bad records"));
}

TEST_CASE_FIXTURE(Fixture, "packed, piped and divided samples read alike") {
  const std::string expected = keys(many_records()).out;
  CHECK(std::count(expected.begin(), expected.end(), '\n') == 30'000);
  REQUIRE(run("gzip -k s && zstd -q s && (head -n 17144 s | gzip; tail -n +17145 s | gzip) > members.gz && "
              "mkdir -p parts/_temporary && "
              "head -n 8001 s > parts/part-00000 && sed -n 8002,16001p s | gzip > parts/part-00001.gz && : > "
              "parts/part-00002 && "
              "(head -n 1 s; tail -n +16002 s) > parts/part-00003 && touch parts/_SUCCESS && echo x | tee "
              "parts/.part-00000.crc parts/_temporary/x")
              .status == 0);
  for (const char* sample :
       {"s.gz", "s.zst", "members.gz", "parts", "- < s.gz", "<(cat s)", "s --threads 8"}) {
    CHECK(run(fmt::format("hbplan key t.yaml --sample {}", sample)).out == expected);
  }
  for (const char* file : {"s.gz", "s.zst"}) {
    CHECK(has(run(fmt::format("head -c -5 {} | hbplan simulate t.yaml --no-storage --sample -", file)).err,
              "<stdin> is cut short"));
  }
  CHECK(has(run("(head -c -8 s.gz; printf 12345678) | hbplan simulate t.yaml --no-storage --sample -").err,
            "damaged"));
}

TEST_CASE_FIXTURE(Fixture, "records above the header are read, and a title is not") {
  const std::string rest = "user_id,amount,ts\nb,2,1704447000002\n";
  for (const std::string title : {"", "Export\n", "who,how much,when\n", "Export of 5 Jan,,\n\n"}) {
    CHECK(keys(title + "a,1,1704447000001\n" + rest).out == "a|1704447000001\nb|1704447000002\n");
    CHECK(keys(title + rest).out == "b|1704447000002\n");
  }
  CHECK(has(keys("a,1,1704447000001\nc,x,y\n" + rest).err, "s:2:3"));
  CHECK(has(keys("Report,2024,final\n" + rest).err, "could be a record or a title"));
}

TEST_CASE_FIXTURE(Fixture, "each JSON file must give a value for each field of the key") {
  const std::string sound = "{\"user_id\":\"a\",\"ts\":1704447000000}\n";
  write("parts/0", sound);
  write("parts/2", sound);
  for (const std::string member : {R"("user":"b")", R"("user_id":null)"}) {
    const std::string line = "{" + member + ",\"ts\":1704447000000}\n";
    CHECK(has(keys(line + line).err, "no record of s has `user_id`"));
    write("parts/1", line);
    const testing::Outcome outcome = run("hbplan key t.yaml --sample parts");
    CHECK(outcome.status == 2);
    CHECK(has(outcome.err, "no record of parts/1 has `user_id`"));
  }
  CHECK(keys("{\"user_id\":\"\",\"ts\":1704447000000}\n").out == "|1704447000000\n");
}

TEST_CASE_FIXTURE(Fixture, "linked folders are read, each once") {
  write("parts/day=1/p", "a,1,1704447000000\n");
  write("elsewhere/p", "b,1,1704447000000\n");
  REQUIRE(
      run("ln -s ../elsewhere parts/day=2 && ln -s day=1 parts/latest && ln -s .. parts/day=1/up").status ==
      0);
  CHECK(run("hbplan key t.yaml --sample parts").out == "a|1704447000000\nb|1704447000000\n");
}

TEST_CASE_FIXTURE(Fixture, "a JSON member with the field's very name wins over one that is only alike") {
  for (const std::string members : {R"("user_id":"a","_user_id":"x")", R"("UserId":"x","user_id":"a")"}) {
    const std::string line = "{" + members + ",\"ts\":1704447000000}\n";
    CHECK(keys(line + line + "{\"USER_ID\":\"b\",\"ts\":1704447000000}\n").out ==
          "a|1704447000000\na|1704447000000\nb|1704447000000\n");
  }
}

TEST_CASE_FIXTURE(Fixture, "a float may be infinite") {
  write("t.yaml", replace_all(kSpec, "amount: int", "amount: float"));
  for (const char* sample : {"user_id,amount,ts\na,Infinity,1704447000000\nb,-inf,1704447000000\n",
                             "{\"user_id\":\"a\",\"amount\":-Infinity,\"ts\":1704447000000}\n"
                             "{\"user_id\":\"b\",\"amount\":2,\"ts\":1704447000000}\n"}) {
    CHECK(keys(sample).out == "a|1704447000000\nb|1704447000000\n");
  }
  write("s", "size\n1\nInfinity\n");
  CHECK(has(run("hbplan init --sample s").out, "size: float"));
}

TEST_CASE_FIXTURE(Fixture, "a sample with no header goes by sample_columns") {
  write("t.yaml", std::string(kSpec) + "workload: {sample_columns: [ts, skipped, user_id, amount]}");
  CHECK(keys("1704447000000,x,amount,1\n").out == "amount|1704447000000\n");
  CHECK(keys("ts,skipped,user_id,amount\n1704447000000,x,a,1\n").out == "a|1704447000000\n");
}

}  // namespace hbplan
