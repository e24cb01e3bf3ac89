#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "protocol/wire.hpp"

namespace ttt {

// Tournaments. A request names one by its code, in any letter case.

enum class Format : std::uint8_t { round_robin, swiss, knockout, arena, unknown };

constexpr auto spellings(Format /*tag*/) {
    return spelled("round_robin", "swiss", "knockout", "arena");
}

enum class Scoring : std::uint8_t { match, rounds };

constexpr auto spellings(Scoring /*tag*/) {
    return spelled("match", "rounds");
}

enum class TournamentStatus : std::uint8_t { open, running, ended };

constexpr auto spellings(TournamentStatus /*tag*/) {
    return spelled("open", "running", "ended");
}

inline constexpr int max_stages = 99;
inline constexpr int max_arena_minutes = 1440;
inline constexpr int max_wait_seconds = 3600;
inline constexpr std::size_t max_title_code_points = 60;
inline constexpr std::size_t max_series_length = 60;
inline constexpr std::size_t max_tournaments_of_an_organiser = 5;  // that haven't ended

struct TournamentOptions {
    Format format = Format::swiss;
    std::optional<int> stages;  // of a Swiss; by default it depends on the entrants
    int minutes = 30;
    Scoring scoring = Scoring::match;
    int wait_seconds = 60;
    int pause_seconds = 10;
    bool listed = false;
    bool rated = true;
    bool counted = true;  // in the stats

    void fields(auto& field) {
        field("format", format);
        field("stages", stages, Range{1, max_stages});
        field.only_if(format == Format::arena, "minutes", minutes, Range{1, max_arena_minutes});
        field.maybe("scoring", scoring);
        field.maybe("wait_seconds", wait_seconds, Range{0, max_wait_seconds});
        field.maybe("pause_seconds", pause_seconds, Range{0, max_wait_seconds});
        field.maybe("listed", listed);
        field.maybe("rated", rated);
        field.maybe("counted", counted);
    }
    bool operator==(const TournamentOptions&) const = default;

    int max_entrants() const { return format == Format::round_robin ? 64 : 1024; }
    bool takes_latecomers() const { return format == Format::swiss || format == Format::arena; }

    // What one pairing is worth.
    int points_at_stake(const Settings& settings) const {
        return scoring == Scoring::rounds ? settings.rounds : 1;
    }

    MaybeError validate() const {
        if (stages.value_or(1) < 1 || stages > max_stages) {
            return Error{"A Swiss has 1 to 99 stages."};
        }
        if (minutes < 1 || minutes > max_arena_minutes) {
            return Error{"An arena lasts 1 to 1440 minutes."};
        }
        if (std::min(wait_seconds, pause_seconds) < 0 ||
            std::max(wait_seconds, pause_seconds) > max_wait_seconds) {
            return Error{"The wait for a player and the pause between stages are 0 to 3600 seconds."};
        }
        return std::nullopt;
    }
};

struct TournamentEntry {
    std::string code;
    std::string title;
    std::string organiser;
    TournamentOptions options;  // with the stages that it has, or would have if it began now
    Settings settings;
    TournamentStatus status = TournamentStatus::open;
    int stage = 0;
    int entrant_count = 0;
    bool held = false;
    bool held_by_organiser = false;
    std::optional<std::int64_t> started_at;  // Unix seconds
    std::optional<int> stages_asked;         // of a Swiss whose organiser gave their number
    bool in_series = false;                  // it has joined an earlier tournament's

    void fields(auto& field) {
        field("tournament", code);
        field("title", title);
        field("organiser", organiser);
        visit_fields(options, field);
        visit_fields(settings, field);
        field("status", status);
        field("stage", stage);
        field("entrant_count", entrant_count);
        field.maybe("held", held);
        field.only_if(held_by_organiser, "held_by_organiser", held_by_organiser);
        field.maybe("started_at", started_at);
        field.maybe("stages_asked", stages_asked);
        field.only_if(in_series, "in_series", in_series);
    }
    bool operator==(const TournamentEntry&) const = default;
};

struct TournamentStanding {
    int rank = 0;
    std::string name;
    double points = 0;
    double buchholz = 0;
    double sonneborn_berger = 0;
    bool withdrawn = false;
    int entrant = 0;          // tells banned players apart, who all have one name
    std::optional<int> seed;  // in a knockout or a round robin

