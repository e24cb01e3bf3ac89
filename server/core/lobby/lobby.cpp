#include "server/core/lobby/lobby.hpp"

#include "server/core/paging.hpp"

namespace ttt::server {

namespace {

Error no_such_offer() {
    return {ErrorCode::not_found, "Nobody is waiting with that code."};
}

}  // namespace

Lobby::Lobby(Context& context, const Sessions& sessions, SignIns& sign_ins, Guesses& guesses,
             const LiveMatches& matches, Seating& seating, PausedMatches& paused, IsTournament is_tournament)
    : context_(context),
      sessions_(sessions),
      sign_ins_(sign_ins),
      guesses_(guesses),
      matches_(matches),
      seating_(seating),
      paused_(paused),
      is_tournament_(std::move(is_tournament)),
      rematches_(context, sessions, matches, seating,
                 [this](const Name& player) { return validate_new_match(player); }),
      challenges_(context, sessions) {
    context.router.on(this, &Lobby::play);
    context.router.on(this, &Lobby::join);
    context.router.on(this, &Lobby::show_offer);
    context.router.on(this, &Lobby::decline);
    context.router.on(this, &Lobby::cancel);
    context.router.on(this, &Lobby::unpause);
    context.router.on(this, &Lobby::list_offers);
    context.router.on(this, &Lobby::list_players);
}

// A new guest counts against the address's limit on new names, so storage is first asked whether the guest
// exists.
MaybeError Lobby::play(const Session& session, const request::Play& play) {
    const Caller caller = caller_of(session);
    if (MaybeError error = session.validate_seating(play.settings.variant.value_or(default_variant))) {
        return error;
    }
    const auto guest = play.opponent == Opponent::guest ? parse_name(play.name.value_or("")) : Error();
    if (!guest || validate_new_match(caller.name)) {
        return begin_or_offer(caller, play);
    }
    return context_.query(
        session,
        [name = guest_name(*guest, caller.name)](Backend& backend) { return backend.has_player(name); },
        [this, play](const Session& host, bool is_known) {
            return is_known || sign_ins_.try_new_name(host) ? begin_or_offer(caller_of(host), play)
                                                            : sign_ins_.too_many_names(host);
        });
}

MaybeError Lobby::join(const Session& session, const request::Join& join) {
    return try_code(session, join.code, [this, &session, code = join.code]() -> MaybeError {
        const Caller caller = caller_of(session);
        const Offer* offer = find_for(caller.name, code);
        const MaybeError error =
            offer != nullptr ? session.validate_seating(offer->settings.variant) : std::nullopt;
        if (MaybeError first = error ? error : validate_new_match(caller.name)) {
            return first;
        }
        if (offer == nullptr) {
            return no_such_offer();
        }
        challenges_.accepted(code_as_typed(code));
        return accept(caller, *offer);
    });
}

MaybeError Lobby::show_offer(const Session& session, const request::Offer& asked) {
    return try_code(session, asked.code, [this, caller = caller_of(session), code = asked.code] {
        const Offer* offer = find_for(caller.name, code);
        return offer != nullptr
                   ? context_.reply(caller.connection, ttt::Offer{offer->entry(code_as_typed(code))})
                   : no_such_offer();
    });
}

MaybeError Lobby::decline(Caller caller, const request::Decline& decline) {
    const std::string code = code_as_typed(decline.code);
    if (!challenges_.is_for(code, caller.name)) {
        return Error{ErrorCode::not_found, "Nobody is challenging you with that code."};
    }
    context_.reply(caller.connection, Ok{});
    turn_down(code);
    return std::nullopt;
}

MaybeError Lobby::cancel(Caller caller, const request::Cancel& cancel) {
    context_.reply(caller.connection, Ok{});
    if (!cancel.code || code_of(caller.name) == code_as_typed(*cancel.code)) {
        withdraw(caller.name);
    }
    return std::nullopt;
}

MaybeError Lobby::unpause(const Session& session, const request::Unpause& unpause) {
    const Caller caller = caller_of(session);
    MaybeError error = validate_new_match(caller.name);
    if (const MatchSetup* paused = paused_.find(caller.name, unpause.match); paused != nullptr && !error) {
        error = session.validate_seating(paused->settings.variant);
    }
    return error ? error : paused_.unpause(caller, unpause.match);
}

MaybeError Lobby::list_offers(const Session& session, const request::Lobby& lobby) {
    LobbyListing listing{.matches = matches_.listed(lobby.page)};
    for_each_in_page(listed_codes_, lobby.page, [&](const auto& listed) {
        listing.offers.push_back(offers_.at(listed.second).entry(listed.second));
    });
    return context_.reply(session.connection, std::move(listing));
}

MaybeError Lobby::list_players(Caller caller, const request::Online& online) {
    Online listing{std::ssize(sessions_.by_player_key())};
    for_each_in_page(sessions_.by_player_key(), online.page, [&](const auto& entry) {
        const Name& player = caller_of(sessions_.at(entry.second)).name;
        listing.players.push_back({player.text, matches_.of(player) != nullptr});
    });
    return context_.reply(caller.connection, std::move(listing));
}

// Clients take an offer's code and a tournament's at one prompt, so a tournament's code is no wrong guess.
MaybeError Lobby::try_code(const Session& session, const std::string& code, std::function<MaybeError()> use) {
    guesses_.judge_when_allowed(
        session, {Guess::of_code(code)}, [this, &session, code, use = std::move(use)] {
            MaybeError error = use();
            if (error && error->code == ErrorCode::not_found) {
                error = is_tournament_(code_as_typed(code))
                            ? Error{ErrorCode::not_found, "That code is a tournament's, for tournament_join."}
                            : guesses_.count_wrong(session, Guess::of_code(code), *error);
            }
            return error;
        });
    return std::nullopt;
}

std::optional<std::string> Lobby::code_of(const Name& player) const {
    const auto found = codes_by_owner_key_.find(player.key);
    return found == codes_by_owner_key_.end() ? std::nullopt : std::optional(found->second);
}

const Settings* Lobby::settings_of(const std::string& code) const {
    const Offer* offer = find(code);
    return offer != nullptr ? &offer->settings : nullptr;
}

MaybeError Lobby::begin_or_offer(Caller caller, const request::Play& play) {
    const auto settings = settings_for(play.opponent, play.settings);
    if (!settings) {
        return settings.error();
    }
    if (auto error = validate_new_match(caller.name)) {
        return error;
    }
    const Openings openings = effective_openings(play.from ? Openings{*play.from} : play.openings);
    Terms terms = usual_terms(play.opponent, play.settings.skill());
    terms.is_rated = can_be_rated(terms.is_rated && play.rated != false, openings);
    const auto begin_against = [&](const Name& player2) {
        return seating_.begin({terms, *settings, {caller.name, player2}, {caller.connection}, openings},
                              caller.connection);
    };
    if (terms.is_computer(seat_two)) {
        return begin_against(computer_name(play.settings.skill()));
    }
    if (terms.has_guest()) {
        const auto guest = parse_name(play.name.value_or(""));
        return guest ? begin_against(guest_name(*guest, caller.name))
                     : Error{ErrorCode::bad_name, guest.error().message};
    }
    if (const auto waiting = public_codes_.find({*settings, terms.is_rated});
        terms.opponent == Opponent::anyone && waiting != public_codes_.end()) {
        return accept(caller, offers_.at(waiting->second));
    }
    Offer offer{caller.name, caller.connection, terms, *settings, openings};
    if (play.to) {
        return challenge(caller, *play.to, std::move(offer));
    }
    make_offer(caller, std::move(offer));
    return std::nullopt;
}

std::vector<Name> Lobby::offerers() const {
    std::vector<Name> names;
    names.reserve(offers_.size());
    for (const auto& [code, offer] : offers_) {
        names.push_back(offer.owner);
    }
    return names;
}

void Lobby::withdraw(const Name& player) {
    rematches_.withdraw(player);
    if (const auto code = code_of(player)) {
        remove(*code);
    }
}

void Lobby::connection_ended(const Name& player) {
    rematches_.withdraw(player);
    rematches_.turn_down(player);
    for (const std::string& challenge : challenges_.codes_for(player)) {
        turn_down(challenge);
    }
    const auto code = code_of(player);
    if (!code) {
        return;
    }
    Offer& offer = offers_.at(*code);
    if (offer.terms.opponent == Opponent::invited_friend) {
        offer.connection.reset();
        expiries_.set(*code, context_.policy.end_of_grace(context_.play_clock.now()));
    } else {
        remove(*code);
    }
}

void Lobby::player_arrived(Caller player) {
    if (const auto code = code_of(player.name)) {
        offers_.at(*code).connection = player.connection;
        expiries_.clear(*code);
    }
}

void Lobby::opened(LiveMatch& live) {
    for (const Name& player : live.setup().players) {
        withdraw(player);
        rematches_.turn_down(player);
    }
}

void Lobby::expire(Instant up_to) {
    while (const auto code = expiries_.take_due(up_to)) {
        remove(*code);
    }
}

MaybeError Lobby::validate_new_match(const Name& player) const {
    if (matches_.of(player) != nullptr) {
        return Error{ErrorCode::busy, "You are already in a match."};
    }
    if (codes_by_owner_key_.contains(player.key) || rematches_.has_offer_from(player)) {
        return Error{ErrorCode::busy, "You are already waiting for an opponent."};
    }
    return std::nullopt;
}

MaybeError Lobby::challenge(Caller caller, const std::string& to, Offer offer) {
    const auto opponent = challenges_.find_opponent(caller.name, to, offer.settings);
    if (!opponent) {
        return opponent.error();
    }
    challenges_.add(make_offer(caller, std::move(offer)), caller.name, *opponent);
    return std::nullopt;
}

OfferEntry Lobby::make_offer(Caller caller, Offer offer) {
    std::string code;
    while (code.empty() || offers_.contains(code)) {
        code = context_.new_code();
    }
    offer.number = ++offers_made_;
    codes_by_owner_key_.emplace(caller.name.key, code);
    if (offer.terms.opponent == Opponent::anyone) {
        public_codes_.emplace(QueueKey{offer.settings, offer.terms.is_rated}, code);
        listed_codes_.emplace(offer.number, code);
    }
    context_.outbox.reply(caller.connection, Waiting{code});
    return offers_.emplace(code, std::move(offer)).first->second.entry(code);
}

MaybeError Lobby::accept(Caller caller, const Offer& offer) {
    return seating_.begin({offer.terms,
                           offer.settings,
                           {offer.owner, caller.name},
                           {offer.connection, caller.connection},
                           offer.openings},
                          caller.connection);
}

const Lobby::Offer* Lobby::find(const std::string& typed_code) const {
    const auto found = offers_.find(code_as_typed(typed_code));
    return found == offers_.end() ? nullptr : &found->second;
}

const Lobby::Offer* Lobby::find_for(const Name& player, const std::string& typed_code) const {
    return challenges_.is_for_another(code_as_typed(typed_code), player) ? nullptr : find(typed_code);
}

void Lobby::turn_down(const std::string& challenge) {
    challenges_.declined(challenge);
    remove(challenge);
}

void Lobby::remove(const std::string& code) {
    expiries_.clear(code);
    challenges_.withdrawn(code);
    const Offer offer = std::move(offers_.extract(code).mapped());
    codes_by_owner_key_.erase(offer.owner.key);
    if (offer.terms.opponent == Opponent::anyone) {
        public_codes_.erase({offer.settings, offer.terms.is_rated});
        listed_codes_.erase(offer.number);
    }
}

}  // namespace ttt::server
