#include "server/core/queries.hpp"

namespace ttt {
namespace {

Error not_found(const char* what) {
    return {ErrorCode::not_found, std::string("There is no such ") + what + "."};
}

template <class Found>
Answer or_not_found(std::optional<Found> found, const char* what) {
    return found ? Message(std::move(*found)) : not_found(what);
}

struct Answerer {
    Backend& backend;
    std::int64_t now;

    Answer operator()(const request::Show& show) const {
        auto match = backend.find_match(show.match);
        return match ? Answer(MatchToShow{std::move(*match), show.moves}) : not_found("match");
    }

    Answer operator()(const request::Watch& watch) const {
        auto match = backend.find_match(watch.match.value_or(""));
        return match ? Answer(MatchToWatch{std::move(*match), watch}) : not_found("match");
    }

    Answer operator()(const request::Replay& replay) const {
        auto match = backend.find_match(replay.match);
        if (match && !match->outcome) {
            return Error{ErrorCode::not_allowed, "A match can be replayed only once it has ended."};
        }
        return match ? Answer(MatchToReview{std::move(*match), replay.offset}) : not_found("match");
    }

    Answer operator()(const LastMatchOf& last) const {
        const auto match = backend.find_match(backend.last_ended_match(last.player).value_or(""));
        if (!match) {
            return MatchToRepeat{};
        }
        // One that was set aside may have ended later than one that began after it.
        if (const auto named = backend.find_match(last.expected.value_or(""));
            named && named->ended_at > match->ended_at && named->setup.terms.is_local() &&
            named->setup.players[0].key == last.player.key) {
            return MatchToRepeat{named->setup};
        }
        if (last.expected && *last.expected != match->setup.id) {
            return Error{ErrorCode::stale, "You have played another match since that one."};
        }
        const Name& opponent = match->setup.opponent_of(last.player);
        const bool has_moved_on =
            !match->setup.terms.is_local() && backend.last_ended_match(opponent) != match->setup.id;
        return has_moved_on ? MatchToRepeat{} : MatchToRepeat{match->setup};
    }

    Answer operator()(const GuestLookup& lookup) const {
        return GuestToSeat{lookup.play, !backend.has_player(lookup.guest)};
    }

    Answer operator()(const request::Stats& stats) const {
        return or_not_found(backend.stats(stats), "player");
    }
    Answer operator()(const request::History& history) const {
        return or_not_found(backend.history(history), "player");
    }
    Answer operator()(const request::Leaderboard& board) const { return backend.leaderboard(board, now); }
    Answer operator()(const request::Profile& profile) const {
        return or_not_found(backend.profile(profile, now), "player");
    }
    Answer operator()(const request::Summary& summary) const {
        return or_not_found(backend.summary(summary.match), "match");
    }
};

}  // namespace

Answer answer_query(Backend& backend, const QueryJob& job) {
    return std::visit(Answerer{backend, job.unix_seconds}, job.query);
}

}  // namespace ttt