    void fields(auto& field) {
        field("rank", rank);
        field("name", name);
        field("points", points);
        field("buchholz", buchholz);
        field("sonneborn_berger", sonneborn_berger);
        field("withdrawn", withdrawn);
        field.maybe("entrant", entrant);
        field.maybe("seed", seed);
    }
    bool operator==(const TournamentStanding&) const = default;
};

// Why one side of a knockout's pairing goes on, where the points don't say.
enum class Decider : std::uint8_t { seed, withdrawal, unknown };

constexpr auto spellings(Decider /*tag*/) {
    return spelled("seed", "withdrawal");
}

struct Advance {
    int side = 0;
    Decider by = Decider::seed;

    void fields(auto& field) {
        field("side", side);
        field("by", by);
    }
    bool operator==(const Advance&) const = default;
};

struct PairingEntry {
    int number = 0;
    int stage = 0;
    std::array<std::optional<std::string>, 2> players;  // a bye has no second
    std::optional<std::string> match;
    std::optional<std::array<double, 2>> points;
    bool forfeit = false;
    bool judged = false;
    std::array<std::optional<int>, 2> entrants;
    std::optional<Advance> advances;

    void fields(auto& field) {
        field("pairing", number);
        field("stage", stage);
        field("players", players);
        field("match", match);
        field("points", points);
        field("forfeit", forfeit);
        field.only_if(judged, "judged", judged);
        field.maybe("entrants", entrants);
        field.maybe("advances", advances);
    }
    bool operator==(const PairingEntry&) const = default;
};

struct Tournament {
    static constexpr std::string_view type = "tournament";

    TournamentEntry about;
    std::optional<int> next_stage_ms;
    std::optional<int> ms_left;  // in an arena
    std::vector<TournamentStanding> standings;
    std::optional<TournamentStanding> own;  // in a reply to an entrant, as is `own_pairing`
    std::optional<PairingEntry> own_pairing;
    Openings openings;
    int unfinished = 0;                                 // how many pairings haven't ended
    bool won_by_seed = false;                           // a knockout's final was decided by seed
    std::optional<std::vector<PairingEntry>> pairings;  // the current ones, for a follower who wants details
    std::vector<std::string> away;  // for the organiser: the first who are still in it, and not connected
    int away_count = 0;
    std::optional<int> ssh_port;  // of the server's gateway, until the start

    void fields(auto& field) {
        visit_fields(about, field);
        field.maybe("next_stage_ms", next_stage_ms);
        field.maybe("ms_left", ms_left);
        field("standings", standings);
        field.maybe("own", own);
        field.maybe("own_pairing", own_pairing);
        field.only_if(!openings.empty(), "openings", openings);
        field.maybe("unfinished", unfinished);
        field.only_if(won_by_seed, "won_by_seed", won_by_seed);
        field.maybe("pairings", pairings);
        field.only_if(away_count > 0, "away", away);
        field.only_if(away_count > 0, "away_count", away_count);
        field.maybe("ssh_port", ssh_port);
    }
};

// Sent to an entrant who follows with details. It is separate so that the tournament is encoded once for all
// its followers.
struct OwnStanding {
    static constexpr std::string_view type = "own_standing";

    std::string tournament;
    std::optional<TournamentStanding> own;
    std::optional<PairingEntry> own_pairing;

    void fields(auto& field) {
        field("tournament", tournament);
        field("own", own);
        field("own_pairing", own_pairing);
    }
    bool operator==(const OwnStanding&) const = default;
};

// Sent to an entrant who would otherwise wait for a pairing that won't come.
struct TournamentOff {
    static constexpr std::string_view type = "tournament_off";

    std::string tournament;
    std::string title;

