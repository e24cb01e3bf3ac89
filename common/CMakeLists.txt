add_library_of(ttt_common *.cpp game/*.cpp game/variants/*.cpp)
target_link_libraries(ttt_common PRIVATE PkgConfig::uchardet PkgConfig::utf8proc)
set_target_properties(ttt_common PROPERTIES THINKS ON)

add_library(ttt_system
  system/address.cpp system/crypto.cpp system/data_directory.cpp system/settings_file.cpp system/start_of_file.cpp)
target_link_libraries(ttt_system PUBLIC ttt_common PRIVATE OpenSSL::Crypto)

# Asio is compiled once here, rather than in every file that uses it.
file(CONFIGURE OUTPUT asio.cpp CONTENT "#include <asio/impl/src.hpp>\n#include <asio/ssl/impl/src.hpp>\n")
add_library(ttt_asio ${CMAKE_CURRENT_BINARY_DIR}/asio.cpp)
# Left to itself, Asio 1.22 picks its allocator by which header a file includes first, and files then disagree.
target_compile_definitions(ttt_asio PUBLIC ASIO_SEPARATE_COMPILATION ASIO_NO_DEPRECATED ASIO_DISABLE_STD_ALIGNED_ALLOC)
target_include_directories(ttt_asio SYSTEM PUBLIC ${ASIO_INCLUDE_DIR})
target_link_libraries(ttt_asio PUBLIC OpenSSL::SSL Threads::Threads)

add_library(ttt_sockets system/proxy_header.cpp system/sockets.cpp)
target_link_libraries(ttt_sockets PUBLIC ttt_asio ttt_system)

add_library(ttt_settings system/option_sources.cpp)
target_link_libraries(ttt_settings PUBLIC ttt_system CLI11::CLI11)
