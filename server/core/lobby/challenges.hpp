#pragma once

#include <map>

#include "server/core/rate_limiter.hpp"
#include "server/core/sessions/sessions.hpp"

namespace ttt::server {

// Only challenges that weren't accepted count against the rate.
inline constexpr Rate challenge_rate{5, std::chrono::seconds(10)};

// The offers that are for one player alone, by their codes. Each side is told when the other ends one.
class Challenges {
public:
    Challenges(Context& context, const Sessions& sessions)
        : context_(context), sessions_(sessions), made_(context.clock, challenge_rate) {}

    // The player named `to`, if they may be challenged now. That counts against the challenger's rate limit.
    Expected<Name> find_opponent(const Name& from, const std::string& to, const Settings& settings);

    void add(const OfferEntry& offer, const Name& from, const Name& to);

    // Both are false for an offer that is no challenge.
    bool is_for(const std::string& code, const Name& player) const;
    bool is_for_another(const std::string& code, const Name& player) const;
    std::vector<std::string> codes_for(const Name& player) const;

    // `accepted`, `declined` and `withdrawn` do nothing for an offer that is no challenge.
    void accepted(const std::string& code);
    void declined(const std::string& code);
    void withdrawn(const std::string& code);

    bool empty() const { return by_code_.empty() && by_opponent_.empty(); }

private:
    struct Sides {
        Name from;
        Name to;
    };

    std::optional<Sides> take(const std::string& code);
    void tell(const Name& player, Message message);

    Context& context_;
    const Sessions& sessions_;
    RateLimiter made_;
    std::unordered_map<std::string, Sides> by_code_;
    std::set<std::pair<std::string, std::string>> by_opponent_;  // the opponent's key, and the code
};

}  // namespace ttt::server
