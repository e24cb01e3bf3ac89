#include "server/app/commands.hpp"

#include <iostream>
#include <stdexcept>

#include "common/system/crypto.hpp"
#include "common/text.hpp"
#include "common/token.hpp"
#include "server/app/server.hpp"
#include "server/app/signals.hpp"
#include "server/storage/open.hpp"

namespace ttt {
namespace {

Name named_player(const ServerOptions& options) {
    const auto name = parse_name(options.operand);
    if (!name) {
        throw std::runtime_error("that is not a person's name. " + name.error().message);
    }
    return *name;
}

std::unique_ptr<Backend> open_database(const ServerOptions& options) {
    return open_backend(options.database, Role::command);
}

void back_up(const ServerOptions& options) {
    open_database(options)->back_up(options.operand);
    std::cout << "Wrote " << printable(options.operand) << ".\n";
}

void reset_token(const ServerOptions& options) {
    const Name player = named_player(options);
    const auto token = options.wants_code ? std::optional(SecureRandom().code(token_length)) : std::nullopt;
    const auto spelling = open_database(options)->reset_token(player, token);
    if (!spelling) {
        throw std::runtime_error("there is no player named " + player.text + " in " +
                                 options.database.string());
    }
    if (token) {
        std::cout << "The old token of " << printable(*spelling)
                  << " no longer works. Give them this recovery code: " << recovery_code_of(*token) << '\n';
    } else {
        std::cout << printable(*spelling)
                  << " is free: the next player to sign in with that name takes it, stats and all.\n";
    }
}

void ban(const ServerOptions& options) {
    const Name player = named_player(options);
    const auto [spelling, is_unused] = open_database(options)->ban(player);
    std::cout << printable(spelling)
              << (is_unused ? " is banned, though nobody has used that name.\n" : " is banned.\n");
}

void unban(const ServerOptions& options) {
    const Name player = named_player(options);
    const auto spelling = open_database(options)->unban(player);
    if (!spelling) {
        throw std::runtime_error(player.text + " is not banned in " + options.database.string());
    }
    std::cout << printable(*spelling) << " may play again.\n";
}

std::string counted(std::int64_t count, const char* one, const char* many) {
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

void print(const Findings::Faults& faults) {
    for (const std::string& fault : faults.listed) {
        std::cout << printable(fault) << '\n';
    }
    if (faults.count > std::ssize(faults.listed)) {
        std::cout << "and " << faults.count - std::ssize(faults.listed) << " more\n";
    }
}

void check(const ServerOptions& options) {
    const auto [matches, players, damage, miscounts] = open_database(options)->check();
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
        throw std::runtime_error("the check found faults in " + options.database.string());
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
        case Command::reset_token:
            reset_token(options);
            break;
        case Command::ban:
            ban(options);
            break;
        case Command::check:
            check(options);
            break;
        case Command::unban:
            unban(options);
            break;
    }
}

}  // namespace ttt
