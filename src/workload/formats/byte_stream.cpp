#include "workload/formats/byte_stream.h"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/files.h"
#include "base/finding.h"

namespace hbplan {
namespace {

class PlainStream : public ByteStream {
 public:
  explicit PlainStream(const std::string& path) : file_(path), head_(8, '\0') {
    head_.resize(file_.read(head_.data(), head_.size()));
  }

  [[nodiscard]] const std::string& head() const { return head_; }

  size_t read(char* buffer, size_t size) override {
    const size_t from_head = head_.copy(buffer, size);
    head_.erase(0, from_head);
    return from_head + file_.read(buffer + from_head, size - from_head);
  }

 private:
  InputFile file_;
  std::string head_;
};

// Feeds a decoder. A file may hold several members or frames in a row.
class PackedStream : public ByteStream {
 public:
  PackedStream(std::unique_ptr<ByteStream> packed, std::string name)
      : packed_(std::move(packed)), name_(std::move(name)) {}

  size_t read(char* buffer, size_t size) final {
    size_t filled = 0;
    while (filled < size) {
      if (input_.empty()) input_ = {buffer_.data(), packed_->read(buffer_.data(), buffer_.size())};
      const bool starved = input_.empty();
      if (starved && between_members_) break;
      const Step step = decode(input_, buffer + filled, size - filled);
      if (step.failed)
        throw Error(fmt::format("{} is damaged: it cannot be unpacked", name_), "copy or compress it again");
      if (starved && step.written == 0 && !step.member_ended) {
        throw Error(fmt::format("{} is cut short: the compressed data ends early", name_),
                    "copy or compress it again");
      }
      filled += step.written;
      between_members_ = step.member_ended;
    }
    return filled;
  }

 protected:
  struct Step {
    size_t written;
    bool member_ended;
    bool failed;
  };
  // Removes from `input` what it has used.
  virtual Step decode(std::string_view& input, char* out, size_t size) = 0;

 private:
  std::unique_ptr<ByteStream> packed_;
  std::string name_;
  std::string buffer_ = std::string(size_t{128} << 10, '\0');
  std::string_view input_;
  bool between_members_ = false;
};

// ISA-L inflates about three times as fast as zlib.
class GzipStream : public PackedStream {
 public:
  GzipStream(std::unique_ptr<ByteStream> packed, std::string name)
      : PackedStream(std::move(packed), std::move(name)) {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP;
  }

 protected:
  Step decode(std::string_view& input, char* out, size_t size) override {
    if (state_.block_state == ISAL_BLOCK_FINISH) {
      isal_inflate_reset(&state_);
      state_.crc_flag = ISAL_GZIP;
    }
    state_.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(input.data()));
    state_.avail_in = static_cast<uint32_t>(input.size());
    state_.next_out = reinterpret_cast<uint8_t*>(out);
    state_.avail_out = static_cast<uint32_t>(size);
    const int status = isal_inflate(&state_);
    input.remove_prefix(input.size() - state_.avail_in);
    return {size - state_.avail_out, state_.block_state == ISAL_BLOCK_FINISH, status != ISAL_DECOMP_OK};
  }

 private:
  inflate_state state_{};
};

class ZstdStream : public PackedStream {
 public:
  using PackedStream::PackedStream;

 protected:
  Step decode(std::string_view& input, char* out, size_t size) override {
    if (!context_) throw std::bad_alloc();
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{out, size, 0};
    const size_t status = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    input.remove_prefix(from.pos);
    return {to.pos, status == 0, ZSTD_isError(status) != 0};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

std::unique_ptr<ByteStream> ByteStream::open(const std::string& path, const std::string& name) {
  auto plain = std::make_unique<PlainStream>(path);
  if (plain->head().starts_with("\x1F\x8B")) return std::make_unique<GzipStream>(std::move(plain), name);
  if (plain->head().starts_with("\x28\xB5\x2F\xFD"))
    return std::make_unique<ZstdStream>(std::move(plain), name);
  return plain;
}

}  // namespace hbplan
