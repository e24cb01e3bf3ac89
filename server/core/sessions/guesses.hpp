#pragma once

#include <functional>

#include "server/core/deadlines.hpp"
#include "server/core/rate_limiter.hpp"
#include "server/core/sessions/sessions.hpp"

namespace ttt::server {

inline constexpr Rate wrong_guess_rate{30, std::chrono::seconds(2)};
inline constexpr std::chrono::milliseconds guess_delay{500};

struct Guess {
    std::string secret;  // which secret is being guessed
    std::string value;

    static Guess of_code(const std::string& typed) { return {"a code", code_as_typed(typed)}; }
    static Guess of_phrase(const std::string& phrase) { return {"the phrase", name_key(phrase)}; }
    static Guess of_token(const Name& name, const std::string& token) {
        return {"the token of " + name.key, token};
    }
};

// Slows the guessing of secrets: tokens, the invite phrase and codes.
//
// An address that has guessed wrong too often at a secret has each further guess at it held for `guess_delay`
// before it is judged. So guessing is slow, yet nobody can lock out the people who share their address. To
// repeat a mistake slows only that mistake.
class Guesses {
public:
    explicit Guesses(Context& context)
        : context_(context),
          by_secret_(context.clock, wrong_guess_rate, context.policy.limit_by_address),
          by_value_(context.clock, wrong_guess_rate, context.policy.limit_by_address) {}

    // Calls `judge` now or after the delay, unless the connection is forgotten first. An error from `judge`
    // is the reply.
    void judge_when_allowed(const Session& session, const std::vector<Guess>& guesses,
                            std::function<MaybeError()> judge);
    void forget(ConnectionId connection);

    // Counts a wrong guess, and gives the reply to it: `error`, unless there have been too many.
    Error count_wrong(const Session& session, const Guess& guess, Error error);

    Instant next_deadline() const { return delays_.next(); }
    void expire(Instant up_to);

private:
    Duration wait_for(const Session& session, const Guess& guess) const;

    Context& context_;
    RateLimiter by_secret_;
    RateLimiter by_value_;
    std::unordered_map<ConnectionId, std::function<MaybeError()>> held_;
    Deadlines<ConnectionId> delays_;
};

}  // namespace ttt::server
