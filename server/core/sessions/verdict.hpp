#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/connection_id.hpp"
#include "common/name.hpp"

// Who may have a name. A back end looks up the facts, and stores what follows from the verdict.
namespace ttt::server {

struct SignIn {
    ConnectionId connection{};
    Name name;
    std::string token;         // empty for none
    bool may_register = true;  // its address may make another player
    bool is_invited = true;
    bool has_password = false;
    std::optional<std::string> password_hash;  // once a first verdict has asked for it
    bool is_returning = false;                 // don't register the name if it is free
    bool only_reads = false;                   // it is an `admit`, and changes nothing
    std::int64_t now = 0;                      // Unix seconds
};

// What storage knows of the name, and of what came with it.
struct NameFacts {
    enum class Token : std::uint8_t { wrong, right, revoked };

    bool exists = false;
    bool is_banned = false;
    bool is_bound = false;  // to a token or a password
    Token token = Token::wrong;
    bool has_password = false;
    bool is_password_right = false;
    bool looks_like_another = false;  // matters only for a name that doesn't exist
};

enum class Verdict : std::uint8_t {
    known,
    registered,  // a new player is made, and bound to what came
    reclaimed,   // a name with no credentials is bound to what came
    recognised,  // a valid `admit`, which only reads
    needs_hash,  // hash the password, and ask again
    too_soon,    // the host has changed a name, which the core may still be using; ask again
    wrong_token,
    wrong_password,
    revoked_token,
    banned,
    free,  // a returning sign-in, for a name that nobody has
    uninvited,
    lookalike,
    too_many_names,
};

constexpr bool is_admitted(Verdict verdict) {
    return verdict == Verdict::known || verdict == Verdict::registered || verdict == Verdict::reclaimed;
}

Verdict verdict_on(const SignIn& sign_in, const NameFacts& facts);

}  // namespace ttt::server
