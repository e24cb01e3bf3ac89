#include <algorithm>

#include <fmt/format.h>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/shared/identity/presenting.hpp"
#include "client/shared/identity/trust.hpp"
#include "common/system/crypto.hpp"
#include "common/token.hpp"

namespace ttt::client {
namespace {

constexpr int max_names_of_a_visitor = 10;

// Asks for the invite phrase for as long as the server wants it and the player has a guess.
// `send` says hello once, with the context's invite phrase.
Expected<Welcome> say_hello(DialogContext& context, bool may_ask, auto send) {
    while (true) {
        auto reply = send();
        if (reply || reply.error().code != ErrorCode::invite_required) {
            return reply;
        }
        if (auto last = ask_for_invite(context, reply.error(), may_ask)) {
            return std::move(*last);
        }
    }
}

// A player with a saved identity may go on if the lock can't be made. A visitor takes no lock, since their
// own lost connection would still hold it.
std::optional<Descriptor> lock_name(DialogContext& context, const Name& name) {
    std::optional<Descriptor> lock = Descriptor();
    if (context.console.visit()) {
        return lock;
    }
    const auto saved = context.account.keyring().find(context.account.server(), name);
    const auto take = [&] {
        lock = context.account.keyring().lock(context.account.server(), saved ? saved->name : name);
    };
    saved ? context.account.try_to_save(take) : take();
    return lock;
}

void follow_rename(DialogContext& context) {
    const auto name = parse_name(context.player_name());
    if (!name || *name == context.account.identity.name) {
        return;
    }
    const bool is_another = name->key != context.account.identity.name.key;
    if (is_another) {
        context.view().alert(
            fmt::format("The host has renamed {} to {}.", context.account.identity.name.text, name->text));
    }
    context.account.try_to_save([&] { context.account.keyring().rename(context.account.identity, *name); });
    if (is_another) {
        context.account.name_lock = lock_name(context, *name).value_or(Descriptor());
    }
}

class SignIn {
public:
    SignIn(DialogContext& context, bool may_ask)
        : context_(context),
          session_(context.session()),
          visit_(context.console.visit()),
          may_ask_(may_ask) {}

    void run(std::optional<std::string> typed) {
        while (true) {
            const auto name = parse_name(typed ? *typed : ask_name());
            const MaybeError error = name ? try_name(*name) : name.error();
            if (!error) {
                follow_rename(context_);
                session_.when_renamed([&context = context_] { follow_rename(context); });
                return;
            }
            if (!may_ask_) {
                throw std::runtime_error("cannot sign in: " + error->message);
            }
            context_.view().tell(error->message);
            typed.reset();
        }
    }

private:
    std::string ask_name() {
        std::vector<Name> offers = context_.account.names();
        if (visit_) {
            offers.push_back(name_like(visit_->user_name));
        }
        for (const Name& known : offers) {
            if (std::ranges::find(tried_keys_, known.key) == tried_keys_.end()) {
                const std::string line =
                    ask_text(context_.console, fmt::format("Your name [{}]", known.text));
                return line.empty() ? known.text : line;
            }
        }
        return ask_text(context_.console, "Your name");
    }

    MaybeError try_name(const Name& name) {
        tried_keys_.push_back(name.key);
        auto lock = lock_name(context_, name);
        if (!lock) {
            return Error(fmt::format(
                "{} is already playing in another window on this computer. Choose another name.", name.text));
        }
        const auto saved = context_.account.keyring().find(context_.account.server(), name);
        MaybeError error = saved ? come_back(*saved) : come_anew(name);
        if (!error) {
            context_.account.name_lock = std::move(*lock);
        }
        return error;
    }

