// The bytes of one sample file, unpacked if it is gzip or zstd.
#pragma once

#include <memory>
#include <string>

namespace hbplan {

class ByteStream {
 public:
  // Goes by the first bytes, not the name. `name` is for messages.
  static std::unique_ptr<ByteStream> open(const std::string& path, const std::string& name);
  virtual ~ByteStream() = default;

  // Fills the buffer unless the data ends first. Throws Error if the file is damaged or cut short.
  virtual size_t read(char* buffer, size_t size) = 0;
};

}  // namespace hbplan
