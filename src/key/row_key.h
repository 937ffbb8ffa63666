// The one model of a row key, from which findings, splits, client code and the replay all come.
// docs/spec.md gives the bytes of each part. They never change, because stored rows depend on them.
#pragma once

#include <algorithm>
#include <optional>
#include <variant>
#include <vector>

#include "key/parts/field_part.h"
#include "key/parts/hash_part.h"
#include "key/parts/literal_part.h"
#include "key/parts/salt_part.h"

namespace hbplan {

template <PartKind... Kinds>
using OneOfKinds = std::variant<Kinds...>;

// Only a part's spelling in YAML and in client code looks at `kind`, and it must handle every one.
struct KeyPart {
  OneOfKinds<FieldPart, HashPart, SaltPart, LiteralPart> kind;
  Span span;

  // Calls `question` with the part as its own kind. See PartKind for what every kind answers.
  template <typename Question>
  [[nodiscard]] auto ask(const Question& question) const {
    return std::visit(question, kind);
  }

  // The fields that decide its bytes.
  [[nodiscard]] std::vector<FieldId> inputs() const;
  [[nodiscard]] PartFacts facts() const;
  [[nodiscard]] bool is_constant() const { return facts().constant != nullptr; }
  // The steps by which it shows a field's own value, or that field's; null if it does not.
  [[nodiscard]] const FieldPart* value() const { return facts().value; }
  [[nodiscard]] const FieldPart* value_of(FieldId field) const;
  // How many buckets it is meant to have, if they can be listed.
  [[nodiscard]] std::optional<int64_t> bucket_count() const;
  [[nodiscard]] Buckets buckets() const;
  [[nodiscard]] ByteSet bytes_held(const Fields& fields) const;
  [[nodiscard]] KeyPart with_defaults() const;
};

struct RowKey {
  std::vector<KeyPart> parts;  // None if the spec has no row_key.
  Bytes separator;             // Between parts.
  Span span;

  // The position of the first part from `start` on that is not constant, or parts.size().
  [[nodiscard]] size_t next_varying(size_t start) const;
  [[nodiscard]] size_t lead() const { return next_varying(0); }
  // That part, or the last of a key that is all literals. The key must have a part.
  [[nodiscard]] const KeyPart& lead_part() const;
  // What every key starts with: the literals and separators before the lead.
  [[nodiscard]] Bytes constant_prefix() const;
  // Whether some part reads the field, if only to hash it.
  [[nodiscard]] bool reads(FieldId field) const;
  // Whether some part holds the field's own value.
  [[nodiscard]] bool holds(FieldId field) const;
};

}  // namespace hbplan
