#include "key/key_encoder.h"

#include "base/expect.h"
#include "base/finding.h"
#include "base/random.h"

namespace hbplan {

KeyEncoder::KeyEncoder(const RowKey& key, const Fields& fields)
    : key_(key), fields_(fields), separator_(constants_.copy(key.separator)), parts_(key.parts.size()) {}

std::span<const ByteView> KeyEncoder::encode_part(size_t part, const Records& records, uint64_t seed,
                                                  BadValues& bad) {
  expect(part < parts_.size());
  parts_[part].out.resize(records.size);
  const PartBatch batch{fields_, records, separator_, mix_bits(seed) + part, arena_, parts_[part], bad};
  return key_.parts[part].ask([&](const auto& kind) { return kind.encode(batch); });
}

std::span<const ByteView> KeyEncoder::encode(const Records& records, uint64_t seed, BadValues& bad) {
  release();
  std::vector<const ByteView*> columns;
  for (size_t part = 0; part < parts_.size(); ++part)
    columns.push_back(encode_part(part, records, seed, bad).data());
  join_columns(columns, records.size, separator_, arena_, keys_);
  for (size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i].size() - 1 < kMaxRowKeyBytes) continue;
    if (keys_[i].empty()) {
      bad.push_back(
          {i, std::nullopt, "the row key is empty, which HBase refuses", "add a part that every record has"});
    } else {
      bad.push_back({i, std::nullopt,
                     fmt::format("the row key has {} bytes, and HBase refuses more than {}", keys_[i].size(),
                                 kMaxRowKeyBytes),
                     "put a hash of the long field in the key, and the field itself in a column"});
    }
  }
  return keys_;
}

Bytes encode_one(const RowKey& key, const Fields& fields, std::span<const std::string_view> values,
                 uint64_t seed) {
  expect(values.size() == fields.size());
  Records records;
  records.append(values);
  BadValues bad;
  for (FieldId id = 0; id < fields.size(); ++id) read_values(fields, id, key.reads(id), records, bad);
  KeyEncoder encoder(key, fields);
  Bytes bytes = bad.empty() ? Bytes(encoder.encode(records, seed, bad)[0]) : "";
  if (!bad.empty()) throw Error(bad[0].message, bad[0].help);
  return bytes;
}

}  // namespace hbplan
