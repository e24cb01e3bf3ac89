#pragma once

#include "server/core/sessions/guesses.hpp"
#include "server/core/tournaments/director.hpp"

namespace ttt::server {

inline constexpr std::size_t max_live_tournaments = 1000;
inline constexpr Rate new_tournament_rate{100, std::chrono::minutes(10)};  // by address
// Keeps one organiser from using up their address's rate.
inline constexpr Rate organisers_rate{50, std::chrono::minutes(20)};

// Answers the requests about one tournament: from its organiser, its entrants and anyone who looks on.
class TournamentRequests {
public:
    TournamentRequests(Context& context, LiveTournaments& tournaments, Director& director,
                       PairingRunner& runner, Followers& followers, Holds& holds, Sessions& sessions,
                       Guesses& guesses);

    // The player is removed from every tournament that they have entered. Those that they organise end, since
    // nobody else could stop them.
    void player_banned(const Name& player);

    // Does nothing if that has been done already.
    void host_changed(const HostChanges::TournamentChange& change);

private:
    using Use = std::function<MaybeError(const Session&, LiveTournament&)>;

    // `on` and its two variants register a handler that is given the tournament which the request names.
    template <class Type>
    void on(auto handle);
    // The reply is the tournament, unless `change` gives an error.
    template <class Type>
    void on_change(auto change);
    template <class Type>
    void on_organisers_change(auto change);

    MaybeError create(const Session& session, const request::TournamentCreate& asked);
    // `series` is the code of the series' first tournament, or empty.
    MaybeError create_in(const Session& session, const request::TournamentCreate& asked,
                         const std::string& series);
    MaybeError report_series(const Session& session, const LiveTournament& live, const request::Page& page);
    MaybeError list(const Session& session, const request::Tournaments& asked);
    MaybeError follow(const Session& session, const request::Follow& asked);

    // Calls `use` once the code has been let through as a guess, and the tournament is in memory.
    MaybeError with_tournament(const Session& session, const std::string& typed_code, const Use& use);
    MaybeError serve(const Session& session, LiveTournament& live, const Use& use);
    bool has_the_code(const Session& session, const std::string& code) const;
    MaybeError validate_organiser(const Session& session, const LiveTournament& live) const;
    MaybeError validate_making(const Name& organiser, const request::TournamentCreate& create) const;
    MaybeError make(const Session& session, const std::string& code, const request::TournamentCreate& create,
                    const std::string& series);

    MaybeError enter(LiveTournament& live, const Name& name, std::optional<Skill> skill = std::nullopt);
    MaybeError leave(LiveTournament& live, const Name& name);
    MaybeError remove(LiveTournament& live, const std::string& typed_name);
    MaybeError judge(LiveTournament& live, const request::TournamentJudge& judge);
    MaybeError hold(LiveTournament& live, bool is_held);
    MaybeError stop(LiveTournament& live);
    MaybeError start(const Session& session, LiveTournament& live);
    MaybeError seed_and_start(const Session& session, const LiveTournament& live, int reads_left);
    MaybeError report(const Session& session, const LiveTournament& live, const request::Page& page = {},
                      bool with_pairings = false);

    Context& context_;
    LiveTournaments& tournaments_;
    Director& director_;
    PairingRunner& runner_;
    Followers& followers_;
    Holds& holds_;
    Sessions& sessions_;
    Guesses& guesses_;
    RateLimiter new_tournaments_;
    RateLimiter new_by_organiser_;
};

}  // namespace ttt::server
