cmake_minimum_required(VERSION 3.22)
project(hbplan VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Checks an HBase table design before the table exists")

option(HBPLAN_TESTS "Build the tests and the benchmark tools" ON)
option(HBPLAN_WERROR "Treat compiler warnings as errors" OFF)
option(HBPLAN_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(HBPLAN_UNITY "Compile the files of each folder as one" ON)
option(HBPLAN_FUZZ "Build the fuzz targets; needs clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${HBPLAN_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports both inside std::string and std::optional (GCC bugs 105651 and 80635).
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND HBPLAN_UNITY)
  add_compile_options(-Wno-subobject-linkage) # It takes each included .cpp file for a header.
endif()
if(HBPLAN_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(HBPLAN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

# One library a folder of src/. A folder sees the headers of those it USES, and no others.
hbplan_layer(base LINKS Threads::Threads)
target_link_libraries(hbplan_base PUBLIC fmt::fmt)
hbplan_embed(hbplan_base rules/*.yaml schemas/* src/*.mustache src/*.css src/*.js)
hbplan_layer(key USES base LINKS PkgConfig::hashes PkgConfig::highway)
# Unoptimised, GCC 12 cannot compile AVX-512's rotations.
set_source_files_properties(src/key/hash_lanes.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Release>>:-O1>)
hbplan_layer(spec USES key LINKS PkgConfig::yaml)
hbplan_layer(ddl USES spec)
hbplan_layer(workload USES spec LINKS PkgConfig::readers PkgConfig::highway)
# Highway includes each of these once for every kind of processor.
set_source_files_properties(src/key/hash_lanes.cpp src/workload/find_marks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
hbplan_layer(storage USES spec LINKS PkgConfig::codecs)
hbplan_layer(estimate USES workload storage)
hbplan_layer(plan USES estimate)
hbplan_layer(codegen USES plan)
hbplan_layer(spread USES plan)
hbplan_layer(forecast USES spread)
hbplan_layer(replay USES forecast LINKS PkgConfig::rocksdb)
hbplan_layer(lint USES plan ddl)
hbplan_layer(advise USES lint forecast)
hbplan_layer(review USES advise replay)
hbplan_layer(report USES review)
hbplan_layer(cli USES report codegen)
target_compile_definitions(hbplan_base PRIVATE HBPLAN_VERSION="${PROJECT_VERSION}")

add_executable(hbplan src/main.cpp)
target_link_libraries(hbplan PRIVATE hbplan_cli)

include(cmake/install.cmake)

if(HBPLAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/fuzz)
  add_subdirectory(bench)
endif()
