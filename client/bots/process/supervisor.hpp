#pragma once

#include <string_view>

// Each program that the client starts runs under a supervisor: the client's own file, run again under this
// name. The supervisor adopts whatever the program leaves behind. When the program ends, or the client does
// in any way, it kills them all.
namespace ttt::client {

inline constexpr std::string_view supervisor_name = "ttt-supervisor";

// A socket to the client, which never writes to it. The supervisor's last act is to send the program's wait
// status.
inline constexpr int status_descriptor = 3;

// Sent in place of a status, if the machine can't start the program.
inline constexpr int never_started = -1;

// `words` are the program's command line.
[[noreturn]] void supervise(char* const* words);

}  // namespace ttt::client
