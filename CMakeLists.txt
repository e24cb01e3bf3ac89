cmake_minimum_required(VERSION 3.22)
project(ttt VERSION 0.3.0 DESCRIPTION "Networked tic-tac-toe" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

option(TTT_PORTABLE_CLIENT "Link the client so that it needs nothing but the C library" OFF)
if(TTT_PORTABLE_CLIENT)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  set(OPENSSL_USE_STATIC_LIBS ON)
  add_link_options(-static-libstdc++ -static-libgcc -Wl,--gc-sections)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(Catch2 QUIET)
find_program(PYTEST NAMES pytest-3 pytest)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(libpq QUIET IMPORTED_TARGET libpq>=14)

if(Catch2_FOUND AND PYTEST AND libpq_FOUND)
  set(can_test ON)
endif()
option(TTT_TESTS "Build the tests" ${can_test})
option(TTT_QUICK_BOTS "Have bot, arena and grade in a quick build too" ON)
option(TTT_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(TTT_WERROR "Treat warnings as errors" OFF)
set(TTT_METRICS AUTO CACHE STRING "Support --metrics-port: ON, OFF, or AUTO for wherever its libraries are")
set(TTT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(TTT_SANITIZE)
  add_compile_options(-fsanitize=${TTT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options($<$<BOOL:$<TARGET_PROPERTY:THINKS>>:-O2>)  # most of the tests' time is there
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${TTT_SANITIZE})
endif()
if(TTT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# -DTTT_QUICK=ON optimises only the computer's thinking, and looks for no warnings. It isn't remembered, so configuring
# again without it gives the usual build. The file tells scripts/play which one this is.
set(is_quick ${TTT_QUICK})
unset(TTT_QUICK CACHE)
file(REMOVE ${PROJECT_BINARY_DIR}/quick)
if(is_quick)
  file(TOUCH ${PROJECT_BINARY_DIR}/quick)
  add_compile_options($<IF:$<BOOL:$<TARGET_PROPERTY:THINKS>>,-O2,-O0>)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers $<$<BOOL:${TTT_WERROR}>:-Werror>)
endif()

# The assertions are on wherever the tests are built.
if(TTT_TESTS AND NOT is_quick)
  add_compile_options(-UNDEBUG)
endif()

# Merging a library's files saves reading the same headers, and making the same templates, for each. So the names in
# their anonymous namespaces must differ.
option(CMAKE_UNITY_BUILD "Compile each library's files in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)
if(is_quick)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 64)
endif()

# A library of every source file that fits the patterns, but for programs and stand-ins.
function(add_library_of name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "(/main|_absent|_test)\\.cpp$")
  add_library(${name} ${sources})
endfunction()

include_directories(${PROJECT_SOURCE_DIR})
add_subdirectory(common)
add_subdirectory(protocol)
add_subdirectory(client)
add_subdirectory(server)
add_subdirectory(scripts/packaging)

# The other builds do without precompiled headers, since ccache can't share what is compiled with them.
if(is_quick)
  target_precompile_headers(ttt_system PRIVATE <algorithm> <any> <chrono> <deque> <filesystem> <functional> <map> <memory>
                            <optional> <ranges> <set> <sstream> <string> <unordered_map> <variant> <vector>)
  foreach(target ttt_client_shared ttt_core ttt_net ttt_protocol ttt_server ttt_settings ttt_sockets ttt_storage
                 ttt-client ttt-server)
    target_precompile_headers(${target} REUSE_FROM ttt_system)
  endforeach()
endif()

if(TTT_TESTS AND NOT is_quick)
  enable_testing()
  add_subdirectory(tests)
endif()
