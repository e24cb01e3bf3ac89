#include "client/bots/bot_player.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "protocol/wire.hpp"

namespace ttt::client {
namespace {

using std::chrono::milliseconds;

// The time allowed for a move to reach the server.
constexpr int margin_ms = 200;

TimeLimit time_limit(const State& state, int move_ms) {
    if (!state.ms_left) {
        return {milliseconds(move_ms)};
    }
    const int on_server = std::max(*state.ms_left - margin_ms, *state.ms_left / 2);
    return {.for_move = milliseconds(std::min(move_ms, on_server)),
            .on_server = SteadyClock::now() + milliseconds(on_server)};
}

}  // namespace

BotPlayer::BotPlayer(UnattendedSession& unattended, const Bot& bot, const BotOptions& options, BotLog& log,
                     FairSemaphore& cores, TryOpponent try_opponent)
    : unattended_(unattended),
      session_(unattended.session()),
      options_(options),
      cores_(cores),
      try_opponent_(std::move(try_opponent)),
      log_(log),
      runner_(bot, options.memory_mib, log, BetweenQuestions::frozen) {}

// States are whole snapshots, so only the latest is acted on.
std::optional<Message> BotPlayer::next_event_before(Instant deadline) {
    while (true) {
        if (auto event = session_.take_event()) {
            if (const auto* state = event->as<State>()) {
                latest_ = *state;
            } else if (event->is<Welcome>()) {
                latest_.reset();
            }
            return event;
        }
        const auto state = std::exchange(latest_, std::nullopt);
        if (!state && SteadyClock::now() >= deadline) {
            return std::nullopt;
        }
        state ? act_on(*state) : session_.listen(deadline);
    }
}

void BotPlayer::act_on(const State& state) {
    if (state.turn && state.actor().name == session_.welcome().name) {
        take_turn(state);
    } else if (state.result) {
        if (const std::lock_guard guard(mutex_); faulted_round_ != std::pair(state.match, state.round)) {
            timeouts_running_ = moved_in_ == std::pair(state.match, state.round) ? 0 : timeouts_running_;
            runner_.round_ended();
        }
        if (!state.match_result) {
            send(request::Next{state.match, state.round});
        }
    }
}

void BotPlayer::take_turn(const State& state) {
    const Instant not_before = SteadyClock::now() + milliseconds(options_.pace_ms);
    const auto decision = choose(state, unattended_);
    while (SteadyClock::now() < not_before) {
        session_.listen(not_before);
    }
    if (!decision) {
        give_up_round(state, decision.error());
    } else if (const auto side = decision->side) {
        send(request::Choose{*side, state.match, state.ply});
    } else {
        send(request::Move{decision->cell, state.match, state.ply});
    }
}

Expected<Decision, Fault> BotPlayer::choose(const State& state, UnattendedSession& caller) {
    const std::lock_guard core(cores_);
    const std::lock_guard guard(mutex_);
    caller.check_in();

    log_.set_heading(&caller == &unattended_
                         ? fmt::format("match {}, round {}, against {}", state.match, state.round,
                                       state.players[other(state.acting_seat())].name)
                         : fmt::format("match {}, round {}, given the position in which {} faulted",
                                       state.match, state.round, state.actor().name));
    TimeLimit limit = time_limit(state, options_.move_ms);
    limit.check_in = [&caller] { caller.check_in(); };
    const auto error = fault_if_hopeless(state);
    auto decision = error ? *error : runner_.move(state, limit);
    if (decision) {
        moved_in_ = {state.match, state.round};
    } else {
        runner_.stop();
        log_.add_fault(decision.error().message);
        faulted_round_ = {state.match, state.round};
    }
    if (!decision && !error) {
        timeouts_running_ = decision.error().is_timeout ? timeouts_running_ + 1 : 0;
        if (decision.error().is_timeout && !runner_.has_printed_a_move()) {
            hung_boards_.insert(state.board);
        }
    }
    return decision;
}

// A bot that keeps timing out is skipped, since it would hold up the whole arena. It may be slow only on one
// board or against one opponent, so unless it has never moved, it still plays each match's first two rounds.
std::optional<Fault> BotPlayer::fault_if_hopeless(const State& state) const {
    constexpr int without_a_move = 3;
    constexpr int in_a_row = 4;
    const bool is_hopeless =
        !runner_.has_printed_a_move() && timeouts_running_ >= without_a_move && hung_boards_.size() > 1;
    return is_hopeless || (timeouts_running_ >= in_a_row && state.round > 2)
               ? std::optional(
                     Fault{"ran out of time in its last rounds, and wasn't tried in this one", true})
               : std::nullopt;
}

void BotPlayer::give_up_round(const State& state, const Fault& fault) {
    constexpr int longest_of_two = 80;
    const auto others = try_opponent_ ? try_opponent_(state) : std::nullopt;
    const std::string note = others ? fmt::format("{}{}{}", shortened(fault.message, longest_of_two),
                                                  then_the_other, shortened(others->message, longest_of_two))
                                    : shortened(fault.message, max_chat_code_points);
    send(request::Resign{state.match, state.round, printable(note), others.has_value()});
}

// An error is ignored if it only means that the match has moved on.
void BotPlayer::send(const Request& request) {
    const auto error = session_.act(request);
    if (error && error->code != ErrorCode::stale && error->code != ErrorCode::no_match &&
        error->code != ErrorCode::not_your_turn) {
        throw std::runtime_error(error->message);
    }
}

}  // namespace ttt::client