    MaybeError come_back(const Identity& saved) {
        Identity identity = saved;
        if (auto error = validate_key(identity, session_.peer())) {
            return error;
        }
        // A visitor isn't asked for approval, since the host chooses the server.
        if (!visit_ && !unapproved(identity).empty() && !approve(identity)) {
            return Error(fmt::format("The token of {} is not approved for {}, so it was not sent.{}",
                                     saved.name.text, fmt::join(unapproved(identity), ","),
                                     may_ask_ ? "" : " Run ttt-client on a terminal once to approve it."));
        }
        identity = context_.account.bind(saved, identity);
        auto error = present_token(identity, false);
        if (!error || error->code != ErrorCode::name_taken) {
            return error;
        }
        if (session_.is_free(identity.name.text)) {
            return start_afresh(identity);
        }
        if (!may_ask_) {
            return Error(error->message + " Come on a terminal to give a password or a recovery code.");
        }
        context_.view().tell(fmt::format(
            "The server no longer takes the token that is saved here. {} If the name is yours, give "
            "its password, or ask the host for a recovery code.",
            error->message));
        return prove(identity.name)
                   ? MaybeError()
                   : Error(identity.name.text +
                           " needs a password or a recovery code here. Choose another name.");
    }

    MaybeError start_afresh(const Identity& deleted) {
        const Name& name = deleted.name;
        const std::string news = fmt::format("The host has deleted the name {} from this server.", name.text);
        if (!may_ask_) {
            return Error(news + " Come on a terminal to start afresh.");
        }
        context_.view().tell(news);
        if (!confirm(context_.console, fmt::format("Start afresh as {}, with no games?", name.text))) {
            return Error("Choose another name.");
        }
        context_.account.keyring().forget(deleted);
        return come_anew(name);
    }

    MaybeError come_anew(const Name& name) {
        if (context_.account.is_keyless()) {
            return session_.is_free(name.text) ? take_with_password(name) : claim(name);
        }
        std::vector<std::string> others;
        for (const Identity& other : visit_
                                         ? context_.account.keyring().identities_on(context_.account.server())
                                         : std::vector<Identity>()) {
            others.push_back(other.name.text);
        }
        if (std::ssize(others) >= max_names_of_a_visitor) {
            return Error(
                fmt::format("Your key has {} names here, which is the most. Choose one of those: {}.",
                            others.size(), fmt::join(others, ", ")));
        }
        auto error = present_token(identity_with(name, SecureRandom().code(token_length)), true);
        if (error && error->code == ErrorCode::name_taken) {
            return claim(name);
        }
        return error;
    }

    MaybeError present_token(const Identity& identity, bool is_new) {
        const auto reply = say_hello(context_, may_ask_, [&] {
            return present(context_.account.keyring(), identity, is_new, [&] {
                return session_.sign_in({identity.name.text, identity.token, context_.account.invite});
            });
        });
        if (!reply) {
            return reply.error();
        }
        context_.account.identity = identity;
        return std::nullopt;
    }

    // The invite phrase is asked for first, or a guest who has just been told it would type it as a password.
    MaybeError take_with_password(const Name& name) {
        context_.view().tell(fmt::format("{} is a new name here.", name.text));
        if (session_.is_shut_out()) {
            const Error why{ErrorCode::invite_required, "New names need this server's invite phrase."};
            if (const auto error = admit_by_phrase(context_, why, may_ask_)) {
                return error;
            }
        }
        context_.view().tell("You will come back to it with a password of your own.");
        const auto password = choose_password(context_, "Choose a password");
        if (!password) {
            return Error("A new name needs a password.");
        }
        const auto reply = say_hello(context_, may_ask_, [&] {
            return session_.sign_in(
                {.name = name.text, .invite = context_.account.invite, .password = password});
        });
        if (!reply) {
            return reply.error();
        }
        context_.account.identity = identity_with(name, "");
        return std::nullopt;
    }

    // Lets the player prove that a taken name is theirs. A keyless visitor has no other way in, so they are
    // always asked.
    MaybeError claim(const Name& name) {
        if (may_ask_ || context_.account.is_keyless()) {
            context_.view().tell(fmt::format(
                "The name {} is taken. If it is yours, give its password{}, or ask the host for a recovery "
                "code.",
                name.text, visit_ ? "" : " or the recovery code from the menu on your other computer"));
            if (prove(name)) {
                return std::nullopt;
            }
        } else if (visit_) {
            return Error(fmt::format(
                "The name {} is taken. If it is yours, leave out --name, and you will be asked for its "
                "password.",
                name.text));
        }
        return Error(fmt::format("The name {} is taken on this server. Choose another name.", name.text));
    }

