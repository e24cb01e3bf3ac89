#include <ctime>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "common/system/crypto.hpp"
#include "common/text.hpp"
#include "common/token.hpp"
#include "server/app/server.hpp"
#include "server/app/signals.hpp"
#include "server/net/server_key.hpp"
#include "server/storage/open.hpp"

namespace ttt::server {
namespace {

Name person_named(const std::string& text) {
    const auto name = parse_name(text);
    if (!name) {
        throw std::runtime_error("that is not a person's name. " + name.error().message);
    }
    return *name;
}

Name named_player(const ServerOptions& options) {
    return person_named(options.operand);
}

std::runtime_error no_such(const Name& player, const ServerOptions& options) {
    return std::runtime_error("there is no player named " + player.text + " in " +
                              shown_name(options.database));
}

void back_up(const ServerOptions& options) {
    open_for_command(options.database)->back_up(options.operand);
    std::cout << "Wrote " << printable(options.operand) << ".\n";
}

std::string utc_text(std::int64_t unix_seconds, const char* form) {
    const std::time_t time = unix_seconds;
    std::tm parts{};
    std::array<char, 64> text{};
    return ::gmtime_r(&time, &parts) != nullptr && std::strftime(text.data(), text.size(), form, &parts) > 0
               ? text.data()
               : "";
}

void restore(const ServerOptions& options) {
    const Warn warn = [](const std::string& trouble) {
        std::cerr << "warning: " << printable(trouble) << '\n';
    };
    const std::string done =
        printable("Restored " + options.operand + " into " + shown_name(options.database) + ".");
    if (options.replaces) {
        const std::filesystem::path folder =
            is_postgres(options.database) ? "" : std::filesystem::path(options.database).parent_path();
        const std::string stem = utc_text(std::time(nullptr), "before-restore-%Y%m%d-%H%M%S");
        std::filesystem::path saved = folder / (stem + ".db");
        for (int number = 2; std::filesystem::exists(saved); ++number) {
            saved = folder / (stem + '-' + std::to_string(number) + ".db");
        }
        replace_database(options.database, options.operand, saved, warn);
        std::cout << done
                  << " Its key, invite phrase, names, credentials, bans, silences and deletions stay as they "
                     "were just now.\n"
                  << "What it held is saved in " << printable(saved.string()) << ".\n";
        return;
    }
    const auto last_activity = restore_database(options.database, options.operand, warn);
    std::cout << done << "\nIts names, passwords, bans and tokens date from "
              << (last_activity ? utc_text(*last_activity, "%Y-%m-%d %H:%M UTC, or soon after")
                                : "before anyone played")
              << ". Repeat every ban, reset-token, rename and delete since then.\n";
}

void list_players(const ServerOptions& options) {
    const std::vector<Member> members = open_for_command(options.database)->members();
    int width = 4;
    for (const Member& member : members) {
        width = std::max(width, display_width(printable(member.name)));
    }
    const auto print_row = [&](const std::string& name, const std::string& games, const std::string& seen,
                               const char* status) {
        if (options
                .wants_csv) {  // a name begins with a letter or a digit, and holds no comma or double quote
            std::cout << name << ',' << games << ',' << seen << ',' << status << '\n';
        } else {
            std::cout << name << std::string(width - display_width(name), ' ') << std::right << std::setw(7)
                      << games << "  " << std::left << std::setw(22) << seen << status << '\n';
        }
    };
    options.wants_csv ? print_row("name", "games", "last_seen", "status")
                      : print_row("Name", "Games", "Last seen", "Status");
    for (const Member& member : members) {
        const char* unless_banned = member.is_silenced ? "silenced" : "active";
        print_row(printable(member.name), std::to_string(member.games),
                  member.last_seen ? utc_text(*member.last_seen,
                                              options.wants_csv ? "%Y-%m-%dT%H:%M:%SZ" : "%Y-%m-%d %H:%M UTC")
                                   : "",
                  member.is_banned ? "banned" : unless_banned);
    }
}

std::string spelling_of(const std::optional<std::string>& found, const ServerOptions& options) {
    if (!found) {
        throw no_such(named_player(options), options);
    }
    return printable(*found);
}

void rename(const ServerOptions& options) {
    const Name player = named_player(options);
    const auto new_name = parse_name(options.new_name);
    if (!new_name) {
        throw std::runtime_error("the new name won't do. " + new_name.error().message);
    }
    std::cout << spelling_of(open_for_command(options.database)->rename(player, *new_name), options)
              << " is now " << new_name->text << ", and can sign in by either name.\n";
}

void erase(const ServerOptions& options) {
    const Name player = named_player(options);
    std::cout << spelling_of(open_for_command(options.database)->erase(player), options)
              << " is deleted, and the name is free. Earlier backups and logs still have it.\n";
}

void reset_token(const ServerOptions& options) {
    const Name player = named_player(options);
    const std::string token = SecureRandom().code(token_length);
    const std::string spelling =
        spelling_of(open_for_command(options.database)->reset_token(player, token), options);
    std::cout << "The password and tokens of " << spelling
              << " no longer work. Give them this recovery code: " << recovery_code_of(token) << '\n';
}

void ban(const ServerOptions& options) {
    const Name player = named_player(options);
    const auto [spelling, is_unused] = open_for_command(options.database)->ban(player);
    std::cout << printable(spelling)
              << (is_unused ? " is banned, though nobody has used that name.\n" : " is banned.\n");
}

void unban(const ServerOptions& options) {
    const Name player = named_player(options);
    const auto spelling = open_for_command(options.database)->unban(player);
    if (!spelling) {
        throw std::runtime_error(player.text + " is not banned in " + shown_name(options.database));
    }
    std::cout << printable(*spelling) << " may play again.\n";
}

void set_silenced(const ServerOptions& options, bool is_silenced) {
    const Name player = named_player(options);
    std::cout << spelling_of(open_for_command(options.database)->set_silenced(player, is_silenced), options)
              << (is_silenced ? " can play, but not chat or challenge.\n"
                              : " may chat and challenge again.\n");
}

const std::string& checked_text(const ServerOptions& options, const char* what, std::size_t max_code_points) {
    if (const auto error = validate_line(what, options.operand, max_code_points)) {
        throw std::runtime_error(error->message);
    }
    return options.operand;
}

void announce(const ServerOptions& options) {
    const std::string& text = checked_text(options, "An announcement", max_chat_code_points);
    open_for_command(options.database)->announce(text);
    std::cout << "If the server is running, everyone who is connected will see that within a second.\n";
}

void begin_season(const ServerOptions& options) {
    const std::string& title = checked_text(options, "A title", max_title_code_points);
    const int number = open_for_command(options.database)->begin_season(title, std::time(nullptr));
    std::cout << "Season " << number << ", " << title
              << ", has begun. For the last one's ratings: ttt-client leaderboard --season " << number - 1
              << '\n';
}

void list_tournaments(const ServerOptions& options) {
    std::vector<std::array<std::string, 7>> rows{
        {"Code", "Status", "Started", "Entrants", "Listed", "Organiser", "Title"}};
    for (const auto& [setup, progress, entrant_count] :
         open_for_command(options.database)->every_tournament()) {
        const bool is_held = progress.is_held_by_organiser && progress.status == TournamentStatus::running;
        rows.push_back({setup.code, std::string(is_held ? "held" : name_of(progress.status)),
                        progress.started_at ? utc_text(*progress.started_at, "%Y-%m-%d %H:%M UTC") : "",
                        std::to_string(entrant_count), setup.options.listed ? "yes" : "no",
                        setup.organiser.text, setup.title});
    }
    std::array<int, 6> widths{};  // the title needs none
    for (const auto& row : rows) {
        std::ranges::transform(widths, row, widths.begin(), [](int width, const std::string& text) {
            return std::max(width, display_width(text));
        });
    }
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            std::cout << row.at(column)
                      << std::string(widths.at(column) + 2 - display_width(row.at(column)), ' ');
        }
        std::cout << row.back() << '\n';
    }
}

