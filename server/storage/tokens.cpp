#include "server/storage/tokens.hpp"

#include <algorithm>
#include <sstream>

#include "common/system/crypto.hpp"

namespace ttt::server {

// With the name in it, two players who chose the same token don't have the same hash.
std::string token_hash(const std::string& name_key, const std::string& token) {
    return sha256_hex(name_key + '\n' + token);
}

Credentials::Credentials(const std::string& tokens_text, std::string password_hash)
    : password_hash_(std::move(password_hash)) {
    std::istringstream tokens(tokens_text);
    for (std::string token; tokens >> token;) {
        std::istringstream hashes(token);
        tokens_.emplace_back();
        for (std::string hash; std::getline(hashes, hash, '/');) {
            tokens_.back().push_back(hash);
        }
    }
}

std::string Credentials::tokens_text() const {
    std::string text;
    for (const Token& token : tokens_) {
        for (char gap = ' '; const std::string& hash : token) {
            text.append(text.empty() ? 0 : 1, std::exchange(gap, '/')).append(hash);
        }
    }
    return text;
}

std::vector<std::string> Credentials::token_hashes() const {
    std::vector<std::string> hashes;
    for (const Token& token : tokens_) {
        hashes.insert(hashes.end(), token.begin(), token.end());
    }
    return hashes;
}

bool Credentials::is_it(const Token& stored, const std::string& token,
                        const std::vector<std::string>& name_keys) {
    return !token.empty() && std::ranges::any_of(name_keys, [&](const std::string& key) {
        return std::ranges::any_of(stored, [hash = token_hash(key, token)](const std::string& one) {
            return equal_in_constant_time(one, hash);
        });
    });
}

void Credentials::add_to(NameFacts& facts, const SignIn& sign_in,
                         const std::vector<std::string>& name_keys) const {
    facts.has_password = !password_hash_.empty();
    facts.is_bound = facts.has_password || !tokens_.empty();
    facts.is_password_right =
        facts.has_password && equal_in_constant_time(password_hash_, sign_in.password_hash.value_or(""));
    if (std::ranges::any_of(tokens_,
                            [&](const Token& stored) { return is_it(stored, sign_in.token, name_keys); })) {
        facts.token = NameFacts::Token::right;
    }
}

// A token is hashed under both the present name and the name that came, so that either name refuses it after
// a deletion.
void Credentials::keep(const SignIn& sign_in, const std::vector<std::string>& name_keys) {
    password_hash_ = sign_in.password_hash.value_or(password_hash_);
    const auto add_hashes = [&](Token& stored) {
        for (const std::string& key : {name_keys.front(), sign_in.name.key}) {
            if (std::string hash = token_hash(key, sign_in.token); std::ranges::count(stored, hash) == 0) {
                stored.push_back(std::move(hash));
            }
        }
    };
    const auto known = std::ranges::find_if(
        tokens_, [&](const Token& stored) { return is_it(stored, sign_in.token, name_keys); });
    if (known != tokens_.end()) {
        add_hashes(*known);
    } else if (!sign_in.token.empty()) {
        add_hashes(tokens_.emplace_back());
        tokens_.erase(tokens_.begin(),
                      tokens_.end() - std::min<std::ptrdiff_t>(std::ssize(tokens_), max_tokens_of_a_name));
    }
}

std::vector<std::string> Credentials::apply(const PasswordSet& change) {
    Credentials ended;
    if (!std::exchange(password_hash_, change.hash).empty()) {
        const auto others = std::ranges::stable_partition(
            tokens_, [&](const Token& stored) { return is_it(stored, change.token, {change.player.key}); });
        ended.tokens_.assign(others.begin(), others.end());
        tokens_.erase(others.begin(), others.end());
    }
    return ended.token_hashes();
}

}  // namespace ttt::server
