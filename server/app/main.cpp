#include <csignal>
#include <exception>
#include <iostream>
#include <tuple>

#include "common/text.hpp"
#include "server/app/server.hpp"
#include "server/app/signals.hpp"

int main(int argc, char** argv) try {
    ttt::server::hold_hangups();
    // A closed pipe or a limit on file size should come back as an error, not kill the process.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    const auto parsed = ttt::server::parse_server_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) {
        return *status;
    }
    ttt::server::run_command(std::get<ttt::server::ServerOptions>(parsed));
    return 0;
} catch (const std::exception& error) {
    std::cerr << "ttt-server: " << ttt::printable(error.what()) << '\n';
    return 1;
}
