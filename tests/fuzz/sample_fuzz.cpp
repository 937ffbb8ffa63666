// Samples in every format, with their numbers and dates. The first byte picks how `ts` is declared.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "spec/read_spec.h"
#include "workload/sample.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace hbplan;
  static const std::vector<Table> tables = [] {
    std::vector<Table> all;
    for (const char* format : {"auto", "epoch_s", "epoch_us", "'d MMM yy h:mm:ss.SSS a X'"}) {
      const std::string yaml = fmt::format(R"(table: t
fields: {{user_id: string, item_id: int, price: float, ts: {{type: time, format: {}}}}}
row_key: [{{hash: [user_id], algorithm: md5}}, {{salt: [user_id], buckets: 7, algorithm: java, sign: abs}},
  {{field: user_id, pad: 20, reverse: true}}, {{field: ts, descending: true}}, {{field: ts, format: yyyyMMdd}}]
families: [d])",
                                           format);
      all.push_back(read_specs(make_source("", yaml)).at(0).table);
    }
    return all;
  }();
  static const int file = memfd_create("sample", 0);
  if (size == 0) return 0;
  if (ftruncate(file, 0) != 0 || pwrite(file, data + 1, size - 1, 0) < 0) std::abort();

  const auto check_keys = [](const Batch& batch) {
    for (const ByteView key : batch.keys) {
      if (key.size() < 4 + 1 + 20 + 13 + 8 || !is_digit(key.back())) std::abort();
    }
    return true;
  };
  try {
    open_sample(fmt::format("/proc/self/fd/{}", file), {.skip_bad_records = (data[0] & 4) != 0})
        ->scan(tables[data[0] & 3], {.fold = check_keys});
  } catch (const Error& error) {
    return error.findings().at(0).span.column() > size ? -1 : 0;
  }
  return 0;
}
