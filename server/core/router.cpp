#include "server/core/router.hpp"

#include <stdexcept>

namespace ttt::server {

MaybeError Session::validate_seating(Variant variant) const {
    if (can_be_seated_in(variant)) {
        return std::nullopt;
    }
    return Error{ErrorCode::not_allowed, "That is a match of the variant " + std::string(name_of(variant)) +
                                             ". To play one, send use with variants first."};
}

Caller caller_of(const Session& session) {
    return {session.connection,
            session.player ? *session.player : throw std::logic_error("a caller has no name")};
}

// A request about a match is checked again once it is known whose match that is.
MaybeError Router::route(const Policy& policy, const Session& session, const Request& request) const {
    const Access access = request.access();
    const bool is_open =
        access == Access::anyone || (access == Access::code_holder && !session.codes.empty());
    if (!is_open && !session.is_admitted(policy)) {
        return not_admitted();
    }
    if (access == Access::player && !session.player) {
        return Error{ErrorCode::not_signed_in, "Sign in with hello first."};
    }
    return handlers_.at(request.type())(session, request);
}

void Router::add(std::string_view type, Handler handler) {
    assert(!handles(type));
    handlers_.emplace(type, std::move(handler));
}

}  // namespace ttt::server
