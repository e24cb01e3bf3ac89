#include <iostream>

#include <fcntl.h>
#include <unistd.h>

#include "client/console/dialogs/club/club.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/history/replay.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/console/options.hpp"
#include "client/console/plain/plain_view.hpp"
#include "client/console/reports.hpp"
#include "client/console/screen/screen_view.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/private_server.hpp"

namespace ttt::client {
namespace {

using Subcommand = ConsoleOptions::Subcommand;
using Output = ConsoleOptions::Output;

void watch(DialogContext& context, const ConsoleOptions& options) {
    const bool is_json = options.output == Output::json;
    const bool is_interactive = context.input().is_interactive() && !is_json;
    const AfterMatch after = options.follows ? AfterMatch::follow_rematch : AfterMatch::leave;
    context.session().persist();
    const auto error = is_interactive ? watch_match(context, options.match, after)
                                      : relay_match(context, options.match, after,
                                                    is_json ? StateSink(print_json) : match_shower(context));
    if (error) {
        throw std::runtime_error(error->message);
    }
}

void replay(DialogContext& context, const ConsoleOptions& options, const std::optional<GameFile>& file) {
    const ReplayOptions how{context.wording(), file ? 1 : options.round.value_or(1),
                            options.results_folder.empty()};
    const ReplayEnd end = file ? file->step_through(context.console, how)
                               : granted(step_through(context.console, options.match, how));
    if (end.play_on) {
        run_one_match(context, options.name, *end.play_on);
    }
}

void converse(DialogContext& context, const ConsoleOptions& options, const std::optional<GameFile>& file,
              const WaitingBot* bot) {
    Console& console = context.console;
    if (options.command == Subcommand::tournament) {
        const std::string code = options.tournament.value_or("");
        console.session().persist();
        options.output == Output::json ? relay_tournament(console, code, print_json)
                                       : project_tournament(console, code);
        return;
    }
    if (options.command == Subcommand::menu) {
        sign_in(context, options.name, true);
        console.is_full_screen() ? run_home(context, options.tournament)
                                 : run_menu(context, options.tournament);
    } else if (options.command == Subcommand::replay) {
        replay(context, options, file);
    } else if (options.command == Subcommand::watch) {
        watch(context, options);
    } else if (options.command == Subcommand::puzzle) {
        run_puzzles(context, options.name, options.wants_daily);
    } else if (bot != nullptr) {
        run_one_match(context, options.name.value_or(bot->name.key == "player" ? "Person" : "Player"),
                      request::Join{bot->code});
    } else {
        const Opponent opponent =
            options.command == Subcommand::computer ? Opponent::computer : Opponent::anyone;
        run_one_match(
            context, options.name,
            options.resumes_paused ? Request(request::Unpause{}) : match_from_flags(context, opponent));
    }
}

std::unique_ptr<FrontEnd> make_view(const ConsoleOptions& options) {
    if (options.output != Output::table) {
        return std::make_unique<PlainView>(std::cerr);  // so that no notice lands among the JSON or CSV
    }
    if (auto terminal = options.plain || options.is_report() ? nullptr : Terminal::open()) {
        return std::make_unique<ScreenView>(std::move(terminal));
    }
    return std::make_unique<PlainView>(std::cout);
}

// Only a command that signs in needs a folder for the keyring.
Keyring keyring_of(const ConsoleOptions& options, const WaitingBot* bot) try {
    return bot != nullptr ? bot->keyring : keyring_for(options.visit);
} catch (const std::runtime_error&) {
    if (options.is_report() || options.command == Subcommand::tournament) {
        return Keyring::in_memory();
    }
    throw;
}

// A question must not land in a file among the results.
bool can_be_asked(const LineInput& input, const ConsoleOptions& options) {
    return input.is_interactive() &&
           ::isatty(options.output == Output::table ? STDOUT_FILENO : STDERR_FILENO) == 1;
}

void run_on(const Addresses& server, const ConsoleOptions& options, const WaitingBot* bot = nullptr) {
    std::optional<GameFile> file;  // read first, so that its errors are shown even without a server
    if (!options.game_file.empty()) {
        file.emplace(options.game_file, options.settings, options.round);
    }
    try {
        EventLoop loop;  // made first, so that ncurses leaves the signals to the loop
        Connection connection(loop, server, options.ca_file,
                              options.visit ? options.visit->proxy_header : "");
        const std::unique_ptr<FrontEnd> view = make_view(options);
        Console console(loop, connection, *view, options.visit, options.origin);
        DialogContext context{
            console,
            Account(console, keyring_of(options, bot), options.invite),
            {.settings = options.settings, .openings = options.openings, .rated = options.rated},
            bot != nullptr};
        console.session().when_shut_out(
            [&] { return get_admitted(context, options.name, can_be_asked(*view, options)); });
        if (!options.is_report()) {
            converse(context, options, file, bot);
        } else {
            file ? print_report(console, options, *file) : print_report(context, options);
        }
    } catch (const Cancelled&) {  // cancelled at the first question, with no menu to go back to
        return;
    } catch (const Quit&) {
        if (options.is_report()) {
            throw std::runtime_error("interrupted");
        }
    } catch (const NoServer&) {
        if (!options.visit) {
            throw;
        }
        throw std::runtime_error("the game's server isn't running behind this gateway. Tell the host");
    }
}

}  // namespace

void run_console(const ConsoleOptions& options, const WaitingBot* bot) {
    if (bot != nullptr) {
        run_on(bot->server, options, bot);
    } else if (!options.results_folder.empty()) {
        run_on(ResultsServer(options.results_folder).address(), options);
    } else {
        run_on(options.server, options);
    }
}

}  // namespace ttt::client
