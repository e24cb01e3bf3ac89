#include <csignal>
#include <exception>
#include <iostream>
#include <tuple>

#include "common/text.hpp"
#include "server/app/options.hpp"
#include "server/app/server.hpp"
#include "server/storage/sqlite/administration.hpp"

namespace ttt {
namespace {

void run(const ServerOptions& options) {
    using Command = ServerOptions::Command;
    switch (options.command) {
        case Command::serve:
            serve(options);
            break;
        case Command::backup:
            back_up(options.database, options.operand);
            std::cout << "Wrote " << printable(options.operand) << ".\n";
            break;
        case Command::reset_token:
            std::cout << reset_token(options.database, options.operand)
                      << " is free: the next player to sign in with that name takes it, stats and all.\n";
            break;
        case Command::ban: {
            const auto [name, is_unused] = ban(options.database, options.operand);
            std::cout << name
                      << (is_unused ? " is banned, though nobody has used that name.\n" : " is banned.\n");
            break;
        }
        case Command::unban:
            std::cout << unban(options.database, options.operand) << " may play again.\n";
            break;
    }
}

}  // namespace
}  // namespace ttt

int main(int argc, char** argv) try {
    // A closed pipe or a limit on file size should come back as an error, not kill the process.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    const auto parsed = ttt::parse_server_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) {
        return *status;
    }
    ttt::run(std::get<ttt::ServerOptions>(parsed));
    return 0;
} catch (const std::exception& error) {
    std::cerr << "ttt-server: " << ttt::printable(error.what()) << '\n';
    return 1;
}
