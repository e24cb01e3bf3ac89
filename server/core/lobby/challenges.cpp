#include "server/core/lobby/challenges.hpp"

namespace ttt::server {

Expected<Name> Challenges::find_opponent(const Name& from, const std::string& to, const Settings& settings) {
    if (context_.silenced_keys.contains(from.key)) {
        return silenced_error();
    }
    const auto name = parse_name(to);
    const auto connection = name ? sessions_.connection_of(*name) : std::nullopt;
    if (!connection) {
        return Error{ErrorCode::not_found, "Nobody of that name is online."};
    }
    const Session& session = sessions_.at(*connection);
    Name opponent = session.player.value_or(*name);
    if (opponent.key == from.key) {
        return Error{ErrorCode::not_allowed, "You can't challenge yourself."};
    }
    if (!session.can_be_seated_in(settings.variant)) {
        return Error{ErrorCode::not_allowed, opponent.text + " is on a client that can't play that variant."};
    }
    if (!made_.try_spend(from.key)) {
        return Error{ErrorCode::rate_limited, "You have made too many challenges. Wait a few seconds.",
                     whole_ms(made_.wait(from.key))};
    }
    return opponent;
}

void Challenges::add(const OfferEntry& offer, const Name& from, const Name& to) {
    by_code_.emplace(offer.code, Sides{from, to});
    by_opponent_.emplace(to.key, offer.code);
    tell(to, Challenge{offer});
}

bool Challenges::is_for(const std::string& code, const Name& player) const {
    return by_opponent_.contains({player.key, code});
}

bool Challenges::is_for_another(const std::string& code, const Name& player) const {
    return by_code_.contains(code) && !is_for(code, player);
}

std::vector<std::string> Challenges::codes_for(const Name& player) const {
    std::vector<std::string> codes;
    for (auto entry = by_opponent_.lower_bound({player.key, ""});
         entry != by_opponent_.end() && entry->first == player.key; ++entry) {
        codes.push_back(entry->second);
    }
    return codes;
}

void Challenges::accepted(const std::string& code) {
    if (const auto sides = take(code)) {
        made_.refund(sides->from.key);
    }
}

void Challenges::declined(const std::string& code) {
    if (const auto sides = take(code)) {
        tell(sides->from, ChallengeOff{sides->to.text, code});
    }
}

void Challenges::withdrawn(const std::string& code) {
    if (const auto sides = take(code)) {
        tell(sides->to, ChallengeOff{sides->from.text, code});
    }
}

std::optional<Challenges::Sides> Challenges::take(const std::string& code) {
    auto node = by_code_.extract(code);
    if (!node) {
        return std::nullopt;
    }
    by_opponent_.erase({node.mapped().to.key, code});
    return std::move(node.mapped());
}

void Challenges::tell(const Name& player, Message message) {
    if (const auto connection = sessions_.connection_of(player)) {
        context_.outbox.push(*connection, std::move(message));
    }
}

}  // namespace ttt::server
