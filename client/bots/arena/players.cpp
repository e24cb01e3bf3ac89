#include "client/bots/arena/players.hpp"

#include <sstream>
#include <utility>

#include "client/shared/connection/endings.hpp"

namespace ttt::client {
namespace {

// A bot may still be entered in an abandoned arena, which would keep it out of the new arena.
void leave_other_match(ClientSession& session, const State& state) {
    if (state.tournament) {
        std::ignore = session.ask(request::TournamentLeave{*state.tournament});
    }
    session.act(request::Resign{state.match});
}

}  // namespace

ArenaPlayers::~ArenaPlayers() {
    for (auto& [name, member] : members_) {
        member.unattended->end();
    }
    for (auto& [name, member] : members_) {
        if (member.thread.joinable()) {
            member.thread.join();
        }
    }
}

void ArenaPlayers::add(std::unique_ptr<UnattendedSession> unattended, const Bot& bot,
                       const std::filesystem::path& log) {
    Member& member = members_[unattended->session().welcome().name];
    const bool is_log_new = !std::filesystem::exists(log);
    member = {std::move(unattended), BotLog(log)};
    member.player = std::make_unique<BotPlayer>(
        *member.unattended, bot, options_, member.log, cores_,
        [this, &member](const State& state) { return try_opponent(state, *member.unattended); });
    std::istringstream lines(is_log_new ? bot.compiler_output : "");
    for (std::string line; std::getline(lines, line);) {
        member.log.add_line(line);
    }
}

void ArenaPlayers::expect(const Tournament& tournament) {
    const std::lock_guard guard(mutex_);
    tournaments_.emplace(tournament.about.code,
                         Tournament{.about = tournament.about, .openings = tournament.openings});
}

void ArenaPlayers::enter(const std::string& name, const std::string& tournament) {
    {
        const std::lock_guard guard(mutex_);
        to_join_[name] = tournament;
    }
    if (!is_started_) {
        join_if_asked(name, members_.at(name));
    }
}

bool ArenaPlayers::is_entering() const {
    const std::lock_guard guard(mutex_);
    return !to_join_.empty();
}

void ArenaPlayers::join_if_asked(const std::string& name, Member& member) {
    std::unique_lock guard(mutex_);
    if (const auto asked = to_join_.find(name); asked != to_join_.end()) {
        const request::TournamentJoin join{asked->second};
        guard.unlock();
        granted(member.unattended->session().ask(join));
        guard.lock();
        to_join_.erase(name);
    }
}

void ArenaPlayers::start() {
    if (std::exchange(is_started_, true)) {
        return;
    }
    for (auto& entry : members_) {
        entry.second.thread = std::thread([this, &entry] { play(entry.first, entry.second); });
    }
}

const Tournament* ArenaPlayers::tournament_of(const State& state) const {
    const std::lock_guard guard(mutex_);
    const auto found = tournaments_.find(state.tournament.value_or(""));
    return found == tournaments_.end() ? nullptr : &found->second;
}

// After a fault on a round's first move, the opponent is given the same position, and loses too if it faults.
// Only a tournament that isn't counted lets both lose.
std::optional<Fault> ArenaPlayers::try_opponent(const State& state, UnattendedSession& unattended) {
    const auto opponent = members_.find(state.players[other(state.acting_seat())].name);
    const Tournament* tournament = tournament_of(state);
    if (opponent == members_.end() || tournament == nullptr || tournament->about.options.counted) {
        return std::nullopt;
    }
    const auto moves = granted(unattended.session().ask(request::Show{state.match, true})).moves;
    if (!moves || moves->size() != opening_of_round(tournament->openings, state.round).size()) {
        return std::nullopt;
    }
    const auto decision = opponent->second.player->choose(state, unattended);
    return decision ? std::nullopt : std::optional(decision.error());
}

int ArenaPlayers::rounds_ended(const std::string& match) const {
    const std::lock_guard guard(mutex_);
    const auto found = rounds_ended_.find(match);
    return found == rounds_ended_.end() ? 0 : found->second;
}

int ArenaPlayers::matches_ended() const {
    const std::lock_guard guard(mutex_);
    return matches_ended_;
}

void ArenaPlayers::rethrow_failure() const {
    const std::lock_guard guard(mutex_);
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

void ArenaPlayers::play(const std::string& name, Member& member) try {
    constexpr std::chrono::milliseconds between_looks{40};
    while (true) {
        join_if_asked(name, member);
        const auto event = member.player->next_event_before(SteadyClock::now() + between_looks);
        const auto* state = event ? event->as<State>() : nullptr;
        if (state != nullptr && tournament_of(*state) != nullptr) {
            note(*state);
        } else if (state != nullptr && !state->match_result) {
            leave_other_match(member.unattended->session(), *state);
        }
    }
} catch (const Quit&) {
    return;
} catch (const std::exception& error) {
    const std::lock_guard guard(mutex_);
    failure_ = std::make_exception_ptr(std::runtime_error(name + " can't go on: " + error.what()));
}

void ArenaPlayers::note(const State& state) {
    const std::lock_guard guard(mutex_);
    if (state.match_result) {
        rounds_ended_.erase(state.match);
        ++matches_ended_;
    } else {
        rounds_ended_[state.match] = state.round - (state.result ? 0 : 1);
    }
}

}  // namespace ttt::client
