// The size of the HFile (version 3) that HBase writes for a run of cells, without writing it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "storage/block.h"
#include "storage/bloom.h"
#include "storage/cell.h"
#include "storage/codec.h"

namespace hbplan {

struct HFileOptions {
  Codec codec = Codec::none;
  BlockEncoding encoding = BlockEncoding::none;
  Bloom bloom = Bloom::row;
  size_t bloom_prefix_length = 0;  // For Bloom::rowprefix.
  size_t block_size = 65536;
};

struct HFileSize {
  int64_t bytes = 0;        // The file's length.
  int64_t data_bytes = 0;   // The part of it that is data blocks.
  int64_t fixed_bytes = 0;  // The part that hardly grows: root indexes, file info and trailer.
  int64_t cell_bytes = 0;   // The cells' serialized size.
  int64_t cells = 0;
  int64_t rows = 0;
  ByteParts parts;  // They add up to the length with no codec.
  // For each data block, the row of its index key: it sorts after every row that ended in an earlier block.
  std::vector<std::string> block_rows;
  // The row at which HBase would split this file. Empty where it would not: one block, or one large row.
  std::string mid_row;

  [[nodiscard]] size_t blocks() const { return block_rows.size(); }
};

// Measures one file: one family of one region. It allocates for each block, not for each cell.
class HFileSizer {
 public:
  explicit HFileSizer(const HFileOptions& options);

  // Cells come in the order of sorts_before(). Their bytes need last only for the call.
  void add(const Cell& cell);
  // Call it once. Even a file of no cells has a size.
  HFileSize finish();

 private:
  struct IndexEntry {
    std::string key;
    int64_t offset;
    int64_t size;
  };
  using Index = std::vector<IndexEntry>;
  struct Filter {
    BloomChunk chunk;
    Index chunks;
    std::string last_key;
  };

  int64_t write_block(std::string_view payload);
  void start_data_block(const Cell& first);
  void end_data_block();
  void end_leaf();
  void add_to_bloom(const Cell& cell, bool new_row);
  void add_to_filter(Filter& filter, std::string_view key);
  void end_chunk(Filter& filter);
  [[nodiscard]] std::string file_info() const;
  [[nodiscard]] static std::string root_payload(const Index& index);

  HFileOptions options_;
  BlockBuilder block_;
  Filter bloom_;
  Filter deleted_rows_;
  std::string bloom_key_;
  Index leaf_;
  size_t leaf_size_ = 0;
  Index root_;
  size_t largest_size_ = 0;
  std::string largest_key_;
  int64_t plain_bytes_ = 0;
  HFileSize size_;
};

}  // namespace hbplan
