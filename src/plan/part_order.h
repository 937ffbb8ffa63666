// Where a key part ends, and for which values its bytes sort as the values do.
#pragma once

#include <utility>

#include "key/row_key.h"

namespace hbplan {

// The constant bytes after a part: the separator, and any literals that come next.
Bytes terminator_of(const RowKey& key, size_t part);

// Whether no value of the part, with its terminator, is the start of another.
bool ends_clearly(const RowKey& key, const Fields& fields, size_t part);

// Whether a value of the part sorts before its own extensions whatever follows it in the key.
bool sorts_before_extensions(const RowKey& key, const Fields& fields, size_t part);

// Whether the part tells apart all values that its field can have; a time bucket does not.
bool keeps_precision(const FieldPart& part, const Fields& fields);

// Whether some part of the key does so for this field.
bool holds_whole(const RowKey& key, const Fields& fields, FieldId field);

// The least and greatest value between which a number part that has an order keeps it.
std::pair<int64_t, int64_t> ordered_span(const FieldPart& part, const Fields& fields);

}  // namespace hbplan
