#include "server/core/matches/referee.hpp"

#include <algorithm>

#include "server/core/paging.hpp"

namespace ttt {
namespace {

constexpr std::size_t match_id_length = 12;

LiveMatch* lookup(const std::unordered_map<std::string, LiveMatch*>& tables, const std::string& key) {
    const auto found = tables.find(key);
    return found == tables.end() ? nullptr : found->second;
}

Error no_match() {
    return {ErrorCode::no_match, "You aren't in a match."};
}

}  // namespace

Referee::Referee(Context& context, Watchers& watchers, const Recovery& recovery)
    : context_(context), watchers_(watchers), last_key_(recovery.last_match_key) {
    for (const StoredMatch& stored : recovery.remote_matches) {
        restore(stored);
    }
}

const LiveMatch* Referee::match_of(const Name& player) const {
    return lookup(by_player_key_, player.key);
}

const LiveMatch* Referee::match_with_id(const std::string& id) const {
    return lookup(by_id_, id);
}

std::vector<MatchEntry> Referee::public_matches(const request::Page& page) const {
    std::vector<MatchEntry> entries;
    for_each_in_page(public_tables_, page,
                     [&](const auto& listed) { entries.push_back(listed.second->match.entry()); });
    return entries;
}

void Referee::start(Pairing pairing, ConnectionId reply_to) {
    const bool player1_is_x = pairing.opponent == Opponent::computer || context_.random.below(2) == 0;
    MatchSetup setup{.key = ++last_key_,
                     .id = context_.random.code(match_id_length),
                     .opponent = pairing.opponent,
                     .settings = pairing.settings,
                     .players = std::move(pairing.players),
                     .player1_symbol = player1_is_x ? Symbol::x : Symbol::o,
                     .started_at = context_.clock.unix_seconds()};
    context_.outbox.record(MatchBegan{setup});
    LiveMatch& live = open_table(Match(std::move(setup)));
    for (Seat seat = 0; seat < live.people(); ++seat) {
        if (pairing.connections[seat]) {
            live.seats[seat] = {.connection = pairing.connections[seat]};
        }
    }
    publish(live, reply_to);
}

void Referee::restore(const StoredMatch& stored) {
    schedule(open_table(Match(stored)));
}

void Referee::player_arrived(Caller player) {
    LiveMatch* live = seated_at(player.name);
    if (live == nullptr) {
        return;
    }
    LiveMatch::Attendance& attendance = live->seats[live->seat_of(player.name)];
    const bool is_takeover = attendance.connection.has_value();
    attendance = {.connection = player.connection};
    if (is_takeover) {  // nothing has changed for anyone else
        context_.outbox.push(player.connection, live->state(context_.clock.now()));
    } else {
        prompt_computer(*live);
        publish(*live);
    }
}

void Referee::player_left(const Name& player) {
    LiveMatch* live = seated_at(player);
    if (live == nullptr) {
        return;
    }
    const bool is_local = !is_remote(live->opponent());
    live->seats[live->seat_of(player)] = {
        .forfeit_at = is_local ? never : context_.policy.end_of_grace(context_.clock.now())};
    publish(*live);
    if (is_local) {
        close_table(*live);
    }
}

void Referee::player_expelled(const Name& player) {
    player_left(player);
    if (LiveMatch* live = seated_at(player)) {
        cut_short(*live, live->seat_of(player), Reason::abandon, std::nullopt);
    }
}

Refusal Referee::move(Caller caller, const request::Move& move) {
    LiveMatch* live = seated_at(caller.name);
    if (live == nullptr) {
        return no_match();
    }
    const Match& match = live->match;
    if ((move.match && *move.match != match.setup().id) || (move.ply && *move.ply != match.ply())) {
        return Error{ErrorCode::stale, "That move was meant for another position."};
    }
    if (auto objection = match.objection_to_move(live->acting_seat(caller.name), move.cell)) {
        return objection;
    }
    play(*live, move.cell, caller.connection);
    return std::nullopt;
}

Refusal Referee::resign(Caller caller) {
    LiveMatch* live = seated_at(caller.name);
    if (live == nullptr) {
        return no_match();
    }
    cut_short(*live, live->acting_seat(caller.name), Reason::resign, caller.connection);
    return std::nullopt;
}

void Referee::ready_for_next_round(Caller caller) {
    LiveMatch* live = seated_at(caller.name);
    if (live == nullptr || live->match.in_round()) {
        return;
    }
    live->seats[live->seat_of(caller.name)].ready = true;
    if (live->is_everyone_ready()) {
        begin_next_round(*live);
    }
}

Refusal Referee::say(Caller caller, const std::string& text) {
    LiveMatch* live = seated_at(caller.name);
    if (live == nullptr) {
        return no_match();
    }
    if (!context_.policy.chat) {
        return Error{ErrorCode::not_allowed, "Chat is turned off on this server."};
    }
    const Instant now = context_.clock.now();
    Allowance& allowance = live->chat_allowances[live->seat_of(caller.name)];
    if (!allowance.try_spend(now)) {
        return Error{ErrorCode::rate_limited, "You are chatting too fast.", whole_ms(allowance.wait(now))};
    }
    context_.outbox.reply(caller.connection, Ok{});
    context_.outbox.deliver(
        delivery_for(*live, Chat{live->match.setup().id, caller.name.text, text}, caller.connection));
    return std::nullopt;
}

Refusal Referee::hint(Caller caller) {
    const LiveMatch* live = seated_at(caller.name);
    if (live == nullptr) {
        return no_match();
    }
    if (live->opponent() != Opponent::computer) {
        return Error{ErrorCode::not_allowed, "There are hints only against the computer."};
    }
    if (!live->match.in_round() || live->is_computers_turn()) {
        return Error{ErrorCode::not_your_turn, "There are hints only on your turn."};
    }
    search(caller.connection, live->match, Level::hard);
    return std::nullopt;
}

void Referee::computer_moved(MatchKey match, int ply, Position cell) {
    // The match may have ended, gone to sleep, or had this move from an earlier search.
    const auto found = tables_.find(match);
    if (found != tables_.end() && found->second.match.ply() == ply && found->second.is_computers_turn()) {
        play(found->second, cell, std::nullopt);
    }
}

void Referee::expire() {
    while (const auto key = deadlines_.take_due(context_.clock.now())) {
        run_out_of_time(tables_.at(*key));
    }
}

LiveMatch& Referee::open_table(Match match) {
    const MatchKey key = match.setup().key;
    LiveMatch& live = tables_.emplace(key, LiveMatch{std::move(match)}).first->second;
    by_id_.emplace(live.match.setup().id, &live);
    if (live.opponent() == Opponent::anyone || live.opponent() == Opponent::computer) {
        public_tables_.emplace(key, &live);
    }
    for (Seat seat = 0; seat < live.people(); ++seat) {
        by_player_key_.emplace(live.match.setup().players[seat].key, &live);
        live.seats[seat].forfeit_at = context_.policy.end_of_grace(context_.clock.now());
    }
    restart_clock(live);
    return live;
}

void Referee::close_table(LiveMatch& live) {
    const MatchKey key = live.match.setup().key;
    if (live.opponent() == Opponent::computer) {
        context_.outbox.cancel_jobs_of(key);
    }
    for (Seat seat = 0; seat < live.people(); ++seat) {
        by_player_key_.erase(live.match.setup().players[seat].key);
    }
    watchers_.match_left_memory(live.match.setup().id, live.match.outcome().has_value());
    by_id_.erase(live.match.setup().id);
    public_tables_.erase(key);
    deadlines_.clear(key);
    tables_.erase(key);
}

LiveMatch* Referee::seated_at(const Name& player) {
    return lookup(by_player_key_, player.key);
}

void Referee::play(LiveMatch& live, Position cell, ReplyTo reply_to) {
    live.match.play(cell);
    record_round(live);
    restart_clock(live);
    prompt_computer(live);
    publish(live, reply_to);
}

void Referee::begin_next_round(LiveMatch& live) {
    for (LiveMatch::Attendance& attendance : live.seats) {
        attendance.ready = false;
    }
    live.match.begin_next_round();
    record_round(live);
    restart_clock(live);
    prompt_computer(live);
    publish(live);
}

void Referee::run_out_of_time(LiveMatch& live) {
    const bool is_grace = live.grace_ends_at() < live.clock_ends_at;
    if (!is_grace && !live.match.in_round()) {
        begin_next_round(live);
    } else if (live.is_deserted()) {
        cut_short(live, std::nullopt, Reason::abort, std::nullopt);
    } else if (is_grace) {
        cut_short(live, live.first_to_forfeit(), Reason::abandon, std::nullopt);
    } else {
        cut_short(live, live.match.seat_to_move(), Reason::time, std::nullopt);
    }
}

void Referee::cut_short(LiveMatch& live, std::optional<Seat> loser, Reason reason, ReplyTo reply_to) {
    const bool was_in_round = live.match.in_round();
    if (loser) {
        live.match.forfeit(*loser, reason);
    } else {
        live.match.abort();
    }
    if (was_in_round) {
        record_round(live);
    }
    publish(live, reply_to);
}

void Referee::restart_clock(LiveMatch& live) {
    const std::chrono::seconds allowed(live.match.setup().settings.move_seconds);
    live.clock_ends_at = allowed > Duration::zero() ? context_.clock.now() + allowed : never;
}

void Referee::schedule(const LiveMatch& live) {
    deadlines_.set(live.match.setup().key, std::min(live.clock_ends_at, live.grace_ends_at()));
}

void Referee::prompt_computer(const LiveMatch& live) {
    if (live.is_computers_turn()) {
        const MatchSetup& setup = live.match.setup();
        search(setup.key, live.match, setup.settings.level.value_or(default_level));
    }
}

void Referee::search(JobOwner owner, const Match& match, Level level) {
    context_.outbox.search({owner, match.ply(), match.game(), level, context_.random.next()});
}

// A player who also watches their own match still gets each message once.
Delivery Referee::delivery_for(const LiveMatch& live, Message message, ReplyTo except) const {
    Delivery delivery{std::move(message)};
    for (const LiveMatch::Attendance& attendance : live.seats) {
        if (attendance.connection && attendance.connection != except) {
            delivery.push_to.push_back(*attendance.connection);
        }
    }
    for (const ConnectionId watcher : watchers_.of(live.match.setup().id)) {
        if (watcher != live.seats[0].connection && watcher != live.seats[1].connection) {
            delivery.watchers.push_back(watcher);
        }
    }
    return delivery;
}

void Referee::record_round(const LiveMatch& live) {
    context_.outbox.record(
        RoundChanged{live.match.setup().key, live.match.round_number(), live.match.round()});
}

// The last step of every change, since it closes the live of a match that has ended.
void Referee::publish(LiveMatch& live, ReplyTo reply_to) {
    Delivery delivery = delivery_for(live, live.state(context_.clock.now()), reply_to);
    delivery.reply_to = reply_to;
    context_.outbox.deliver(std::move(delivery));
    if (const auto& outcome = live.match.outcome()) {
        context_.outbox.record(MatchEnded{live.match.setup().key, *outcome, context_.clock.unix_seconds()});
        close_table(live);
    } else {
        schedule(live);
    }
}

}  // namespace ttt
