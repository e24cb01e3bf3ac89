#include "server/core/lobby/lobby.hpp"

#include "common/text.hpp"
#include "server/core/paging.hpp"

namespace ttt {
namespace {

constexpr std::size_t code_length = 6;

}  // namespace

std::optional<std::string> Lobby::code_of(const Name& player) const {
    const auto found = codes_by_owner_key_.find(player.key);
    return found == codes_by_owner_key_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<OfferEntry> Lobby::public_offers(const request::Page& page) const {
    std::vector<OfferEntry> entries;
    for_each_in_page(listed_codes_, page, [&](const auto& listed) {
        const Offer& offer = offers_.at(listed.second);
        entries.push_back({listed.second, offer.owner.text, offer.settings});
    });
    return entries;
}

Refusal Lobby::play(Caller caller, const request::Play& play) {
    const auto settings = settings_for(play.opponent, play.settings);
    if (!settings) {
        return Error{ErrorCode::bad_request, settings.error().message};
    }
    if (auto objection = objection_to_new_match(caller.name)) {
        return objection;
    }
    const auto start_against = [&](const Name& second) {
        start({play.opponent, *settings, {caller.name, second}, {caller.connection}}, caller.connection);
    };
    if (play.opponent == Opponent::computer) {
        start_against(computer_name(settings->level.value_or(default_level)));
    } else if (play.opponent == Opponent::guest) {
        const auto guest = parse_name(play.name.value_or(""));
        if (!guest) {
            return Error{ErrorCode::bad_name, guest.error().message};
        }
        start_against(guest_name(*guest, caller.name));
    } else if (play.opponent == Opponent::anyone && public_codes_.contains(*settings)) {
        accept(caller, public_codes_.at(*settings));
    } else {
        make_offer(caller, play.opponent, *settings);
    }
    return std::nullopt;
}

Refusal Lobby::join(Caller caller, const std::string& code) {
    if (auto objection = objection_to_new_match(caller.name)) {
        return objection;
    }
    const std::string wanted = ascii_upper(trimmed(code));
    if (!offers_.contains(wanted)) {
        return Error{ErrorCode::not_found, "Nobody is waiting with that code."};
    }
    accept(caller, wanted);
    return std::nullopt;
}

Refusal Lobby::rematch(Caller caller, const MatchSetup& last, std::optional<ConnectionId> opponent) {
    Pairing pairing{last.opponent, last.settings, last.players, {caller.connection}};
    if (is_remote(last.opponent)) {
        const Name& other = last.opponent_of(caller.name);
        if (!opponent || referee_.match_of(other) != nullptr) {
            return Error{ErrorCode::no_match, other.text + " has left, or is in another match."};
        }
        if (!rematches_.take(other, caller.name)) {
            return rematches_.offer({caller.name, caller.connection}, {other, *opponent});
        }
        pairing.players = {last.players[1], last.players[0]};
        pairing.connections = {caller.connection, opponent};
        if (pairing.players[0].key != caller.name.key) {
            std::swap(pairing.connections[0], pairing.connections[1]);
        }
    }
    start(std::move(pairing), caller.connection);
    return std::nullopt;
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
    const auto code = code_of(player);
    if (!code) {
        return;
    }
    Offer& offer = offers_.at(*code);
    if (offer.opponent == Opponent::invited_friend) {
        offer.connection.reset();
        expiries_.set(*code, context_.policy.end_of_grace(context_.clock.now()));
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

void Lobby::expire() {
    while (const auto code = expiries_.take_due(context_.clock.now())) {
        remove(*code);
    }
}

Refusal Lobby::objection_to_new_match(const Name& player) const {
    if (referee_.match_of(player) != nullptr) {
        return Error{ErrorCode::busy, "You are already in a match."};
    }
    if (codes_by_owner_key_.contains(player.key) || rematches_.has_offer_from(player)) {
        return Error{ErrorCode::busy, "You are already waiting for an opponent."};
    }
    return std::nullopt;
}

void Lobby::start(Pairing pairing, ConnectionId reply_to) {
    const std::array<Name, 2> players = pairing.players;
    referee_.start(std::move(pairing), reply_to);
    for (const Name& player : players) {
        rematches_.turn_down(player);
    }
}

void Lobby::make_offer(Caller caller, Opponent opponent, const Settings& settings) {
    std::string code;
    while (code.empty() || offers_.contains(code)) {
        code = ascii_upper(context_.random.code(code_length));
    }
    offers_.emplace(code, Offer{caller.name, caller.connection, opponent, settings, ++offers_made_});
    codes_by_owner_key_.emplace(caller.name.key, code);
    if (opponent == Opponent::anyone) {
        public_codes_.emplace(settings, code);
        listed_codes_.emplace(offers_made_, code);
    }
    context_.outbox.reply(caller.connection, Waiting{code});
}

void Lobby::accept(Caller caller, const std::string& code) {
    const Offer offer = remove(code);
    start({offer.opponent, offer.settings, {offer.owner, caller.name}, {offer.connection, caller.connection}},
          caller.connection);
}

Lobby::Offer Lobby::remove(const std::string& code) {
    expiries_.clear(code);
    Offer offer = std::move(offers_.extract(code).mapped());
    // From here on `code` may dangle: it can be a value in one of these maps.
    codes_by_owner_key_.erase(offer.owner.key);
    if (offer.opponent == Opponent::anyone) {
        public_codes_.erase(offer.settings);
        listed_codes_.erase(offer.number);
    }
    return offer;
}

}  // namespace ttt
