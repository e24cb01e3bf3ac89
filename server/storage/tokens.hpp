#pragma once

#include <string>
#include <vector>

#include "server/core/records.hpp"
#include "server/core/sessions/verdict.hpp"

namespace ttt::server {

inline constexpr std::size_t max_tokens_of_a_name = 10;

// All that is stored of a token.
std::string token_hash(const std::string& name_key, const std::string& token);

// What proves one name. `name_keys` are its present key and then its former ones, since a token's hash has
// the name in it.
class Credentials {
public:
    Credentials() = default;

    // Takes the strings that `tokens_text` and `password_hash` gave.
    Credentials(const std::string& tokens_text, std::string password_hash);

    // The tokens' hashes, oldest first, with spaces between. A token that has outlived a name has a hash for
    // each name, joined by slashes.
    std::string tokens_text() const;
    const std::string& password_hash() const { return password_hash_; }
    std::vector<std::string> token_hashes() const;

    void add_to(NameFacts& facts, const SignIn& sign_in, const std::vector<std::string>& name_keys) const;

    // Adds the token and the password hash of a sign-in that was admitted.
    void keep(const SignIn& sign_in, const std::vector<std::string>& name_keys);

    // Sets the password, and gives the hashes of the tokens that the change ends.
    std::vector<std::string> apply(const PasswordSet& change);

    bool operator==(const Credentials&) const = default;

private:
    using Token = std::vector<std::string>;  // its hashes

    static bool is_it(const Token& stored, const std::string& token,
                      const std::vector<std::string>& name_keys);

    std::vector<Token> tokens_;
    std::string password_hash_;  // empty for none
};

}  // namespace ttt::server
