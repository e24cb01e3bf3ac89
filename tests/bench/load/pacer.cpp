#include "tests/bench/load/pacer.hpp"

#include <stdexcept>

namespace ttt::load {

using namespace std::chrono_literals;

Pacer::Pacer(Crowd& crowd) : crowd_(crowd), matches_(crowd.bots().size() / 2) {
    crowd_.on_state = [this](Bot& bot) {
        const std::size_t index = crowd_.index_of(bot) / 2;
        if (Match& match = matches_[index]; bot.script.has_opponent_just_moved()) {
            waits_.push_back(SteadyClock::now() - match.due.front());
            match.due.pop_front();
            match.is_move_sent = false;
        }
        move_if_due(index);
    };
}

void Pacer::step() {
    const auto next_due = [&] { return began_ + (scheduled_ * Duration(1s) / std::ssize(matches_)); };
    for (const Instant now = SteadyClock::now(); next_due() <= now; ++scheduled_) {
        const std::size_t index = scheduled_ % matches_.size();
        matches_[index].due.push_back(next_due());
        own_delays_.push_back(now - next_due());
        move_if_due(index);
    }
    crowd_.poll(1ms);
}

void Pacer::require_none_older_than(Duration limit) const {
    for (const Match& match : matches_) {
        if (!match.due.empty() && match.due.front() + limit < SteadyClock::now()) {
            throw std::runtime_error("a match has stalled");
        }
    }
}

void Pacer::move_if_due(std::size_t match) {
    for (const std::size_t seat : {0, 1}) {
        const Bot& bot = crowd_.bots()[(2 * match) + seat];
        if (bot.script.is_own_turn() && bot.script.ply() >= bot.opponent->script.ply() &&
            !matches_[match].due.empty() && !std::exchange(matches_[match].is_move_sent, true)) {
            Crowd::send(bot, bot.script.move_request());
        }
    }
}

}  // namespace ttt::load
