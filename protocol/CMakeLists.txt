add_library(ttt_protocol address.cpp decode_message.cpp decode_request.cpp encode.cpp line_buffer.cpp
                         simple_request.cpp)
target_link_libraries(ttt_protocol PUBLIC ttt_common PRIVATE nlohmann_json::nlohmann_json)

add_library(ttt_crypto crypto.cpp)
target_link_libraries(ttt_crypto PUBLIC ttt_common PRIVATE OpenSSL::Crypto)

# Asio is compiled once here, rather than in every file that uses it.
# A standard header must come first, here as in those files: without one, Asio 1.22 picks another allocator.
file(CONFIGURE OUTPUT asio.cpp CONTENT "#include <version>\n#include <asio/impl/src.hpp>\n#include <asio/ssl/impl/src.hpp>\n")
add_library(ttt_asio ${CMAKE_CURRENT_BINARY_DIR}/asio.cpp)
target_compile_definitions(ttt_asio PUBLIC ASIO_SEPARATE_COMPILATION ASIO_NO_DEPRECATED)
target_include_directories(ttt_asio SYSTEM PUBLIC ${ASIO_INCLUDE_DIR})
target_link_libraries(ttt_asio PUBLIC OpenSSL::SSL Threads::Threads)