    void fields(auto& field) {
        field("tournament", tournament);
        field("title", title);
    }
};

struct Pairings {
    static constexpr std::string_view type = "pairings";

    std::vector<PairingEntry> pairings;

    void fields(auto& field) { field("pairings", pairings); }
};

struct Tournaments {
    static constexpr std::string_view type = "tournaments";

    std::vector<TournamentEntry> tournaments;

    void fields(auto& field) { field("tournaments", tournaments); }
};

// An evening has no code here, so one evening's code doesn't lead into the others.
struct SeriesEvening {
    std::string title;
    std::optional<std::int64_t> started_at;
    TournamentStatus status = TournamentStatus::ended;

    void fields(auto& field) {
        field("title", title);
        field("started_at", started_at);
        field("status", status);
    }
};

struct SeriesStanding {
    int rank = 0;
    std::string name;
    double points = 0;
    int events = 0;
    std::vector<std::optional<double>> evenings;  // the points of each, if they took part

    void fields(auto& field) {
        field("rank", rank);
        field("name", name);
        field("points", points);
        field("events", events);
        field("evenings", evenings);
    }
};

struct Series {
    static constexpr std::string_view type = "series";

    std::vector<SeriesEvening> evenings;  // that have started, the earliest first
    std::vector<SeriesStanding> standings;

    void fields(auto& field) {
        field("evenings", evenings);
        field("standings", standings);
    }
};

// Sent to a player whose pairing can't begin until they are free.
struct PairingDue {
    static constexpr std::string_view type = "pairing_due";

    std::string tournament;
    std::string opponent;
    int ms_left = 0;

    void fields(auto& field) {
        field("tournament", tournament);
        field("opponent", opponent);
        field("ms_left", ms_left);
    }
};

namespace request {

struct TournamentCreate {
    static constexpr RequestKind kind{"tournament_create", Access::player, Resend::unsafe};
    using Reply = ttt::Tournament;

    std::string title;
    TournamentOptions options;
    RequestedSettings settings;
    std::optional<Openings> openings;
    std::optional<std::string> series;  // an earlier tournament's code

    void fields(auto& field) {
        field("title", title, Line{"A title", max_title_code_points});
        visit_fields(options, field);
        visit_fields(settings, field);
        field.maybe("openings", openings);
        field.maybe("series", series);
    }
    // Every match has a limit, so that none can hold the others up for ever.
    Expected<Settings> match_settings() const {
        RequestedSettings limited = settings;
        if (limited.clock_ms.value_or(0) == 0 && limited.move_seconds.value_or(0) == 0) {
            limited.move_seconds = stranger_move_seconds;
        }
        return settings_for(Opponent::invited_friend, limited);
    }
    MaybeError validate() const {
        const auto whole = match_settings();
        const MaybeError error = whole ? options.validate() : whole.error();
        return error ? error
                     : ttt::validate(openings.value_or(Openings()), *whole, max_tournament_opening_moves);
    }
};

struct TournamentJoin {
    static constexpr RequestKind kind{"tournament_join", Access::player, Resend::safe};
    using Reply = ttt::Tournament;

    std::string tournament;

    void fields(auto& field) { field("tournament", tournament); }
};

struct TournamentLeave {
    static constexpr RequestKind kind{"tournament_leave", Access::player, Resend::safe};
    using Reply = ttt::Tournament;

    std::string tournament;

    void fields(auto& field) { field("tournament", tournament); }
};

struct TournamentStart {
    static constexpr RequestKind kind{"tournament_start", Access::player, Resend::unsafe};
    using Reply = ttt::Tournament;

    std::string tournament;

    void fields(auto& field) { field("tournament", tournament); }
};

struct TournamentHold {
    static constexpr RequestKind kind{"tournament_hold", Access::player, Resend::safe};
    using Reply = ttt::Tournament;

    std::string tournament;
    bool hold = true;

    void fields(auto& field) {
        field("tournament", tournament);
        field("hold", hold);
    }
};

struct TournamentStop {
    static constexpr RequestKind kind{"tournament_stop", Access::player, Resend::safe};
    using Reply = ttt::Tournament;

