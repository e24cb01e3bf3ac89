#include "client/bots/arena/organiser.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/bots/results_folder.hpp"
#include "client/shared/connection/paging.hpp"
#include "client/shared/pages/clocks.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/system/crypto.hpp"
#include "common/system/data_directory.hpp"
#include "common/text.hpp"

namespace ttt::client {

Organiser::Organiser(const ArenaSetup& setup, Plan& plan, ProgressBar& progress)
    : setup_(setup),
      options_(setup.options),
      plan_(plan),
      progress_(progress),
      folder_(options_.bot.results_folder),
      server_(!options_.is_server_named ? std::make_unique<PrivateServer>(folder_) : nullptr),
      address_(server_ ? server_->address() : options_.server),
      keyring_(server_ ? folder_ / ".keys" : data_directory() / "arena"),
      organiser_(address_, options_.ca_file, [this](const std::string& notice) { connection_lost(notice); }),
      session_(organiser_.session()),
      team_(options_.bot, setup.jobs) {
    session_.persist();
    if (plan_.server.empty()) {
        plan_.server = session_.server_id();
        plan_.organiser = "Arena " + SecureRandom().code(6);
        sign_in_organiser();
    } else if (plan_.server != session_.server_id()) {
        throw std::runtime_error(folder_.string() +
                                 " holds an arena from another server's database. Give --out another folder");
    }
}

void Organiser::save_plan() const {
    write_plan(folder_, plan_);
}

std::filesystem::path Organiser::log_of(const Bot& bot) const {
    return folder_ / "logs" / file_name_for(bot.label, ".log");
}

std::string Organiser::server_words() const {
    return shell_word(address_.text()) +
           (options_.ca_file.empty() ? "" : " --ca " + shell_word(printable(options_.ca_file)));
}

void Organiser::connection_lost(const std::string& notice) {
    if (server_) {
        server_->throw_if_ended();
    }
    progress_.tell(notice);
}

TournamentStatus Organiser::status_of(const std::string& code) {
    return require_found(session_.ask(request::Tournament{code}), code).about.status;
}

Tournament Organiser::standings(const std::string& code) {
    return require_found(ask_for_all_pages(session_, request::Tournament{code}, &Tournament::standings),
                         code);
}

Tournament Organiser::require_found(const Expected<Tournament>& found, const std::string& code) const {
    if (!found && found.error().code == ErrorCode::not_found) {
        throw std::runtime_error(
            fmt::format("the server has no tournament {}, which {} names. Give --out another folder", code,
                        (folder_ / "arena.json").string()));
    }
    return granted(found);
}

std::vector<PairingEntry> Organiser::pairings(const std::string& code, std::optional<int> stage) {
    return granted(ask_for_all_pages(session_, request::Pairings{code, stage}, &Pairings::pairings)).pairings;
}

Replay Organiser::replay(const std::string& match) {
    const auto found = ask_for_all_rounds(session_, {.match = match, .review = false});
    if (!found && found.error().code == ErrorCode::not_found) {
        throw std::runtime_error(
            fmt::format("the server has no match {} any more. Give --out another folder", match));
    }
    return granted(found);
}

// A tournament that was made just before a crash isn't in the plan, and would count against the organiser.
void Organiser::sign_in_organiser() {
    if (std::exchange(is_signed_in_, true)) {
        return;
    }
    sign_in(organiser_, name_like(plan_.organiser), false);
    for (const TournamentEntry& entry : granted(session_.ask(request::Tournaments{})).tournaments) {
        if (entry.organiser == session_.welcome().name && entry.status == TournamentStatus::open &&
            std::ranges::count(plan_.events, entry.code, &Plan::Event::tournament) == 0) {
            std::ignore = session_.ask(request::TournamentStop{entry.code});
        }
    }
}

// Returns false if the name is unavailable and `may_be_taken` is set.
bool Organiser::sign_in(UnattendedSession& unattended, const Name& name, bool may_be_taken) {
    const auto error = unattended.sign_in(keyring_, name, options_.invite);
    const bool is_excused =
        error && may_be_taken && (error->code == ErrorCode::name_taken || error->code == ErrorCode::bad_name);
    if (error && !is_excused) {
        throw std::runtime_error(fmt::format("cannot sign in as {}: {}", name.text, error->message));
    }
    return !error;
}

// A bot gets an alias on a shared server, to leave the student's name free, and wherever its name clashes
// with another.
std::unique_ptr<UnattendedSession> Organiser::connect_bot(const Bot& bot) {
    constexpr int max_aliases = 20;
    auto unattended =
        std::make_unique<UnattendedSession>(address_, options_.ca_file, [](const std::string&) {});
    const std::string& text = bot.name.text;
    const bool is_in_an_event = std::ranges::any_of(
        plan_.events, [&](const Plan::Event& event) { return std::ranges::count(event.bots, text) > 0; });
    int tries = 0;
    const auto next_alias = [&] {
        return name_like(text, ++tries == 1 ? " in arena" : fmt::format(" in arena {}", tries));
    };
    Name name = server_ || is_in_an_event || plan_.aliases.contains(text)
                    ? name_like(plan_.name_on_server(text))
                    : next_alias();
    const auto is_used = [&](const Name& wanted) {
        const auto is_anothers = [&](const auto& alias) {
            return alias.first != text && name_key(alias.second) == wanted.key;
        };
        return std::ranges::any_of(plan_.aliases, is_anothers) || !names_used_.insert(wanted.key).second;
    };
    while (is_used(name) || !sign_in(*unattended, name, !is_in_an_event && tries < max_aliases)) {
        name = next_alias();
    }
    if (const std::string& shown = unattended->session().welcome().name;
        shown != plan_.name_on_server(text)) {
        plan_.aliases[text] = shown;
    }
    return unattended;
}

void Organiser::connect(const std::vector<const Bot*>& bots) {
    sign_in_organiser();
    for (const Bot* bot : bots) {
        if (!bot->skill) {
            team_.add(connect_bot(*bot), *bot, log_of(*bot));
        }
    }
    save_plan();
}

const Plan::Event& Organiser::create(const std::vector<const Bot*>& bots, int rounds_played) {
    if (!requests_.contains(rounds_played)) {
        requests_[rounds_played] = setup_.tournament_after(rounds_played, [this] { organiser_.check_in(); });
    }
    auto made = session_.ask(requests_[rounds_played]);
    while (!made && made.error().code == ErrorCode::rate_limited && made.error().retry_ms) {
        const int wait_ms = std::max(made.error().retry_ms.value_or(0), 1000);
        progress_.tell(fmt::format(
            "That server allows the next tournament in {}. Without --server, the arena never waits.",
            clock_text(wait_ms)));
        wait_until(SteadyClock::now() + std::chrono::milliseconds(wait_ms), [] { return false; });
        made = session_.ask(requests_[rounds_played]);
    }
    const TournamentEntry entry = granted(made).about;
    if (entry.options.counted) {
        stop(entry.code);
        throw std::runtime_error(
            "that server is too old to keep an arena out of its stats. Upgrade it, or leave out --server");
    }
    Plan::Event& event = plan_.events.emplace_back(
        Plan::Event{.tournament = entry.code, .extension = setup_.extension_of(plan_)});
    std::ranges::transform(bots, std::back_inserter(event.bots),
                           [](const Bot* bot) { return bot->name.text; });
    save_plan();
    return event;
}

// One bot enters at a time, since the order decides the seats.
void Organiser::enter(const Bot& bot, const std::string& code) {
    if (bot.skill) {
        granted(session_.ask(request::TournamentAdd{code, bot.skill->level, bot.skill->strength}));
        return;
    }
    team_.enter(plan_.name_on_server(bot.name.text), code);
    wait_until(never, [this] { return !team_.is_entering(); });
}

void Organiser::begin(std::size_t first_event) {
    const auto events = std::span(plan_.events).subspan(first_event);
    for (const Plan::Event& event : events) {
        team_.expect(standings(event.tournament));
        for (const std::string& name : event.bots) {
            enter(*std::ranges::find(setup_.bots, name, [](const Bot& bot) { return bot.name.text; }),
                  event.tournament);
        }
    }
    team_.start();
    // A start isn't sent again by itself after a lost connection, so the status says whether it was heard.
    constexpr int most_starts = 3;
    for (const Plan::Event& event : events) {
        for (int start = 1; status_of(event.tournament) == TournamentStatus::open; ++start) {
            if (const auto reply = session_.ask(request::TournamentStart{event.tournament});
                !reply && start == most_starts) {
                throw std::runtime_error(reply.error().message);
            }
        }
    }
}

void Organiser::stop(const std::string& code) {
    sign_in_organiser();
    granted(session_.ask(request::TournamentStop{code}));
}

std::optional<double> Organiser::share_played(const std::string& code) {
    const Tournament tournament = granted(session_.ask(request::Tournament{code}));
    const TournamentEntry& about = tournament.about;
    if (about.status == TournamentStatus::ended) {
        return std::nullopt;
    }
    if (tournament.ms_left) {
        return 1 - (*tournament.ms_left / (60'000.0 * about.options.minutes));
    }
    double matches = 0;
    double played = 0;
    for (const PairingEntry& pairing : pairings(code, std::max(about.stage, 1))) {
        const double rounds = team_.rounds_ended(pairing.match.value_or(""));
        if (pairing.players[1]) {
            matches += 1;
            played += pairing.points ? 1 : rounds / about.settings.rounds;
        }
    }
    return (about.stage - 1 + (played / std::max(matches, 1.0))) /
           std::max(about.options.stages.value_or(1), 1);
}

void Organiser::pause() {
    constexpr std::chrono::milliseconds between_redraws{200};
    const int before = team_.matches_ended();
    wait_until(SteadyClock::now() + between_redraws, [&] { return team_.matches_ended() > before; });
}

void Organiser::wait_until(Instant deadline, const std::function<bool()>& is_done) {
    constexpr std::chrono::milliseconds between_looks{10};
    for (team_.rethrow_failure(); !is_done() && SteadyClock::now() < deadline; team_.rethrow_failure()) {
        session_.listen(SteadyClock::now() + between_looks);
        session_.drop_events();
    }
}

}  // namespace ttt::client
