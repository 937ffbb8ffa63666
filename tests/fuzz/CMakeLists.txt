# Programs for scripts/fuzz. Other builds only compile them, so that they cannot go stale.
foreach(name spec sample script)
  add_library(${name}_fuzz_code OBJECT ${name}_fuzz.cpp)
  target_link_libraries(${name}_fuzz_code PUBLIC hbplan_plan hbplan_read hbplan_write)
  if(HBPLAN_FUZZ)
    add_executable(${name}_fuzz)
    target_link_libraries(${name}_fuzz PRIVATE ${name}_fuzz_code -fsanitize=fuzzer)
  endif()
endforeach()
