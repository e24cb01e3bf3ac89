#include "server/core/core.hpp"

#include <algorithm>

#include "server/core/history/requests.hpp"

namespace ttt::server {

Core::Core(const Policy& policy, const Clock& clock, Random& random, const Recovery& recovery)
    : context_{policy, clock, random},
      sessions_(
          context_, [this](ConnectionId connection) { return watchers_.is_watching(connection); },
          std::bind_front(&Core::session_ended, this)),
      seating_(context_, matches_, recovery.last_match_key) {
    context_.policy.invite = recovery.invite;
    if (!policy.invite.empty() || policy.has_no_invite) {
        set_invite(policy.invite);
    }
    context_.router.on(this, &Core::hello);
    context_.router.on(this, &Core::use);
    add_history_requests(context_, computer_turns_, paused_);
    matches_.subscribe(watchers_);
    matches_.subscribe(clocks_);
    matches_.subscribe(computer_turns_);
    matches_.subscribe(chat_);
    matches_.subscribe(lobby_);
    matches_.subscribe(tournaments_.runner);
    matches_.subscribe(mistake_searches_);
    for (const StoredMatch& stored : recovery.remote_matches) {
        seating_.restore(Match(stored));
    }
    for (const StoredTournament& stored : recovery.tournaments) {
        tournaments_.live.open(stored);
    }
    for (const StoredMatch& stored : recovery.remote_matches) {
        const Terms& terms = stored.setup.terms;
        LiveMatch* live = matches_.with_key(stored.setup.key);
        if (live != nullptr && terms.is_in_tournament() &&
            tournaments_.live.with_code(terms.tournament) == nullptr) {
            tournaments_.runner.release(*live);
        }
    }
}

void Core::connected(ConnectionId connection, std::string address) {
    sessions_.begin(connection, std::move(address));
}

void Core::requested(ConnectionId connection, const Request& request) {
    context_.play_clock.tick();
    const Session* session = sessions_.heard_from(connection);
    if (session == nullptr) {
        return;
    }
    context_.reply_if_failed(connection, context_.router.route(context_.policy, *session, request));
}

MaybeError Core::hello(const Session& session, const request::Hello& hello) {
    presence_.signing_in({hello.name, name_key(hello.name)});
    return sign_ins_.hello(session, hello);
}

MaybeError Core::use(const Session& session, const request::Use& use) {
    const Features features = use.named();
    const bool is_engaged = session.player && lobby_.validate_new_match(*session.player);
    if (is_engaged && session.features.variants && !features.variants) {
        return Error{ErrorCode::not_allowed, "You can't stop using variants while you play or wait."};
    }
    sessions_.use(session.connection, features);
    if (session.player) {
        tournaments_.live.mark_dirty_for(*session.player);
    }
    return context_.reply(session.connection, Ok{});
}

// Closing an open server sends away the strangers who are watching a match.
void Core::set_invite(const std::string& phrase) {
    const std::string before = std::exchange(context_.policy.invite, phrase);
    if (before != phrase) {
        context_.outbox.record(InviteChanged{phrase});
    }
    const auto is_stranger = [&](const Session& session) {
        return before.empty() && !session.is_admitted(context_.policy) &&
               watchers_.is_watching(session.connection);
    };
    for (const ConnectionId connection : sessions_.connections_where(is_stranger)) {
        sessions_.dismiss(connection, not_admitted());
    }
}

void Core::disconnected(ConnectionId connection) {
    context_.play_clock.tick();
    sessions_.end(connection);
}

void Core::host_changed(const HostChanges& changes) {
    const auto keys_of = [](const std::vector<Name>& names) {
        std::unordered_set<std::string> keys;
        std::ranges::transform(names, std::inserter(keys, keys.end()), &Name::key);
        return keys;
    };
    context_.banned_keys = keys_of(changes.bans);
    context_.silenced_keys = keys_of(changes.silences);
    change_names(changes.name_changes);
    for (const HostChanges::TournamentChange& change : changes.tournaments) {
        tournaments_.requests.host_changed(change);
    }
    const auto may_hear = [this](const Session& session) {
        return session.is_admitted(context_.policy) || !session.codes.empty();
    };
    for (const std::string& text : changes.announcements) {
        context_.outbox.deliver(
            {.message = Announcement{text}, .watchers = sessions_.connections_where(may_hear)});
    }
}

std::optional<Name> Core::name_in_memory(const std::string& digest) const {
    for (const auto& names :
         {sessions_.members(), matches_.players(), lobby_.offerers(), tournaments_.live.players()}) {
        const auto found =
            std::ranges::find(names, digest, [](const Name& name) { return name_digest(name.key); });
        if (found != names.end()) {
            return *found;
        }
    }
    return std::nullopt;
}

void Core::change_names(std::vector<HostChanges::NameChange> changes) {
    if (changes.empty()) {
        return;
    }
    const NamesChanged heard{changes.back().number};
    // Deletions come first, since another player may have been given a name that they freed.
    std::ranges::stable_partition(changes,
                                  [](const auto& change) { return change.name.text == deleted_name; });
    for (const HostChanges::NameChange& change : changes) {
        change_name(change);
    }
    context_.outbox.record(heard);
}

// A renamed player's client signs in again, and finds their seat waiting.
void Core::change_name(const HostChanges::NameChange& change) {
    const auto old_name = name_in_memory(change.old_digest);
    if (!old_name || *old_name == change.name) {
        return;
    }
    const Error why = change.name.text == deleted_name
                          ? Error{ErrorCode::token_reset, "The host has deleted this name."}
                          : Error{ErrorCode::renamed, "The host has renamed you " + change.name.text + "."};
    const std::vector<ConnectionId> connections = sessions_.connections_of(*old_name);
    for (const ConnectionId connection : connections) {
        sessions_.dismiss(connection, why);
    }
    lobby_.withdraw(*old_name);
    matches_.rename(*old_name, change.name);
    tournaments_.live.rename(*old_name, change.name);
    if (LiveMatch* live = matches_.of(change.name)) {
        matches_.publish(*live);
    }
}

bool Core::banned(const Name& player) {
    const std::vector<ConnectionId> connections = sessions_.connections_of(player);
    const bool was_here = !connections.empty() || matches_.of(player) != nullptr;
    for (const ConnectionId connection : connections) {
        sessions_.dismiss(connection, name_is_banned());
    }
    lobby_.withdraw(player);
    presence_.expelled(player);
    tournaments_.requests.player_banned(player);
    return was_here;
}

bool Core::token_reset(const HostChanges::TokenReset& reset) {
    bool was_here = false;
    for (const ConnectionId connection : sessions_.connections_of(reset.player)) {
        if (sessions_.at(connection).token_resets < reset.count) {
            sessions_.dismiss(connection, {ErrorCode::token_reset, "The host has reset this name's token."});
            was_here = true;
        }
    }
    return was_here;
}

void Core::committed(const std::vector<SignInResult>& results) {
    context_.play_clock.commit_ended();
    context_.outbox.committed();
    for (const SignInResult& result : results) {
        if (auto token = sign_ins_.accept(result)) {
            const Settings* settings = settings_awaiting(result);
            MaybeError error = settings != nullptr
                                   ? sessions_.at(result.connection).validate_seating(settings->variant)
                                   : std::nullopt;
            if (!error) {
                admit(result, std::move(*token));
            }
            context_.reply_if_failed(result.connection, std::move(error));
        }
    }
}

void Core::resume(ConnectionId connection, const Continuation& continuation) {
    if (const Session* session = sessions_.heard_from(connection)) {
        context_.reply_if_failed(connection, continuation(*session));
    }
}

void Core::answered(ConnectionId connection, const Message& reply) {
    resume(connection, [&](const Session& session) {
        watchers_.end_load(connection);  // the query may have been a `watch`'s
        // A tournament's code admits to its replays.
        return reply.is<Replay>() ? context_.reply(connection, reply)
                                  : context_.reply_if_admitted(session, reply);
    });
}

void Core::hashed(ConnectionId connection, const std::string& hash) {
    if (const Session* session = sessions_.heard_from(connection)) {
        sign_ins_.hashed(*session, hash);
    }
}

void Core::searched(const SearchJob& job, const Decision& decision) {
    if (const auto* match = std::get_if<MatchKey>(&job.owner)) {
        computer_turns_.move_found(*match, job, decision);
    } else {
        answered(std::get<ConnectionId>(job.owner), Hint{decision.cell, decision.side});
    }
}

void Core::searched(const MistakeJob& job, MistakeJobResult result) {
    const bool has_failed = result.has_failed;
    mistake_searches_.searched(job.connection, std::move(result));
    puzzles_.end_wait(job.connection, has_failed);
}

Instant Core::next_deadline() const {
    const Instant of_play =
        context_.play_clock.next_tick(std::min(clocks_.next_deadline(), lobby_.next_deadline()));
    return std::min({of_play, guesses_.next_deadline(), sign_ins_.next_deadline(), sessions_.next_deadline(),
                     tournaments_.director.next_deadline(), tournaments_.followers.next_deadline(),
                     mistake_searches_.next_deadline(), puzzles_.next_deadline()});
}

void Core::expire(Instant up_to) {
    context_.play_clock.tick();
    clocks_.expire(context_.play_clock.as_of(up_to));
    lobby_.expire(context_.play_clock.as_of(up_to));
    guesses_.expire(up_to);
    sign_ins_.expire(up_to);
    sessions_.expire(up_to);
    tournaments_.director.expire(up_to);
    tournaments_.followers.expire(up_to);
    puzzles_.expire(up_to);
}

Work Core::take_work(bool may_commit) {
    context_.play_clock.tick();
    tournaments_.director.proceed();
    mistake_searches_.proceed();
    Work work = context_.outbox.take_work(may_commit);
    clocks_.start_told();
    if (work.transaction) {
        context_.play_clock.commit_began();
    }
    return work;
}

bool Core::empty() const {
    return sessions_.empty() && sign_ins_.empty() && lobby_.empty() && live_matches() == 0 &&
           watchers_.empty() && paused_.empty() && chat_.empty() && tournaments_.live.empty() &&
           tournaments_.followers.empty() && mistake_searches_.empty() && puzzles_.empty();
}

const Settings* Core::settings_awaiting(const SignInResult& result) const {
    if (const LiveMatch* live = matches_.of(result.name)) {
        return &live->setup().settings;
    }
    if (result.local_match && !sessions_.connection_of(result.name)) {
        return &result.local_match->setup.settings;
    }
    return lobby_.settings_of(lobby_.code_of(result.name).value_or(""));
}

void Core::admit(const SignInResult& result, std::string token) {
    // If the player is connected, memory holds all of their state, and is newer than what was loaded.
    const auto earlier = sessions_.connection_of(result.name);
    if (earlier) {
        sessions_.dismiss(*earlier, {ErrorCode::replaced, "This name has signed in somewhere else."},
                          Sessions::Ending::taken_over);
    }
    const Caller player{result.connection, sessions_.sign_in(result, std::move(token))};
    if (!earlier && result.local_match) {
        seating_.restore(Match(*result.local_match));
    }
    if (!earlier) {
        paused_.load(player.name, result.paused_matches);
    }
    const LiveMatch* live = matches_.of(player.name);
    const MatchSetup* paused = paused_.find(player.name);
    context_.reply(player.connection,
                   Welcome{.name = player.name.text,
                           .match = live != nullptr ? std::optional(live->setup().id) : std::nullopt,
                           .code = lobby_.code_of(player.name),
                           .grace_seconds = static_cast<int>(context_.policy.grace.count()),
                           .paused = paused != nullptr ? std::optional(paused->id) : std::nullopt,
                           .remembered = result.remembered,
                           .tournament = tournaments_.live.awaiting(player.name)});
    lobby_.player_arrived(player);
    presence_.arrived(player);
    tournaments_.live.presence_changed(player.name);
}

void Core::session_ended(const Session& session, Sessions::Ending ending) {
    context_.outbox.cancel_jobs_of(session.connection);
    watchers_.leave(session.connection);
    tournaments_.followers.session_ended(session);
    guesses_.forget(session.connection);
    sign_ins_.session_ended(session);
    mistake_searches_.forget(session.connection);
    puzzles_.forget(session.connection);
    if (session.player) {
        lobby_.connection_ended(*session.player);
        tournaments_.live.presence_changed(*session.player);
        if (ending != Sessions::Ending::taken_over) {
            presence_.left(*session.player);
            paused_.unload(*session.player);
            chat_.player_left(*session.player);
        }
    }
}

}  // namespace ttt::server
