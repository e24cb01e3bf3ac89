#include "client/run.hpp"

#include <iostream>

#include <fcntl.h>

#include "client/endings.hpp"
#include "client/export.hpp"
#include "client/model/menu.hpp"
#include "client/model/stats.hpp"
#include "client/plain/plain_view.hpp"
#include "common/data_directory.hpp"
#include "protocol/codec.hpp"

namespace ttt {
namespace {

using Command = ClientOptions::Command;
using Format = ClientOptions::Format;

// Else a socket would take the number of a closed standard stream, and be read or written as one.
void fill_closed_standard_streams() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (::fcntl(stream, F_GETFD) < 0) {
            ::open("/dev/null", O_RDWR);
        }
    }
}

void print_stats(Session& session, const ClientOptions& options) {
    const Stats stats =
        options.player ? fetch_player_stats(session, *options.player) : fetch_all_stats(session);
    if (options.format == Format::json) {
        std::cout << encode(stats) << '\n';
    } else if (options.format == Format::csv) {
        std::cout << players_as_csv(stats.players);
    } else {
        session.view().show(stats_page(stats));
    }
}

void play(Session& session, const ClientOptions& options) {
    Visit visit{session, Keyring(data_directory()), options.origin};
    if (options.command == Command::menu) {
        run_menu(visit, options.name);
    } else {
        const Opponent opponent =
            options.command == Command::computer ? Opponent::computer : Opponent::anyone;
        run_one_match(visit, options.name, {opponent, options.wishes});
    }
}

}  // namespace

void run_client(const ClientOptions& options) {
    fill_closed_standard_streams();
    try {
        PlainView view;
        Link link(options.server, options.ca_file);
        Session session(link, view);
        options.command == Command::stats ? print_stats(session, options) : play(session, options);
    } catch (const Quit&) {
        if (options.command == Command::stats) {
            throw std::runtime_error("interrupted");
        }
    }
    if (!std::cout.flush()) {
        throw std::runtime_error("cannot write to standard output");
    }
}

}  // namespace ttt
