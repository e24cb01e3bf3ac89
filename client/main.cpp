#include <iostream>

#include <fcntl.h>
#include <unistd.h>

#include "client/bots/commands.hpp"
#include "client/console/commands.hpp"

namespace ttt::client {
namespace {

// A socket would otherwise take the number of a closed standard stream, and be read or written as that
// stream.
void fill_closed_standard_streams() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (::fcntl(stream, F_GETFD) < 0) {
            ::open("/dev/null", O_RDWR);
        }
    }
}

int run(int argc, char** argv) {
    supervise_if_asked(argc, argv);
    fill_closed_standard_streams();
    CommandLine line;
    ConsoleCommands console(line);
    console.add_local_options();
    add_bot_commands(line, [&](const WaitingBot& bot) {
        ConsoleOptions options = console.options();
        options.command = ConsoleOptions::Subcommand::computer;
        run_console(options, &bot);
    });
    const int status = line.run(argc, argv);
    return std::cout.flush() ? status : throw std::runtime_error("cannot write to standard output");
}

}  // namespace
}  // namespace ttt::client

int main(int argc, char** argv) try {
    return ttt::client::run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << "ttt-client: " << ttt::printable(error.what()) << '\n';
    return 1;
}