    // A script gets one try, or its moves would be taken for guesses.
    bool prove(const Name& name) {
        while (true) {
            const std::string secret =
                ask_secret(context_, "Password or recovery code, or Enter for another name");
            if (secret.empty()) {
                return false;
            }
            const MaybeError error = try_secret(name, secret);
            if (!error) {
                return true;
            }
            if (!may_ask_) {
                throw std::runtime_error("cannot sign in: " + error->message);
            }
            context_.view().tell(error->message);
        }
    }

    MaybeError try_secret(const Name& name, const std::string& secret) {
        MaybeError error = Error("That isn't the right password or recovery code.");
        for (const request::Hello& hello : readings_of(name, secret)) {
            const auto reply = session_.sign_in(hello);
            if (reply) {
                context_.account.identity = identity_with(name, hello.token);
                context_.account.identity.was_offered_password = hello.password.has_value();
                context_.account.save_identity();
                if (!hello.password && context_.account.is_keyless()) {
                    offer_password_for_code(context_);
                }
                return std::nullopt;
            }
            if (reply.error().code != ErrorCode::name_taken) {
                error = reply.error();
            }
        }
        return error;
    }

    // A long password can look like a token, and the token is quicker to try. A keyless visitor's password
    // earns no token, since each visit's token would push out that of one of their other computers.
    std::vector<request::Hello> readings_of(const Name& name, const std::string& secret) const {
        std::vector<request::Hello> hellos;
        if (const auto token = parse_recovery_code(secret)) {
            hellos.push_back({.name = name.text, .token = *token, .returning = true});
        }
        if (!validate_password(secret)) {
            hellos.push_back({.name = name.text,
                              .token = context_.account.is_keyless() ? "" : SecureRandom().code(token_length),
                              .password = secret,
                              .returning = true});
        }
        return hellos;
    }

    Identity identity_with(const Name& name, std::string token) const {
        return new_identity(session_.peer(), context_.account.server(), name, std::move(token));
    }

    bool approve(Identity& identity) {
        if (!may_ask_) {
            return false;
        }
        const std::vector<std::string> addresses = unapproved(identity);
        context_.view().tell(
            fmt::format("{} says that it is a server where you have played as {}, at a new address. If it "
                        "isn't, it could steal that name.",
                        fmt::join(addresses, ","), identity.name.text));
        if (!confirm(context_.console, "Trust this address?")) {
            return false;
        }
        identity.addresses.insert(identity.addresses.end(), addresses.begin(), addresses.end());
        return true;
    }

    std::vector<std::string> unapproved(const Identity& identity) const {
        return unapproved_addresses(identity, session_.peer());
    }

    DialogContext& context_;
    ClientSession& session_;
    const std::optional<Visit>& visit_;
    bool may_ask_;
    std::vector<std::string> tried_keys_;
};

}  // namespace

void sign_in(DialogContext& context, const std::optional<std::string>& name, bool may_ask) {
    std::vector<Name> known = context.account.names();
    // The SSH user name tells apart people who share a key.
    if (const auto& visit = context.console.visit()) {
        std::ranges::stable_partition(
            known, [&](const Name& one) { return one.key == name_like(visit->user_name).key; });
    }
    SignIn(context, may_ask).run(name || known.empty() ? name : known.front().text);
    context.account.try_to_save(
        [&] { context.account.keyring().remember(context.account.identity.name, false); });
}

void switch_player(DialogContext& context) {
    context.console.sign_out();
    context.sitting.forget_matches();
    context.account.name_lock = Descriptor();
    try {
        SignIn(context, true).run(std::nullopt);
    } catch (const Cancelled&) {
        SignIn(context, true).run(context.account.identity.name.text);
        return;
    }
    context.account.try_to_save(
        [&] { context.account.keyring().remember(context.account.identity.name, true); });
}

}  // namespace ttt::client
