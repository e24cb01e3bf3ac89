add_library(ttt_protocol
  decode_message.cpp decode_request.cpp encode.cpp line_buffer.cpp simple_request.cpp)
target_link_libraries(ttt_protocol PUBLIC ttt_common PRIVATE nlohmann_json::nlohmann_json)

# `ninja schema` rewrites schema.json, and a test fails until that has been done.
if(TTT_TESTS)
  add_executable(ttt-schema schema.cpp)
  target_compile_options(ttt-schema PRIVATE -O0)
  target_link_libraries(ttt-schema PRIVATE ttt_common nlohmann_json::nlohmann_json)
  add_custom_target(schema ttt-schema > ${CMAKE_CURRENT_SOURCE_DIR}/schema.json)
endif()
