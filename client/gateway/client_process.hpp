#pragma once

#include <array>
#include <optional>
#include <string>

#include <sys/types.h>

#include "client/shared/programs.hpp"
#include "common/system/descriptor.hpp"

namespace ttt::gateway {

// The terminal as the visitor describes it, unchecked.
struct TerminalRequest {
    std::string type;
    int width = 0;
    int height = 0;
};

// One visitor's ttt-client, on a pseudo-terminal or on pipes. It outlives neither this object nor our
// process.
class ClientProcess {
public:
    // The client gets only `variables` and the terminal's variables. Throws if it can't be started.
    ClientProcess(const client::Words& words, client::Words variables,
                  const std::optional<TerminalRequest>& terminal);
    ClientProcess(const ClientProcess&) = delete;
    ClientProcess& operator=(const ClientProcess&) = delete;
    ~ClientProcess();

    // The three streams never block. On a terminal there is no stream for errors.
    Descriptor input;
    Descriptor output;
    Descriptor errors;

    void resize(const TerminalRequest& terminal) const;

    // The client restores the terminal as it ends, and its match waits for the player.
    void ask_to_end() const;

    // Call after the client's streams have ended.
    int exit_status();

private:
    std::array<Descriptor, 3> open_terminal(const TerminalRequest& terminal);
    std::array<Descriptor, 3> open_pipes();

    pid_t id_ = 0;
};

}  // namespace ttt::gateway
