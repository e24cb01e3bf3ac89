#include "server/core/sessions/sign_ins.hpp"

#include <algorithm>

namespace ttt::server {
namespace {

Error wrong_phrase() {
    return {ErrorCode::invite_required, "That isn't the invite phrase."};
}

}  // namespace

SignIns::SignIns(Context& context, Sessions& sessions, Guesses& guesses)
    : context_(context),
      sessions_(sessions),
      guesses_(guesses),
      new_names_(context.clock, new_name_rate, context.policy.limit_by_address),
      reserve_names_(context.clock, reserve_name_rate) {
    context.router.on(this, &SignIns::admit);
    context.router.on(this, &SignIns::set_password);
}

MaybeError SignIns::hello(const Session& session, const request::Hello& hello) {
    if (session.player) {
        return Error{ErrorCode::busy, "You are already signed in."};
    }
    const auto name = parse_name(hello.name);
    if (!name) {
        return Error{ErrorCode::bad_name, name.error().message};
    }
    const SignIn sign_in{.connection = session.connection,
                         .name = *name,
                         .token = hello.token,
                         .may_register = try_new_name(session),
                         .is_invited = context_.policy.is_invited(hello.invite),
                         .has_password = hello.password.has_value(),
                         .is_returning = hello.returning,
                         .now = context_.clock.unix_seconds()};
    submit(session, {sign_in, hello.invite, hello.password.value_or(""),
                     sign_in.may_register ? &new_names_ : nullptr});
    return std::nullopt;
}

MaybeError SignIns::admit(const Session& session, const request::Admit& admit) {
    const auto say_ok = [this, connection = session.connection] {
        context_.outbox.reply(connection, Ok{});
        return MaybeError();
    };
    const auto name = parse_name(admit.name.value_or(""));
    if (session.player) {
        return say_ok();
    }
    if (admit.invite) {
        try_phrase(session, *admit.invite, say_ok);
    } else if (name) {
        submit(session, {{.connection = session.connection,
                          .name = *name,
                          .token = admit.token.value_or(""),
                          .only_reads = true}});
    } else {
        return Error{ErrorCode::bad_name, name.error().message};
    }
    return std::nullopt;
}

void SignIns::try_phrase(const Session& session, const std::string& phrase,
                         const std::function<MaybeError()>& go_on) {
    guesses_.judge_when_allowed(
        session, {Guess::of_phrase(phrase)}, [this, &session, phrase, go_on]() -> MaybeError {
            if (!context_.policy.is_invited(phrase)) {
                return guesses_.count_wrong(session, Guess::of_phrase(phrase), wrong_phrase());
            }
            sessions_.admit_by_phrase(session.connection);
            return go_on();
        });
}

MaybeError SignIns::set_password(Caller caller, const request::Password& change) {
    if (!password_changes_.try_spend(caller.name.key)) {
        return Error{ErrorCode::rate_limited, "You have changed your password too often.",
                     whole_ms(password_changes_.wait(caller.name.key))};
    }
    context_.outbox.hash(
        {caller.connection, composed_form(change.password), "", sessions_.at(caller.connection).address});
    return std::nullopt;
}

void SignIns::submit(const Session& session, Pending pending) {
    const SignIn sign_in = pending.sign_in;
    std::vector<Guess> guesses;
    if (!sign_in.has_password) {
        guesses.push_back(Guess::of_token(sign_in.name, sign_in.token));
    }
    if (pending.invite) {
        guesses.push_back(Guess::of_phrase(*pending.invite));
    }
    pending_.emplace(session.connection, std::move(pending));
    pending_by_player_key_.emplace(sign_in.name.key, session.connection);
    guesses_.judge_when_allowed(session, guesses, [this, sign_in] {
        context_.outbox.sign_in(sign_in);
        return MaybeError();
    });
}

std::optional<std::string> SignIns::accept(const SignInResult& result) {
    const auto found = pending_.find(result.connection);
    if (found == pending_.end()) {
        return std::nullopt;
    }
    Pending& pending = found->second;
    const Session& session = sessions_.at(result.connection);
    if (result.verdict == Verdict::known &&
        result.name.key != pending.sign_in.name.key) {  // the client gave a former name
        Pending renamed = remove(result.connection);
        renamed.sign_in.name = result.name;
        submit(session, std::move(renamed));
    } else if (std::exchange(pending.is_outdated, false) && result.verdict == Verdict::known) {
        context_.outbox.sign_in(pending.sign_in);
    } else if (result.verdict == Verdict::too_soon) {
        retries_.set(result.connection, context_.clock.now() + std::chrono::milliseconds(100));
    } else if (result.verdict == Verdict::needs_hash) {
        hash_password(session, result);
    } else if (result.verdict == Verdict::too_many_names) {
        delay_new_name(session);
    } else {
        const Pending settled = remove(result.connection);
        if (settled.paid_from != nullptr && result.verdict != Verdict::registered) {
            settled.paid_from->refund(session.address);
        }
        if (is_admitted(result.verdict)) {
            if (!result.password_hash.empty()) {
                passwords_.signed_in(session, result.name, settled.sign_in.has_password);
            }
            return settled.sign_in.token;
        }
        if (result.verdict == Verdict::recognised) {
            sessions_.admit_as(result, settled.sign_in.token);
        }
        context_.outbox.reply(result.connection, result.verdict == Verdict::recognised
                                                     ? Message(Ok{})
                                                     : error_for(session, settled, result.verdict));
    }
    return std::nullopt;
}

void SignIns::hash_password(const Session& session, const SignInResult& result) {
    const HashJob job{session.connection, composed_form(pending_.at(session.connection).password),
                      result.password_hash, session.address};
    if (job.like.empty()) {  // a new password is no guess
        context_.outbox.hash(job);
        return;
    }
    passwords_.await_turn(session, result.name, [this, job](bool may_try) {
        may_try ? context_.outbox.hash(job)
                : refuse(job.connection,
                         {ErrorCode::rate_limited, "Too many wrong passwords are being tried for that name.",
                          whole_ms(wrong_password_rate.interval)});
    });
}

void SignIns::hashed(const Session& session, const std::string& hash) {
    if (session.player) {
        context_.outbox.record(PasswordSet{*session.player, hash, session.token, session.token_resets});
        context_.outbox.reply(session.connection, Ok{});
        passwords_.signed_in(session, *session.player, false);
        sessions_.password_set(session.connection);
    } else if (const auto found = pending_.find(session.connection); found != pending_.end()) {
        found->second.sign_in.password_hash = hash;
        context_.outbox.sign_in(found->second.sign_in);
    }
}

void SignIns::delay_new_name(const Session& session) {
    delayed_names_.set(session.connection, context_.clock.now() + new_name_delay);
    if (warnings_.try_spend(session.address)) {
        context_.outbox.warn("too many new names have come from " + session.address + ", such as " +
                             pending_.at(session.connection).sign_in.name.text +
                             ", so each now waits. Does a bot there take a new one each time?");
    }
}

void SignIns::expire(Instant up_to) {
    passwords_.expire(up_to);
    while (const auto connection = retries_.take_due(up_to)) {
        context_.outbox.sign_in(pending_.at(*connection).sign_in);
    }
    while (const auto connection = delayed_names_.take_due(up_to)) {
        const Session& session = sessions_.at(*connection);
        if (reserve_names_.try_spend(session.address)) {
            Pending& pending = pending_.at(*connection);
            pending.paid_from = &reserve_names_;
            pending.sign_in.may_register = true;
            context_.outbox.sign_in(pending.sign_in);
        } else {
            refuse(*connection, too_many_names(session));
        }
    }
}

Error SignIns::too_many_names(const Session& session) const {
    return {ErrorCode::rate_limited, "Too many new names have come from your address.",
            std::max(whole_ms(new_names_.wait(session.address)), 1)};
}

void SignIns::session_ended(const Session& session) {
    if (pending_.contains(session.connection)) {
        remove(session.connection);
    }
    if (session.player) {
        const auto [first, last] = pending_by_player_key_.equal_range(session.player->key);
        std::for_each(first, last, [&](const auto& entry) { pending_.at(entry.second).is_outdated = true; });
    }
}

void SignIns::refuse(ConnectionId connection, Error error) {
    if (RateLimiter* paid_from = remove(connection).paid_from) {
        paid_from->refund(sessions_.at(connection).address);
    }
    context_.outbox.reply(connection, std::move(error));
}

Error SignIns::error_for(const Session& session, const Pending& pending, Verdict verdict) {
    const Guess token = Guess::of_token(pending.sign_in.name, pending.sign_in.token);
    switch (verdict) {
        case Verdict::banned:
            return name_is_banned();
        case Verdict::free:
            return {ErrorCode::not_found, "Nobody has that name."};
        case Verdict::uninvited:
            return pending.invite
                       ? guesses_.count_wrong(session, Guess::of_phrase(*pending.invite), wrong_phrase())
                       : Error{ErrorCode::invite_required, "New names need this server's invite phrase."};
        case Verdict::lookalike:
            return {ErrorCode::bad_name, "That name looks too much like one that is taken."};
        case Verdict::wrong_password:
            return {ErrorCode::name_taken, "That name is taken, and that isn't its password."};
        case Verdict::revoked_token:
            return guesses_.count_wrong(session, token,
                                        {ErrorCode::name_taken,
                                         "That token no longer works: the host has reset or deleted the "
                                         "name, or its password has changed."});
        default:
            return guesses_.count_wrong(session, token, {ErrorCode::name_taken, "That name is taken."});
    }
}

SignIns::Pending SignIns::remove(ConnectionId connection) {
    Pending pending = std::move(pending_.extract(connection).mapped());
    const auto [first, last] = pending_by_player_key_.equal_range(pending.sign_in.name.key);
    pending_by_player_key_.erase(
        std::find_if(first, last, [&](const auto& entry) { return entry.second == connection; }));
    passwords_.forget(connection);
    retries_.clear(connection);
    delayed_names_.clear(connection);
    return pending;
}

}  // namespace ttt::server
