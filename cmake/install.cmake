# `cmake --install`, and a Debian package from `cpack`.
include(GNUInstallDirs)

# Libraries from outside the system's folders, such as conda's, are still found after installing.
set_target_properties(hbplan PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS hbplan)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC)

function(hbplan_manual format file destination)
  set(output ${PROJECT_BINARY_DIR}/manual/${file})
  add_custom_command(OUTPUT ${output} COMMAND hbplan manual --format ${format} -o ${output} DEPENDS hbplan)
  add_custom_target(hbplan_manual_${format} ALL DEPENDS ${output})
  install(FILES ${output} DESTINATION ${destination})
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
hbplan_manual(man hbplan.1 ${CMAKE_INSTALL_MANDIR}/man1)
hbplan_manual(bash hbplan ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
hbplan_manual(zsh _hbplan ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hbplan developers" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Lints a table's spec or DDL, plans its splits, replays a sample of its\nrecords on a local model and advises on its row key.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
