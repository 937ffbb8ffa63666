find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE) # Without it, <fmt/core.h> lacks fmt::format.
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(hashes REQUIRED IMPORTED_TARGET libxxhash libmurmurhash libmd)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(readers REQUIRED IMPORTED_TARGET simdjson libisal libzstd)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET zlib snappy liblz4 libzstd)
pkg_check_modules(rocksdb REQUIRED IMPORTED_TARGET rocksdb)
# RocksDB's own flags name its C++ standard and turn off RTTI.
set_target_properties(PkgConfig::rocksdb PROPERTIES INTERFACE_COMPILE_OPTIONS "")

# Header-only: CLI11, nlohmann-json, mustache, robin-map and utfcpp come from the include path.
