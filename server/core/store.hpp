#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/connection_id.hpp"
#include "protocol/messages.hpp"
#include "protocol/requests.hpp"
#include "server/core/records.hpp"

// What the game needs of storage. The core only speaks these values; the server runs the two interfaces
// on threads of their own. Their functions throw when storage fails.
namespace ttt {

// Checks the token, or binds the name to it if the name is free.
struct SignIn {
    ConnectionId connection{};
    Name name;
    std::string token;
    bool may_register = true;
    bool is_invited = true;
};

struct SignInResult {
    enum class Verdict : std::uint8_t { known, registered, wrong_token, banned, uninvited, unregistered };

    ConnectionId connection{};
    Verdict verdict = Verdict::wrong_token;
    Name name;                               // as first spelled
    std::optional<StoredMatch> local_match;  // an unfinished one against the computer or a guest

    bool is_admitted() const { return verdict == Verdict::known || verdict == Verdict::registered; }
};

// Sign-ins see the effect of all the records, and of each other in order.
struct Transaction {
    std::vector<Record> records;
    std::vector<SignIn> sign_ins;

    bool empty() const { return records.empty() && sign_ins.empty(); }
};

// What a starting server must know. Local matches stay on disk until their player signs in.
struct Recovery {
    std::string server_id;
    MatchKey last_match_key = 0;
    std::vector<StoredMatch> remote_matches;
};

class Store {
public:
    virtual ~Store() = default;
    virtual Recovery recover() = 0;

    // All or nothing, and on disk before it returns.
    virtual std::vector<SignInResult> commit(const Transaction& transaction) = 0;

    // Everyone who is banned; or nobody, if that can't have changed since the last call.
    virtual std::vector<Name> poll_bans() = 0;

    // Throws unless a commit could reach the disk now.
    virtual void check_health() = 0;
};

// Reads what has been committed. Nothing comes back for a match or a player that isn't known.
class StoreReader {
public:
    virtual ~StoreReader() = default;
    virtual std::optional<StoredMatch> find_match(const std::string& id) = 0;
    virtual std::optional<Summary> summary(const std::string& id) = 0;
    virtual std::optional<Stats> stats(const request::Stats& request) = 0;
    virtual std::optional<History> history(const request::History& request) = 0;

    // Deviations are as they stand at `now`, in Unix seconds.
    virtual std::optional<Profile> profile(const std::string& name, std::int64_t now) = 0;
    virtual Leaderboard leaderboard(const request::Leaderboard& request, std::int64_t now) = 0;
};

}  // namespace ttt
