#include "storage/codec.h"

#define ZLIB_CONST
#include <lz4.h>
#include <snappy.h>
#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <new>
#include <string>

namespace hbplan {
namespace {

char* output_buffer(size_t size) {
  thread_local std::string buffer;
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

size_t snappy_size(std::string_view in) {
  size_t size = 0;
  snappy::RawCompress(in.data(), in.size(), output_buffer(snappy::MaxCompressedLength(in.size())), &size);
  return size;
}

size_t lz4_size(std::string_view in) {
  const int length = static_cast<int>(in.size());
  const int bound = LZ4_compressBound(length);
  return LZ4_compress_default(in.data(), output_buffer(bound), length, bound);
}

size_t zstd_size(std::string_view in) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  const size_t bound = ZSTD_compressBound(in.size());
  return ZSTD_compressCCtx(context.get(), output_buffer(bound), bound, in.data(), in.size(), 3);
}

size_t gzip_size(std::string_view in) {
  constexpr size_t kGzipWrapper = 18;
  constexpr size_t kZlibWrapper = 6;
  uLongf size = compressBound(in.size());
  auto* const out = reinterpret_cast<Bytef*>(output_buffer(size));
  if (compress(out, &size, reinterpret_cast<const Bytef*>(in.data()), in.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  return size - kZlibWrapper + kGzipWrapper;
}

constexpr size_t kHadoopBuffer = size_t{256} << 10;

// The raw length (4), then each chunk's compressed length (4) and bytes. A chunk leaves `margin` bytes of
// Hadoop's buffer free for the codec's worst case.
size_t framed_size(std::string_view in, size_t margin, size_t (*chunk_size)(std::string_view)) {
  const size_t most = kHadoopBuffer - margin;
  size_t size = 4;
  for (size_t at = 0; at < in.size(); at += most) size += 4 + chunk_size(in.substr(at, most));
  return size;
}

}  // namespace

size_t compressed_size(Codec codec, std::string_view payload) {
  switch (codec) {
    case Codec::snappy: return framed_size(payload, kHadoopBuffer / 6 + 32, snappy_size);
    case Codec::lz4: return framed_size(payload, kHadoopBuffer / 255 + 16, lz4_size);
    case Codec::zstd: return framed_size(payload, kHadoopBuffer / 256, zstd_size);
    case Codec::gz: return gzip_size(payload);
    case Codec::none: break;
  }
  return payload.size();
}

size_t block_size_on_disk(Codec codec, std::string_view payload) {
  constexpr size_t kChecksumSpan = 16384;
  const size_t size = 33 + compressed_size(codec, payload);
  return size + 4 * ((size + kChecksumSpan - 1) / kChecksumSpan);
}

}  // namespace hbplan
