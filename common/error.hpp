#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "common/enum_names.hpp"

namespace ttt {

enum class ErrorCode : std::uint8_t {
    server_full,
    tls_required,
    too_large,
    rate_limited,
    bad_request,
    not_signed_in,
    busy,
    bad_name,
    name_taken,
    banned,
    invite_required,
    not_found,
    no_match,
    not_allowed,
    stale,
    not_your_turn,
    out_of_range,
    occupied,
    wrong_board,
    unreadable,
    replaced,
    token_reset,
    renamed,
    timeout,
    shutting_down,
    unknown,
};

constexpr auto spellings(ErrorCode /*tag*/) {
    return spelled("server_full", "tls_required", "too_large", "rate_limited", "bad_request", "not_signed_in",
                   "busy", "bad_name", "name_taken", "banned", "invite_required", "not_found", "no_match",
                   "not_allowed", "stale", "not_your_turn", "out_of_range", "occupied", "wrong_board",
                   "unreadable", "replaced", "token_reset", "renamed", "timeout", "shutting_down");
}

// Why an input or a request was turned down. The message is a sentence for the person who gave it.
struct Error {
    static constexpr std::string_view type = "error";

    ErrorCode code = ErrorCode::unknown;
    std::string message;
    std::optional<int> retry_ms;

    Error() = default;
    explicit Error(std::string sentence) : Error(ErrorCode::bad_request, std::move(sentence)) {}
    Error(ErrorCode kind, std::string sentence, std::optional<int> wait_ms = std::nullopt)
        : code(kind), message(std::move(sentence)), retry_ms(wait_ms) {}
};

using MaybeError = std::optional<Error>;

// A value, or the reason why there is none: the part of C++23's std::expected that we need. Asking for the
// part that is absent throws.
template <class Value, class Reason = Error>
class [[nodiscard]] Expected {
public:
    Expected(Value value) : value_(std::move(value)) {}
    Expected(Reason reason) : reason_(std::move(reason)) {}

    explicit operator bool() const { return value_.has_value(); }
    const Value& operator*() const { return value_ ? *value_ : throw std::bad_optional_access(); }
    const Value* operator->() const { return &**this; }
    const Reason& error() const { return reason_ ? *reason_ : throw std::bad_optional_access(); }

private:
    std::optional<Value> value_;
    std::optional<Reason> reason_;
};

}  // namespace ttt