    std::string tournament;

    void fields(auto& field) { field("tournament", tournament); }
};

struct TournamentAdd {
    static constexpr RequestKind kind{"tournament_add", Access::player, Resend::safe};
    using Reply = ttt::Tournament;

    std::string tournament;
    std::optional<Level> level;
    std::optional<int> strength;

    void fields(auto& field) {
        field("tournament", tournament);
        field.maybe("level", level);
        field.maybe("strength", strength, strength_range);
    }
    Skill skill() const { return RequestedSettings{.level = level, .strength = strength}.skill(); }
    MaybeError validate() const {
        return level || strength ? validate_strength(strength) : Error("The field 'level' is missing.");
    }
};

struct TournamentRemove {
    static constexpr RequestKind kind{"tournament_remove", Access::player, Resend::safe};
    using Reply = ttt::Tournament;

    std::string tournament;
    std::string name;

    void fields(auto& field) {
        field("tournament", tournament);
        field("name", name);
    }
};

struct TournamentJudge {
    static constexpr RequestKind kind{"tournament_judge", Access::player, Resend::safe};
    using Reply = ttt::Tournament;

    std::string tournament;
    int pairing = 0;
    std::array<double, 2> points{};

    void fields(auto& field) {
        field("tournament", tournament);
        field("pairing", pairing);
        field("points", points);
    }
    MaybeError validate() const {
        const auto is_points = [](double one) {
            return one >= 0 && one <= max_rounds && std::fmod(one, 0.5) == 0;
        };
        return std::ranges::all_of(points, is_points)
                   ? MaybeError()
                   : Error("Points are whole or half, from 0 up to what a pairing is worth.");
    }
};

struct Tournament {
    static constexpr RequestKind kind{"tournament", Access::anyone, Resend::safe};
    using Reply = ttt::Tournament;

    std::string tournament;
    Page page;

    void fields(auto& field) {
        field("tournament", tournament);
        visit_fields(page, field);
    }
};

struct Pairings {
    static constexpr RequestKind kind{"pairings", Access::anyone, Resend::safe};
    using Reply = ttt::Pairings;

    std::string tournament;
    std::optional<int> stage;
    bool unfinished = false;  // lists only the pairings that haven't ended
    Page page;

    void fields(auto& field) {
        field("tournament", tournament);
        field.maybe("stage", stage, Range{1, INT64_MAX, "Stages are counted from 1."});
        field.only_if(unfinished, "unfinished", unfinished);
        visit_fields(page, field);
    }
};

struct Series {
    static constexpr RequestKind kind{"series", Access::anyone, Resend::safe};
    using Reply = ttt::Series;

    std::string tournament;
    Page page;

    void fields(auto& field) {
        field("tournament", tournament);
        visit_fields(page, field);
    }
};

struct Tournaments {
    static constexpr RequestKind kind{"tournaments", Access::reader, Resend::safe};
    using Reply = ttt::Tournaments;

    Page page;

    void fields(auto& field) { visit_fields(page, field); }
};

struct Follow {
    static constexpr RequestKind kind{"follow", Access::anyone, Resend::safe};
    using Reply = ttt::Tournament;  // or `Ok`, to stop

    std::optional<std::string> tournament;  // empty to stop following
    bool details = false;                   // to be pushed the pairings and one's own standing too

    void fields(auto& field) {
        field("tournament", tournament);
        field.only_if(details, "details", details);
    }
};

}  // namespace request

using TournamentRequestTypes =
    TypeList<request::TournamentCreate, request::TournamentJoin, request::TournamentLeave,
             request::TournamentStart, request::TournamentHold, request::TournamentStop,
             request::TournamentAdd, request::TournamentRemove, request::TournamentJudge, request::Tournament,
             request::Pairings, request::Series, request::Tournaments, request::Follow>;
using TournamentMessageTypes =
    TypeList<Tournament, OwnStanding, TournamentOff, Pairings, Series, Tournaments, PairingDue>;

}  // namespace ttt
