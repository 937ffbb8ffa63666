# One program for each C++ file here: the benchmarks' inputs and peers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_custom_target(bench_tools)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE hbplan_key PkgConfig::yaml)
  add_dependencies(bench_tools ${name})
endforeach()
