#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "server/core/context.hpp"
#include "server/core/deadlines.hpp"
#include "server/core/lobby/challenges.hpp"
#include "server/core/lobby/rematches.hpp"
#include "server/core/matches/paused_matches.hpp"
#include "server/core/matches/seating.hpp"
#include "server/core/sessions/sign_ins.hpp"

namespace ttt::server {

// Brings players together. A player has at most one offer, and never an offer and a seat at once.
class Lobby final : public MatchListener {
public:
    using IsTournament = std::function<bool(const std::string& code)>;

    Lobby(Context& context, const Sessions& sessions, SignIns& sign_ins, Guesses& guesses,
          const LiveMatches& matches, Seating& seating, PausedMatches& paused, IsTournament is_tournament);

    std::optional<std::string> code_of(const Name& player) const;
    std::vector<Name> offerers() const;

    // The settings of the offer with that code, as it was typed. Null if there is none.
    const Settings* settings_of(const std::string& code) const;

    bool empty() const { return offers_.empty() && rematches_.empty() && challenges_.empty(); }

    MaybeError validate_new_match(const Name& player) const;

    void withdraw(const Name& player);

    // An offer to a friend waits out the grace period. Any other ends with its connection, and so do the
    // challenges to that player.
    void connection_ended(const Name& player);
    void player_arrived(Caller player);

    // Being seated ends a player's own offer, and any offer of a rematch that was made to them.
    void opened(LiveMatch& live) override;

    // The deadline is by the play clock.
    Instant next_deadline() const { return expiries_.next(); }
    void expire(Instant up_to);

private:
    struct Offer {
        Name owner;
        std::optional<ConnectionId> connection;
        Terms terms;
        Settings settings;
        Openings openings;
        std::uint64_t number = 0;

        OfferEntry entry(const std::string& code) const {
            return {code, owner.text, settings, terms.is_rated, openings};
        }
    };

    // What two players must agree on to meet in the queue: the settings, and whether the match is rated.
    using QueueKey = std::pair<Settings, bool>;

    MaybeError play(const Session& session, const request::Play& play);
    MaybeError join(const Session& session, const request::Join& join);
    MaybeError show_offer(const Session& session, const request::Offer& asked);
    MaybeError decline(Caller caller, const request::Decline& decline);
    MaybeError cancel(Caller caller, const request::Cancel& cancel);
    MaybeError unpause(const Session& session, const request::Unpause& unpause);
    MaybeError list_offers(const Session& session, const request::Lobby& lobby);
    MaybeError list_players(Caller caller, const request::Online& online);

    MaybeError begin_or_offer(Caller caller, const request::Play& play);
    // Calls `use` now or after a delay, since an unknown code is a wrong guess.
    MaybeError try_code(const Session& session, const std::string& code, std::function<MaybeError()> use);
    MaybeError challenge(Caller caller, const std::string& to, Offer offer);
    OfferEntry make_offer(Caller caller, Offer offer);
    MaybeError accept(Caller caller, const Offer& offer);
    const Offer* find(const std::string& typed_code) const;
    // Like `find`, but null for a challenge to someone else.
    const Offer* find_for(const Name& player, const std::string& typed_code) const;
    void turn_down(const std::string& challenge);
    void remove(const std::string& code);

    Context& context_;
    const Sessions& sessions_;
    SignIns& sign_ins_;
    Guesses& guesses_;
    const LiveMatches& matches_;
    Seating& seating_;
    PausedMatches& paused_;
    IsTournament is_tournament_;
    Rematches rematches_;
    Challenges challenges_;
    std::uint64_t offers_made_ = 0;
    std::unordered_map<std::string, Offer> offers_;  // by code
    std::unordered_map<std::string, std::string> codes_by_owner_key_;
    std::map<QueueKey, std::string> public_codes_;       // two equal public offers would have met
    std::map<std::uint64_t, std::string> listed_codes_;  // the public offers, oldest first
    Deadlines<std::string> expiries_;                    // by code
};

}  // namespace ttt::server
