#include "server/core/tournaments/requests.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/core/tournaments/reports.hpp"

namespace ttt::server {
namespace {

// Entrants who have left keep their rows, so this is more than a tournament's limit on entrants.
constexpr std::size_t max_entrant_rows = 4096;
// Keeps someone who enters and leaves without end from holding up the start.
constexpr int max_seeding_reads = 10;

Error not_allowed(std::string why) {
    return {ErrorCode::not_allowed, std::move(why)};
}

Error has_ended() {
    return not_allowed("That tournament has ended.");
}

MaybeError validate_start(const LiveTournament& live) {
    if (live.status() != TournamentStatus::open) {
        return live.status() == TournamentStatus::ended ? has_ended()
                                                        : not_allowed("That tournament has already started.");
    }
    return live.stored.entrant_count() < 2 ? not_allowed("A tournament needs two entrants at least.")
                                           : MaybeError();
}

// A round robin keeps the order of entry, so that a schedule printed before the start holds.
std::vector<Name> players_to_seed(const LiveTournament& live) {
    std::vector<Name> players;
    for (const Entrant& entrant : live.stored.entrants) {
        if (entrant.is_playing() && live.options().format != Format::round_robin) {
            players.push_back(entrant.name);
        }
    }
    return players;
}

// Whether a later pairing was made from this one's result.
bool has_been_built_on(const StoredTournament& knockout, int number) {
    const Pairing& pairing = knockout.pairings[number];
    return pairing.stage < knockout.progress.stage ||
           std::any_of(
               knockout.pairings.begin() + number + 1, knockout.pairings.end(),
               [&](const Pairing& later) {
                   return std::ranges::is_permutation(later.entrants, pairing.entrants);
               });
}

}  // namespace

template <class Type>
void TournamentRequests::on(auto handle) {
    context_.router.on<Type>([this, handle](const Session& session, const Type& asked) {
        return with_tournament(session, asked.tournament,
                               [handle, asked](const Session& asker, LiveTournament& live) {
                                   return handle(asker, live, asked);
                               });
    });
}

template <class Type>
void TournamentRequests::on_change(auto change) {
    on<Type>([this, change](const Session& session, LiveTournament& live, const Type& asked) {
        const MaybeError error = change(session, live, asked);
        return error ? error : report(session, live);
    });
}

template <class Type>
void TournamentRequests::on_organisers_change(auto change) {
    on_change<Type>([this, change](const Session& session, LiveTournament& live, const Type& asked) {
        const MaybeError error = validate_organiser(session, live);
        return error ? error : change(live, asked);
    });
}

TournamentRequests::TournamentRequests(Context& context, LiveTournaments& tournaments, Director& director,
                                       PairingRunner& runner, Followers& followers, Holds& holds,
                                       Sessions& sessions, Guesses& guesses)
    : context_(context),
      tournaments_(tournaments),
      director_(director),
      runner_(runner),
      followers_(followers),
      holds_(holds),
      sessions_(sessions),
      guesses_(guesses),
      new_tournaments_(context.clock, new_tournament_rate, context.policy.limit_by_address),
      new_by_organiser_(context.clock, organisers_rate, context.policy.limit_by_address) {
    context.router.on(this, &TournamentRequests::create);
    context.router.on(this, &TournamentRequests::list);
    context.router.on(this, &TournamentRequests::follow);
    on<request::Tournament>([this](const Session& session, LiveTournament& live, const auto& asked) {
        return report(session, live, asked.page);
    });
    on<request::Pairings>([this](const Session& session, LiveTournament& live, const auto& asked) {
        return context_.reply(session.connection, pairings_of(context_, live, asked));
    });
    on<request::Series>([this](const Session& session, LiveTournament& live, const auto& asked) {
        return report_series(session, live, asked.page);
    });
    on<request::TournamentStart>([this](const Session& session, LiveTournament& live, const auto&) {
        const MaybeError error = validate_organiser(session, live);
        return error ? error : start(session, live);
    });
    on_change<request::TournamentJoin>([this](const Session& session, LiveTournament& live, const auto&) {
        const MaybeError error = session.validate_seating(live.setup().settings.variant);
        return error ? error : enter(live, caller_of(session).name);
    });
    on_change<request::TournamentLeave>([this](const Session& session, LiveTournament& live, const auto&) {
        return leave(live, caller_of(session).name);
    });
    on_organisers_change<request::TournamentAdd>([this](LiveTournament& live, const auto& asked) {
        return enter(live, computer_name(asked.skill()), asked.skill());
    });
    on_organisers_change<request::TournamentRemove>(
        [this](LiveTournament& live, const auto& asked) { return remove(live, asked.name); });
    on_organisers_change<request::TournamentJudge>(
        [this](LiveTournament& live, const auto& asked) { return judge(live, asked); });
    on_organisers_change<request::TournamentHold>(
        [this](LiveTournament& live, const auto& asked) { return hold(live, asked.hold); });
    on_organisers_change<request::TournamentStop>(
        [this](LiveTournament& live, const auto&) { return stop(live); });
}

MaybeError TournamentRequests::create(const Session& session, const request::TournamentCreate& asked) {
    if (!asked.series) {
        return create_in(session, asked, "");
    }
    return with_tournament(
        session, *asked.series, [this, asked](const Session& asker, LiveTournament& earlier) {
            const MaybeError error = validate_organiser(asker, earlier);
            return error ? error : create_in(asker, asked, earlier.setup().first_of_series());
        });
}

MaybeError TournamentRequests::create_in(const Session& session, const request::TournamentCreate& asked,
                                         const std::string& series) {
    const std::string code = context_.new_code();
    const auto read = [code, series](Backend& backend) {
        return std::pair(backend.find_tournament(code).has_value(),
                         series.empty() ? 0 : backend.series(series).size());
    };
    return context_.query(
        session, read,
        [this, code, asked, series](const Session& organiser, const auto& found) -> MaybeError {
            const auto [is_used, length] = found;
            if (length >= max_series_length) {
                return not_allowed("A series has " + std::to_string(max_series_length) +
                                   " tournaments at most. Begin a new one.");
            }
            return is_used || tournaments_.with_code(code) != nullptr ? create_in(organiser, asked, series)
                                                                      : make(organiser, code, asked, series);
        });
}

MaybeError TournamentRequests::report_series(const Session& session, const LiveTournament& live,
                                             const request::Page& page) {
    return context_.query(
        session,
        [first = live.setup().first_of_series()](Backend& backend) {
            return series_table_of(backend.series(first));
        },
        [this, page](const Session& asker, const SeriesTable& table) {
            return context_.reply(asker.connection, report_on(context_, table, page));
        },
        page);
}

MaybeError TournamentRequests::list(const Session& session, const request::Tournaments& asked) {
    return context_.query(
        session,
        [wanted = TournamentList{asked.page, session.member()}](Backend& backend) {
            return backend.tournaments(wanted);
        },
        [this](const Session& asker, const std::vector<TournamentHeading>& headings) {
            return context_.reply_if_admitted(asker, list_of(context_, tournaments_, headings));
        },
        asked.page);
}

MaybeError TournamentRequests::follow(const Session& session, const request::Follow& asked) {
    if (!asked.tournament) {
        followers_.stop(session);
        return context_.reply(session.connection, Ok{});
    }
    return with_tournament(session, *asked.tournament,
                           [this, details = asked.details](const Session& asker, LiveTournament& live) {
                               followers_.follow(asker, live, details);
                               holds_.update(live);
                               return report(asker, live, {}, details);
                           });
}

MaybeError TournamentRequests::with_tournament(const Session& session, const std::string& typed_code,
                                               const Use& use) {
    const std::string code = code_as_typed(typed_code);
    const auto resume = [this, code, use](const Session& asker,
                                          const std::optional<StoredTournament>& stored) -> MaybeError {
        if (LiveTournament* live = tournaments_.with_code(code)) {
            return serve(asker, *live, use);
        }
        return stored
                   ? serve(asker, tournaments_.open(*stored), use)
                   : guesses_.count_wrong(asker, Guess::of_code(code),
                                          {ErrorCode::not_found, "There is no tournament with that code."});
    };
    const auto find = [this, &session, code, use, resume] {
        LiveTournament* live = tournaments_.with_code(code);
        return live != nullptr
                   ? serve(session, *live, use)
                   : context_.query(
                         session, [code](Backend& backend) { return backend.find_tournament(code); }, resume);
    };
    guesses_.judge_when_allowed(
        session, has_the_code(session, code) ? std::vector<Guess>() : std::vector{Guess::of_code(code)},
        find);
    return std::nullopt;
}

MaybeError TournamentRequests::serve(const Session& session, LiveTournament& live, const Use& use) {
    sessions_.note_code(session.connection, live.code());
    if (live.status() == TournamentStatus::ended) {
        tournaments_.mark_dirty(live.code());  // keeps it in memory for the next page
    }
    return use(session, live);
}

MaybeError TournamentRequests::validate_organiser(const Session& session, const LiveTournament& live) const {
    const Name& organiser = live.setup().organiser;
    return session.is_member(organiser)
               ? MaybeError()
               : not_allowed("Only the organiser, " + context_.shown_name(organiser) + ", can do that.");
}

void TournamentRequests::player_banned(const Name& player) {
    for (const std::string& code : tournaments_.entered_by(player)) {
        LiveTournament& live = *tournaments_.with_code(code);
        runner_.remove(live, live.entrants_by_key.at(player.key));
    }
    for (const std::string& code : tournaments_.organised_by(player)) {
        stop(*tournaments_.with_code(code));
    }
}

void TournamentRequests::host_changed(const HostChanges::TournamentChange& change) {
    if (LiveTournament* live = tournaments_.with_code(change.code)) {
        tournaments_.transfer(*live, change.organiser);
        if (change.is_ended) {
            stop(*live);
        }
    }
}

// A code that the session has already is no guess, so it needn't wait for others' wrong ones.
bool TournamentRequests::has_the_code(const Session& session, const std::string& code) const {
    const LiveTournament* live = tournaments_.with_code(code);
    return session.knows(code) ||
           (live != nullptr && session.player &&
            (session.is_member(live->setup().organiser) || live->entrant_with(session.player->key)));
}

MaybeError TournamentRequests::validate_making(const Name& organiser,
                                               const request::TournamentCreate& create) const {
    if (tournaments_.organised_by(organiser).size() >= max_tournaments_of_an_organiser) {
        return not_allowed("You have " + std::to_string(max_tournaments_of_an_organiser) +
                           " tournaments that haven't ended. End one of them first.");
    }
    if (tournaments_.size() >= max_live_tournaments) {
        return not_allowed("This server has too many tournaments at once.");
    }
    if (create.options.listed && context_.silenced_keys.contains(organiser.key)) {
        return not_allowed("The host has silenced you, so a tournament of yours can't be listed.");
    }
    return std::nullopt;
}

MaybeError TournamentRequests::make(const Session& session, const std::string& code,
                                    const request::TournamentCreate& create, const std::string& series) {
    const Name organiser = caller_of(session).name;
    const auto settings = create.match_settings();
    if (!settings) {
        return settings.error();
    }
    if (MaybeError error = validate_making(organiser, create)) {
        return error;
    }
    if (!new_by_organiser_.try_spend(organiser.key)) {
        return Error{ErrorCode::rate_limited, "You have made too many tournaments.",
                     whole_ms(new_by_organiser_.wait(organiser.key))};
    }
    if (!new_tournaments_.try_spend(session.address)) {
        return Error{ErrorCode::rate_limited, "Too many tournaments have come from your address.",
                     whole_ms(new_tournaments_.wait(session.address))};
    }
    const std::int64_t expires_at =
        context_.clock.unix_seconds() + std::chrono::seconds(longest_open).count();
    TournamentSetup setup{code,           create.title, organiser,
                          create.options, *settings,    effective_openings(create.openings)};
    setup.series = series;
    setup.options.rated = can_be_rated(setup.options.rated && setup.options.counted, setup.openings);
    return report(session, tournaments_.make(std::move(setup), {.ends_at = expires_at}));
}

MaybeError TournamentRequests::enter(LiveTournament& live, const Name& name, std::optional<Skill> skill) {
    const std::vector<Entrant>& entrants = live.stored.entrants;
    const auto known = live.entrant_with(name.key);
    Entrant entrant = known ? entrants[*known] : Entrant{name, Attendance::withdrawn};
    if (entrant.is_playing()) {
        return std::nullopt;
    }
    if (live.status() == TournamentStatus::ended) {
        return has_ended();
    }
    if (entrant.attendance == Attendance::removed) {
        return not_allowed(name.text + " has been removed from that tournament, and can't come back.");
    }
    if (!entrant.is_in_table()) {
        const int count = live.stored.entrant_count();
        const bool is_late = live.status() == TournamentStatus::running;
        if (is_late && !live.options().takes_latecomers()) {
            return not_allowed("That tournament has started, and only a Swiss or an arena takes latecomers.");
        }
        if (is_late && director_.is_past_last_pairing(live)) {
            return not_allowed("It is too late to enter: that tournament's last matches have been paired.");
        }
        if (count >= live.options().max_entrants() || (!known && entrants.size() >= max_entrant_rows)) {
            return not_allowed("That tournament is full.");
        }
        entrant.seed = is_late ? count + 1 : 0;
    }
    tournaments_.set_entrant(live, known.value_or(static_cast<int>(entrants.size())),
                             {.name = name, .seed = entrant.seed, .skill = skill});
    return std::nullopt;
}

// A match that the player has begun goes on.
MaybeError TournamentRequests::leave(LiveTournament& live, const Name& name) {
    const auto known = live.entrant_with(name.key);
    if (known && live.stored.entrants[*known].is_playing() && live.status() != TournamentStatus::ended) {
        Entrant entrant = live.stored.entrants[*known];
        entrant.attendance = Attendance::withdrawn;
        tournaments_.set_entrant(live, *known, std::move(entrant));
    }
    return std::nullopt;
}

MaybeError TournamentRequests::remove(LiveTournament& live, const std::string& typed_name) {
    const auto name = parse_name(typed_name);
    const auto known = live.entrant_with(name ? name->key : name_key(typed_name));
    if (!known) {
        return Error{ErrorCode::not_found, "Nobody of that name has entered."};
    }
    if (live.status() == TournamentStatus::ended) {
        return has_ended();
    }
    runner_.remove(live, *known);
    return std::nullopt;
}

MaybeError TournamentRequests::judge(LiveTournament& live, const request::TournamentJudge& judge) {
    const HalfPoints half_points{static_cast<int>(2 * judge.points[0]),
                                 static_cast<int>(2 * judge.points[1])};
    if (judge.pairing < 1 || judge.pairing > std::ssize(live.stored.pairings)) {
        return Error{ErrorCode::not_found, "There is no pairing with that number."};
    }
    Pairing pairing = live.stored.pairings[judge.pairing - 1];
    if (const int at_stake = live.stored.half_points_at_stake(); half_points[0] + half_points[1] > at_stake) {
        return Error{ErrorCode::bad_request,
                     "The points can add up to " + std::to_string(at_stake / 2) + " at most."};
    }
    if (pairing.is_bye() && half_points[1] > 0) {
        return Error{ErrorCode::bad_request, "A bye has no second player to give points to."};
    }
    if (!pairing.half_points && live.status() != TournamentStatus::ended) {
        return not_allowed("That pairing hasn't ended yet.");
    }
    if (live.options().format == Format::knockout && has_been_built_on(live.stored, judge.pairing - 1)) {
        return not_allowed(
            "In a knockout, a result can be overruled only until the next pairing is made from it.");
    }
    pairing.half_points = half_points;
    pairing.is_judged = true;
    tournaments_.set_pairing(live, judge.pairing - 1, std::move(pairing));
    return std::nullopt;
}

MaybeError TournamentRequests::hold(LiveTournament& live, bool is_held) {
    if (live.status() == TournamentStatus::running) {
        holds_.set_organisers_hold(live, is_held);
    } else if (is_held) {
        return live.status() == TournamentStatus::ended
                   ? has_ended()
                   : not_allowed("That tournament hasn't started, so there is nothing to hold.");
    }
    return std::nullopt;
}

MaybeError TournamentRequests::stop(LiveTournament& live) {
    if (live.status() != TournamentStatus::ended) {
        tournaments_.end(live);
        followers_.tell_stopped(live);
    }
    return std::nullopt;
}

MaybeError TournamentRequests::start(const Session& session, LiveTournament& live) {
    if (director_.go_on_now(live)) {
        return report(session, live);
    }
    if (MaybeError error = validate_start(live)) {
        return error;
    }
    return seed_and_start(session, live, max_seeding_reads);
}

// Someone may enter or be renamed while the ratings are read, and then the ratings are read again.
MaybeError TournamentRequests::seed_and_start(const Session& session, const LiveTournament& live,
                                              int reads_left) {
    const std::vector<Name> players = players_to_seed(live);
    const auto read = [players, category = live.setup().settings.category()](Backend& backend) {
        std::map<std::string, double> by_key;
        for (const Name& player : players) {
            if (const auto rating = backend.rating(player, category)) {
                by_key.emplace(player.key, *rating);
            }
        }
        return by_key;
    };
    return context_.query(session, read,
                          [this, code = live.code(), players, reads_left](const Session& organiser,
                                                                          const auto& ratings) -> MaybeError {
                              LiveTournament* now = tournaments_.with_code(code);
                              if (MaybeError error = now != nullptr ? validate_start(*now) : has_ended()) {
                                  return error;
                              }
                              if (MaybeError error = validate_organiser(organiser, *now)) {
                                  return error;
                              }
                              if (reads_left > 1 && players_to_seed(*now) != players) {
                                  return seed_and_start(organiser, *now, reads_left - 1);
                              }
                              director_.start(*now, ratings);
                              return report(organiser, *now);
                          });
}

MaybeError TournamentRequests::report(const Session& session, const LiveTournament& live,
                                      const request::Page& page, bool with_pairings) {
    context_.outbox.reply(session.connection,
                          report_on(context_, sessions_, live, {page, session.player, with_pairings}));
    return std::nullopt;
}

}  // namespace ttt::server
