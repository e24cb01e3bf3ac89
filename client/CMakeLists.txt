set(fmt_library $<IF:$<BOOL:${TTT_PORTABLE_CLIENT}>,fmt::fmt-header-only,fmt::fmt>)

add_library_of(ttt_client_shared shared/*.cpp shared/*/*.cpp)
target_compile_definitions(ttt_client_shared PRIVATE TTT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ttt_client_shared PUBLIC ttt_protocol ttt_system ttt_sockets CLI11::CLI11
                      nlohmann_json::nlohmann_json ${fmt_library})

add_library_of(ttt_console console/*.cpp console/*/*.cpp console/dialogs/*/*.cpp)
target_compile_definitions(ttt_console PRIVATE TTT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ttt_console PUBLIC ttt_client_shared PRIVATE PkgConfig::ncursesw)
# ncurses has macros with everyday names.
set_source_files_properties(console/screen/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(ttt-client main.cpp)
target_link_libraries(ttt-client PRIVATE ttt_console)

if(is_quick AND NOT TTT_QUICK_BOTS)
  target_sources(ttt-client PRIVATE bots/commands_absent.cpp)
else()
  pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET libarchive)
  pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)
  add_library_of(ttt_bots bots/*.cpp bots/*/*.cpp)
  target_link_libraries(ttt_bots PUBLIC ttt_ai ttt_client_shared
                        PRIVATE OpenSSL::Crypto PkgConfig::libarchive PkgConfig::libyaml PkgConfig::utf8proc)
  target_link_libraries(ttt-client PRIVATE ttt_bots)
endif()

# Only what the formats that we read need: pkg-config's list would bring in libxml2, and with it ICU.
if(TTT_PORTABLE_CLIENT)
  foreach(library bz2 lzma nettle z zstd)
    find_library(${library}_STATIC_LIBRARY ${library} REQUIRED)
    target_link_libraries(ttt_bots PRIVATE ${${library}_STATIC_LIBRARY})
  endforeach()
endif()

pkg_check_modules(libssh QUIET IMPORTED_TARGET libssh>=0.10)
if(libssh_FOUND AND NOT TTT_PORTABLE_CLIENT)
  add_library_of(ttt_gateway gateway/*.cpp)
  target_compile_definitions(ttt_gateway PRIVATE TTT_VERSION="${PROJECT_VERSION}")
  target_link_libraries(ttt_gateway PUBLIC ttt_console PRIVATE ttt_settings OpenSSL::Crypto PkgConfig::libssh PkgConfig::ncursesw)
  set_source_files_properties(gateway/client_process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  add_executable(ttt-ssh gateway/main.cpp)
  target_link_libraries(ttt-ssh PRIVATE ttt_gateway)
  add_dependencies(ttt-ssh ttt-client)
endif()
