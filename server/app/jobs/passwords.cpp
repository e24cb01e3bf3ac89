#include <algorithm>
#include <array>
#include <sstream>

#include <sodium.h>

#include "common/system/crypto.hpp"
#include "server/app/jobs/tasks.hpp"

namespace ttt::server {

// The cost is the least that OWASP recommends, so that a class can come back at once.
std::string hash_password(const HashJob& job) {
    constexpr std::size_t most_passes = 10;
    constexpr std::size_t most_kib = 262'144;
    static const bool is_ready = ::sodium_init() >= 0;
    std::string text = job.like.empty()
                           ? "argon2id:2:19456:" + SecureRandom().code(crypto_pwhash_SALTBYTES) + ':'
                           : job.like;
    const std::string setting = text.substr(0, text.rfind(':') + 1);
    std::ranges::replace(text, ':', ' ');
    std::string method;
    std::size_t passes = 0;
    std::size_t kib = 0;
    std::string salt;
    std::istringstream(text) >> method >> passes >> kib >> salt;
    if (method != "argon2id" || passes < 1 || passes > most_passes || kib < 8 || kib > most_kib ||
        salt.size() != crypto_pwhash_SALTBYTES) {
        return job.like + " is damaged";
    }
    std::array<unsigned char, 32> hash{};
    if (!is_ready || ::crypto_pwhash(hash.data(), hash.size(), job.password.data(), job.password.size(),
                                     reinterpret_cast<const unsigned char*>(salt.data()), passes, kib * 1024,
                                     crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw std::runtime_error("there is no memory to hash a password");
    }
    std::array<char, (2 * hash.size()) + 1> digits{};
    return setting + ::sodium_bin2hex(digits.data(), digits.size(), hash.data(), hash.size());
}

}  // namespace ttt::server
