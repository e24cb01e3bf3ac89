#pragma once

#include <array>
#include <vector>

#include "common/game/openings.hpp"
#include "common/standings.hpp"
#include "protocol/tournament.hpp"

// What is kept of a tournament, and the changes that bring it up to date. Entrants and pairings go by their
// place in its lists, from 0.
namespace ttt::server {

// All that is settled when a tournament is made. Only the host can change its organiser.
struct TournamentSetup {
    std::string code;
    std::string title;
    Name organiser;
    TournamentOptions options;
    Settings settings;
    Openings openings;
    bool has_bye_tie_breaks = true;  // false in an old Swiss, which keeps the standings that it announced
    std::string series;  // the code of the first tournament of the series that it has joined; empty for none

    bool operator==(const TournamentSetup&) const = default;

    const std::string& first_of_series() const { return series.empty() ? code : series; }
    void set_organiser(const Name& name);
};

// A stored title of this form follows its organiser's change of name, so that it keeps no deleted one.
inline std::string title_after(const Name& organiser) {
    return organiser.text + "'s tournament";
}

struct Progress {
    TournamentStatus status = TournamentStatus::open;
    int stage = 0;
    int stages = 0;            // settled at the start; an arena has none
    std::int64_t ends_at = 0;  // Unix seconds: when an open tournament expires
    // `arena_ms_left` and `seconds_held` are lengths of time, so neither downtime nor a change of the
    // server's date alters them.
    int arena_ms_left = 0;
    int seconds_held = 0;  // in the present hold
    bool is_held_by_organiser = false;
    std::optional<std::int64_t> started_at;  // Unix seconds; unknown for an old tournament without a match

    bool operator==(const Progress&) const = default;
};

enum class Attendance : std::uint8_t { playing, withdrawn, removed };

constexpr auto spellings(Attendance /*tag*/) {
    return spelled("playing", "withdrawn", "removed");
}

// A name has one `Entrant`, however often it leaves and comes back.
struct Entrant {
    Name name;
    Attendance attendance = Attendance::playing;
    int seed = 0;  // from 1, once they are in a tournament that has started
    int forfeits_running = 0;
    std::optional<Skill> skill;  // of the computer

    bool operator==(const Entrant&) const = default;

    bool is_playing() const { return attendance == Attendance::playing; }

    // An entrant who leaves before the start isn't in the standings.
    bool is_in_table() const { return is_playing() || seed > 0; }
};

struct Pairing {
    int stage = 0;
    Pair entrants{};
    std::optional<std::string> match;
    std::optional<HalfPoints> half_points;  // once it has ended
    bool is_forfeit = false;
    bool is_judged = false;
    std::optional<int> quitter;  // the side that withdrew or cut it short, and lost whatever the points

    bool operator==(const Pairing&) const = default;

    bool is_bye() const { return entrants[1] == nobody; }
    int sides() const { return is_bye() ? 1 : 2; }
};

struct StoredTournament {
    TournamentSetup setup;
    Progress progress;
    std::vector<Entrant> entrants;
    std::vector<Pairing> pairings;

    bool operator==(const StoredTournament&) const = default;

    int half_points_at_stake() const { return 2 * setup.options.points_at_stake(setup.settings); }

    // Counts the entrants who are in the table.
    int entrant_count() const;
};

// What a list of tournaments needs of each.
struct TournamentHeading {
    TournamentSetup setup;
    Progress progress;
    int entrant_count = 0;

    bool operator==(const TournamentHeading&) const = default;
};

// Why no server could have stored this tournament, if none could. Only a valid tournament may be used.
MaybeError validate(const TournamentSetup& setup, const Progress& progress);
MaybeError validate(const StoredTournament& tournament);

struct TournamentMade {
    TournamentSetup setup;
    Progress progress;
};

struct ProgressChanged {
    std::string tournament;
    Progress progress;
};

// `EntrantChanged` and `PairingChanged` replace the item with that number, or add one at the end of the list.
struct EntrantChanged {
    std::string tournament;
    int number = 0;
    Entrant entrant;
};

struct PairingChanged {
    std::string tournament;
    int number = 0;
    Pairing pairing;
};

}  // namespace ttt::server