TournamentHeading found_tournament(std::optional<TournamentHeading> found, const ServerOptions& options) {
    if (!found) {
        throw std::runtime_error("there is no tournament with the code " + excerpt(options.operand) + " in " +
                                 shown_name(options.database));
    }
    return std::move(*found);
}

void end_tournament(const ServerOptions& options) {
    const TournamentHeading before = found_tournament(
        open_for_command(options.database)->end_tournament(code_as_typed(options.operand)), options);
    std::cout << before.setup.title
              << (before.progress.status == TournamentStatus::ended
                      ? " had ended already.\n"
                      : " is ended. Its results stand, and any matches in play no longer count in it.\n");
}

void transfer(const ServerOptions& options) {
    const Name organiser = person_named(options.new_name);
    const TournamentHeading before = found_tournament(
        open_for_command(options.database)->transfer(code_as_typed(options.operand), organiser), options);
    std::cout << before.setup.title << " is now organised by " << organiser.text << ", and no longer by "
              << before.setup.organiser.text << ".\n";
}

std::string counted(std::int64_t count, const char* one, const char* many) {
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

void print(const Findings::List& faults) {
    for (const std::string& fault : faults.listed) {
        std::cout << printable(fault) << '\n';
    }
    if (faults.count > std::ssize(faults.listed)) {
        std::cout << "and " << faults.count - std::ssize(faults.listed) << " more\n";
    }
}

void check(const ServerOptions& options) {
    auto [matches, players, damage, miscounts, tls_key] = open_for_command(options.database)->check();
    try {
        if (!tls_key.empty()) {
            const ServerKey sound(tls_key);
        }
    } catch (const std::runtime_error& fault) {
        damage.add(fault.what());
    }
    print(damage);
    print(miscounts);
    std::cout << "Checked " << counted(matches, "match", "matches") << " and "
              << counted(players, "player", "players") << ": "
              << (damage.count == 0 ? "no damage"
                                    : counted(damage.count, "record is damaged", "records are damaged"))
              << ", and "
              << (miscounts.count == 0 ? "the totals equal"
                                       : counted(miscounts.count, "total differs from", "totals differ from"))
              << " a recount.\n";
    if (damage.count + miscounts.count > 0) {
        throw std::runtime_error("the check found faults in " + shown_name(options.database));
    }
}

}  // namespace

void run_command(const ServerOptions& options) {
    using Command = ServerOptions::Command;
    if (options.command != Command::serve) {
        release_hangups();
    }
    switch (options.command) {
        case Command::serve:
            serve(options);
            break;
        case Command::backup:
            back_up(options);
            break;
        case Command::restore:
            restore(options);
            break;
        case Command::reset_token:
            reset_token(options);
            break;
        case Command::ban:
            ban(options);
            break;
        case Command::silence:
        case Command::unsilence:
            set_silenced(options, options.command == Command::silence);
            break;
        case Command::announce:
            announce(options);
            break;
        case Command::new_season:
            begin_season(options);
            break;
        case Command::check:
            check(options);
            break;
        case Command::players:
            list_players(options);
            break;
        case Command::rename:
            rename(options);
            break;
        case Command::erase:
            erase(options);
            break;
        case Command::tournaments:
            list_tournaments(options);
            break;
        case Command::end_tournament:
            end_tournament(options);
            break;
        case Command::transfer:
            transfer(options);
            break;
        case Command::unban:
            unban(options);
            break;
    }
}

}  // namespace ttt::server
