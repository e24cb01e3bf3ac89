#pragma once

#include <map>
#include <string>

#include "server/core/store.hpp"

namespace ttt {

// The plainest store there could be. It throws on any record that doesn't follow from those before it.
class MemoryStore final : public Store, public StoreReader {
public:
    Recovery recover() override;
    std::vector<SignInResult> commit(const Transaction& transaction) override;
    std::vector<Name> poll_bans() override { return {}; }
    void check_health() override {}

    std::optional<StoredMatch> find_match(const std::string& id) override;
    std::optional<Summary> summary(const std::string& id) override;
    std::optional<Stats> stats(const request::Stats& request) override;
    std::optional<History> history(const request::History& request) override;
    std::optional<Profile> profile(const std::string& name, std::int64_t now) override;

    // Keeps no ratings: the tests of the real store cover those.
    Leaderboard leaderboard(const request::Leaderboard& /*request*/, std::int64_t /*now*/) override {
        return {};
    }

    const std::map<MatchKey, StoredMatch>& matches() const { return matches_; }

private:
    struct Account {
        Name name;
        std::string token;
        Player totals;
        std::int64_t streak = 0;
        std::int64_t best_streak = 0;
    };

    void apply(const MatchBegan& began);
    void apply(const RoundChanged& changed);
    void apply(const MatchEnded& ended);
    SignInResult check(const SignIn& sign_in);
    Tally tally(const Name& player, const Name& opponent) const;
    Account& account_of(const Name& name);
    const StoredMatch* live_match_of(const Name& name) const;

    std::map<MatchKey, StoredMatch> matches_;
    std::map<std::string, Account> accounts_;
    Stats totals_;
};

}  // namespace ttt
