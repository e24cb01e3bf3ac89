#include "server/core/sessions/guesses.hpp"

#include <algorithm>

namespace ttt::server {

namespace {

std::string secret_key(const Session& session, const Guess& guess) {
    return session.address + '\n' + guess.secret;
}

std::string value_key(const Session& session, const Guess& guess) {
    return secret_key(session, guess) + '\n' + std::to_string(std::hash<std::string>()(guess.value));
}

}  // namespace

Duration Guesses::wait_for(const Session& session, const Guess& guess) const {
    return std::max(by_secret_.wait(secret_key(session, guess)), by_value_.wait(value_key(session, guess)));
}

void Guesses::judge_when_allowed(const Session& session, const std::vector<Guess>& guesses,
                                 std::function<MaybeError()> judge) {
    if (std::ranges::any_of(
            guesses, [&](const Guess& guess) { return wait_for(session, guess) > Duration::zero(); })) {
        held_.emplace(session.connection, std::move(judge));
        delays_.set(session.connection, context_.clock.now() + guess_delay);
    } else {
        context_.reply_if_failed(session.connection, judge());
    }
}

void Guesses::forget(ConnectionId connection) {
    held_.erase(connection);
    delays_.clear(connection);
}

Error Guesses::count_wrong(const Session& session, const Guess& guess, Error error) {
    const bool is_repeated = by_value_.debt(value_key(session, guess)) > Duration::zero();
    if (by_value_.try_spend(value_key(session, guess)) &&
        (is_repeated || by_secret_.try_spend(secret_key(session, guess)))) {
        return error;
    }
    return {ErrorCode::rate_limited, "Too many wrong guesses have come from your address.",
            std::max(whole_ms(wait_for(session, guess)), 1)};
}

void Guesses::expire(Instant up_to) {
    while (const auto connection = delays_.take_due(up_to)) {
        context_.reply_if_failed(*connection, held_.extract(*connection).mapped()());
    }
}

}  // namespace ttt::server
