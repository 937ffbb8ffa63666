# The plain model that verdicts are held against. It routes millions of records, so it is optimised.
file(GLOB model_sources CONFIGURE_DEPENDS verdicts/model/*.cpp)
add_library(verdict_model STATIC ${model_sources})
target_include_directories(verdict_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(verdict_model PUBLIC fmt::fmt PRIVATE PkgConfig::hashes)
add_executable(judge_designs verdicts/judge_designs.cpp)
target_link_libraries(judge_designs PRIVATE verdict_model hbplan_base)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(hbplan_tests ${sources})
target_include_directories(hbplan_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hbplan_tests PRIVATE hbplan_cli verdict_model csv)
# Optimising the tests would cost more build time than it saves.
target_compile_options(hbplan_tests PRIVATE -O0)
target_precompile_headers(hbplan_tests PRIVATE <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional>
  <set> <span> <string> <variant> <vector> <doctest/doctest.h> <fmt/core.h>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "HBPLAN_BINARY=\"$<TARGET_FILE:hbplan>\";HBPLAN_ROOT=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(hbplan_tests hbplan)

# One ctest entry a folder, so that they run side by side.
set(folders "")
foreach(source IN LISTS sources)
  if(source MATCHES "/tests/([a-z_]+)/[a-z0-9_/]+_test\\.cpp$")
    list(APPEND folders ${CMAKE_MATCH_1})
  endif()
endforeach()
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_test(NAME ${folder} COMMAND hbplan_tests --source-file=*tests/${folder}/*)
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
