include(GNUInstallDirs)
set(docs ${PROJECT_SOURCE_DIR}/docs)

install(TARGETS ttt-server ttt-client pbrain-ttt)
install(FILES ttt-server.service DESTINATION lib/systemd/system)
install(FILES sysusers.conf DESTINATION lib/sysusers.d RENAME ttt.conf)
install(FILES ${PROJECT_SOURCE_DIR}/README.md server.conf TYPE DOC)
install(DIRECTORY ${docs} TYPE DOC PATTERN man EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/protocol/README.md ${PROJECT_SOURCE_DIR}/protocol/schema.json
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/protocol)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/protocol/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/protocol USE_SOURCE_PERMISSIONS)
foreach(page pbrain-ttt.1 ttt-client.1 ttt-server.1)
  add_custom_command(OUTPUT ${page}.gz COMMAND gzip -9n < ${docs}/man/${page} > ${page}.gz DEPENDS ${docs}/man/${page})
  list(APPEND pages ${CMAKE_CURRENT_BINARY_DIR}/${page}.gz)
endforeach()
add_custom_target(ttt-manual ALL DEPENDS ${pages})
install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# Only the package writes outside the prefix.
install(FILES server.conf DESTINATION /etc/ttt COMPONENT settings EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_COMPONENTS_ALL Unspecified settings)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                                WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "The ttt project <ttt@example.org>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "A server that runs matches, plays the computer and keeps stats and ratings,
and a console client for it. The service is off until it is enabled.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, libsqlite3-0 (>= 3.37)")  # its symbols don't show that the SQL needs 3.37
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
foreach(file conffiles postinst prerm)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/${file})
endforeach()
include(CPack)
