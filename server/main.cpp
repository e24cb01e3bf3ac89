#include <csignal>
#include <exception>
#include <iostream>
#include <tuple>

#include "common/text.hpp"
#include "server/options.hpp"
#include "server/server.hpp"
#include "server/storage/sqlite_store.hpp"

int main(int argc, char** argv) try {
    // A closed pipe or a limit on file size should come back as an error, not kill the process.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    const auto parsed = ttt::parse_server_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) {
        return *status;
    }
    const auto& options = std::get<ttt::ServerOptions>(parsed);
    if (options.command == ttt::ServerOptions::Command::reset_token) {
        std::cout << ttt::reset_token(options.database, options.operand)
                  << " is free: the next player to sign in with that name takes it, stats and all.\n";
    } else if (options.command == ttt::ServerOptions::Command::backup) {
        ttt::back_up(options.database, options.operand);
        std::cout << "Wrote " << ttt::printable(options.operand) << ".\n";
    } else {
        ttt::serve(options);
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "ttt-server: " << ttt::printable(error.what()) << '\n';
    return 1;
}
