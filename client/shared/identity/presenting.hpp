#pragma once

#include <algorithm>
#include <array>

#include "client/shared/identity/keyring.hpp"
#include "common/error.hpp"

namespace ttt::client {

// Returns the reply to `say_hello`. A new token is saved before it is sent, and kept unless the error shows
// that it bound nothing: a name bound to a lost token would be lost too.
auto present(const Keyring& keyring, const Identity& identity, bool is_new, auto say_hello) {
    constexpr std::array binding_nothing{ErrorCode::name_taken, ErrorCode::bad_name, ErrorCode::banned,
                                         ErrorCode::invite_required, ErrorCode::rate_limited};
    if (is_new) {
        keyring.save(identity);
    }
    auto reply = say_hello();
    if (is_new && !reply && std::ranges::count(binding_nothing, reply.error().code) > 0) {
        keyring.forget(identity);
    }
    return reply;
}

}  // namespace ttt::client
