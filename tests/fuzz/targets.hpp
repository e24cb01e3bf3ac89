#pragma once

#include <string_view>

// Each feeds any bytes to one way in, and throws if what comes out breaks a rule.
namespace ttt {

void fuzz_request(std::string_view bytes);    // what the server reads
void fuzz_message(std::string_view bytes);    // what the client reads from the server
void fuzz_input(std::string_view bytes);      // what the client reads from the player
void fuzz_program(std::string_view bytes);    // what bots print, what managers say, and the arena's files
void fuzz_gateway(std::string_view bytes);    // a PROXY header, and an SSH visitor's command
void fuzz_game_file(std::string_view bytes);  // every format that `replay --file` reads

}  // namespace ttt
