#include "server/core/history/requests.hpp"

namespace ttt::server {
namespace {

// The reply is what `read` finds, or else that there is no such `what`.
MaybeError reply_from_storage(Context& context, const Session& session, const char* what, const auto& read,
                              const request::Page& page = {}) {
    const auto reply = [&context, what](const Session& asker, const auto& found) {
        return context.reply_if_admitted(asker, found ? Message(*found) : not_found(what));
    };
    return context.query(session, read, reply, page);
}

void add_lists(Context& context) {
    context.router.on<request::Stats>([&context](const Session& session, const request::Stats& stats) {
        return reply_from_storage(
            context, session, "player", [stats](Backend& backend) { return backend.stats(stats); },
            stats.page);
    });
    context.router.on<request::History>([&context](const Session& session, const request::History& history) {
        return reply_from_storage(
            context, session, "player", [history](Backend& backend) { return backend.history(history); },
            history.page);
    });
    context.router.on<request::Leaderboard>([&context](const Session& session, request::Leaderboard board) {
        if (const auto& member = session.member(); member && !board.name) {
            board.name = member->text;
        }
        const auto read = [board, now = context.clock.unix_seconds()](Backend& backend) {
            return backend.leaderboard(board, now);
        };
        return reply_from_storage(context, session, "season", read, board.page);
    });
    context.router.on<request::Boards>([&context](const Session& session, const request::Boards&) {
        return context.query(
            session, [](Backend& backend) { return backend.boards(); },
            [&context](const Session& asker, const Boards& boards) {
                return context.reply_if_admitted(asker, boards);
            });
    });
    context.router.on<request::Profile>([&context](const Session& session, const request::Profile& profile) {
        const auto read = [profile, now = context.clock.unix_seconds()](Backend& backend) {
            return backend.profile(profile, now);
        };
        return reply_from_storage(context, session, "player", read);
    });
    context.router.on<request::Summary>([&context](const Session& session, const request::Summary& summary) {
        return reply_from_storage(context, session, "match",
                                  [summary](Backend& backend) { return backend.summary(summary.match); });
    });
}

MaybeError replay_match(Context& context, const Session& session, const request::Replay& replay) {
    return context.query(
        session, [replay](Backend& backend) { return backend.find_match(replay.match); },
        [&context, replay](const Session& asker, std::optional<StoredMatch> match) -> MaybeError {
            if (!match || !match->outcome) {
                return context.reply_if_admitted(
                    asker,
                    match ? Error{ErrorCode::not_allowed, "A match can be replayed only once it has ended."}
                          : not_found("match"));
            }
            if (!context.may_see(asker, match->setup.terms)) {
                return not_admitted();
            }
            for (Name& player : match->setup.players) {
                player.text = context.shown_name(player);
            }
            context.outbox.review({asker.connection,
                                   MatchToReview{std::move(*match), replay.offset, replay.review},
                                   asker.address});
            return std::nullopt;
        });
}

}  // namespace

void add_history_requests(Context& context, ComputerTurns& computer, PausedMatches& paused) {
    add_lists(context);
    context.router.on<request::Replay>([&context](const Session& session, const request::Replay& replay) {
        return replay_match(context, session, replay);
    });

    const auto study = [&computer, &paused](const Session& session, const auto& subject) {
        MaybeError error = computer.think_about(session, {session.connection, subject, session.address});
        if (!error && session.player) {
            paused.note_analysis(*session.player, subject.game);
        }
        return error;
    };
    context.router.on<request::Analyse>([study](const Session& session, const request::Analyse& analyse) {
        return study(session, PositionToAnalyse{*analyse.so_far.game()});
    });
    context.router.on<request::Review>([study](const Session& session, const request::Review& review) {
        return study(session, GameToReview{*review.so_far.game(), review.opening.value_or(0)});
    });
}

}  // namespace ttt::server
