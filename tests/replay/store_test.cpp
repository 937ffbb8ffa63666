#include "replay/store.h"

#include <map>
#include <set>

#include "base/random.h"
#include "key/key_encoder.h"
#include "support/sandbox.h"
#include "support/tables.h"

namespace hbplan {

TEST_CASE("the store holds what a map would, through any number of flushes") {
  const Table table = testing::table_from("fields: {id: string, a: string, b: string}\nrow_key: [id]");
  const RegionMap regions({Bytes(1, '\0'), Bytes("a\0", 2), "b"});
  for (const size_t memory : {size_t{20'000}, size_t{1} << 30}) {
    Random random(memory);
    Store store(table, regions, 2, memory);
    std::map<Bytes, std::map<char, size_t>> model;
    KeyEncoder encoder(table.row_key, table.fields);
    for (int batch = 0; batch < 10; ++batch) {
      Records records;
      for (int i = 0; i < 500; ++i) {
        Bytes id;
        for (size_t length = 1 + random.below(6); length > 0; --length)
          id +=
              "\x00\x01"
              "ab\xFF"[random.below(5)];
        const std::string a(1 + random.below(400), 'x'), b(random.below(3), 'y');
        records.append(std::vector<std::string_view>{id, a, b});
        model[id]['a'] = a.size();
        if (!b.empty()) model[id]['b'] = b.size();
      }
      BadValues bad;
      const std::span<const ByteView> keys = encoder.encode(records, 0, bad);
      std::vector<uint32_t> where;
      regions.locate_each(keys, where);
      store.add({records, keys, 0}, where);
    }

    const Stored stored = store.finish(false);
    std::vector<int64_t> rows(regions.size());
    std::multiset<int64_t, std::greater<>> row_bytes;
    int64_t cells = 0;
    for (const auto& [key, columns] : model) {
      ++rows[regions.locate(key)];
      cells += static_cast<int64_t>(columns.size());
      int64_t bytes = 0;
      for (const auto& column : columns) bytes += static_cast<int64_t>(20 + key.size() + 2 + column.second);
      row_bytes.insert(bytes);
    }
    for (size_t region = 0; region < rows.size(); ++region)
      CHECK(stored.regions[region].rows == rows[region]);
    CHECK(stored.cells == cells);
    CHECK(stored.overwritten == 5000 - static_cast<int64_t>(model.size()));
    CHECK(stored.largest_rows.at(0).bytes == *row_bytes.begin());
  }
}

}  // namespace hbplan
