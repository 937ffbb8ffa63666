# Makes the library hbplan_<name> from src/<name>. Its headers are reachable only through a link in an
# include folder of its own, so an #include against the arrows does not compile.
function(hbplan_layer name)
  cmake_parse_arguments(layer "" "" "USES;LINKS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(TRANSFORM layer_USES PREPEND hbplan_)
  set(includes ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${includes})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${includes}/${name} SYMBOLIC)
  add_library(hbplan_${name} STATIC ${sources})
  target_include_directories(hbplan_${name} PUBLIC ${includes})
  target_link_libraries(hbplan_${name} PUBLIC ${layer_USES} PRIVATE ${layer_LINKS})

  # The files of one folder are compiled as one, which more than halves a build. So two of them cannot have
  # the same private name. scripts/lint compiles each file alone, and so finds a missing #include.
  set_target_properties(hbplan_${name} PROPERTIES UNITY_BUILD ${HBPLAN_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Builds the files that match the patterns into the binary; base/resources.h reads them.
function(hbplan_embed target)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  list(SORT files)
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${PROJECT_SOURCE_DIR}/${file} text)
    string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/resources.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
