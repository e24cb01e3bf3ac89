add_library(ttt_protocol
  decode_message.cpp decode_request.cpp encode.cpp line_buffer.cpp simple_request.cpp)
target_link_libraries(ttt_protocol PUBLIC ttt_common PRIVATE nlohmann_json::nlohmann_json)
