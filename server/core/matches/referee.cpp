#include "server/core/matches/referee.hpp"

#include <algorithm>

#include "server/core/paging.hpp"

namespace ttt {
namespace {

constexpr std::size_t match_id_length = 12;

Table* lookup(const std::unordered_map<std::string, Table*>& tables, const std::string& key) {
    const auto found = tables.find(key);
    return found == tables.end() ? nullptr : found->second;
}

Error no_match() {
    return {ErrorCode::no_match, "You aren't in a match."};
}

}  // namespace

Referee::Referee(Context& context, Gallery& gallery, const Recovery& recovery)
    : context_(context), gallery_(gallery), last_key_(recovery.last_match_key) {
    for (const StoredMatch& stored : recovery.remote_matches) {
        restore(stored);
    }
}

const Table* Referee::table_of(const Name& player) const {
    return lookup(by_player_key_, player.key);
}

const Table* Referee::table_with_id(const std::string& id) const {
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
    Table& table = open_table(Match(std::move(setup)));
    for (Seat seat = 0; seat < table.chair_count(); ++seat) {
        if (pairing.connections[seat]) {
            table.chairs[seat] = {.connection = pairing.connections[seat]};
        }
    }
    publish(table, reply_to);
}

void Referee::restore(const StoredMatch& stored) {
    schedule(open_table(Match(stored)));
}

void Referee::player_arrived(Caller player) {
    Table* table = seated_at(player.name);
    if (table == nullptr) {
        return;
    }
    Table::Chair& chair = table->chairs[table->seat_of(player.name)];
    const bool is_takeover = chair.connection.has_value();
    chair = {.connection = player.connection};
    if (is_takeover) {  // nothing has changed for anyone else
        context_.outbox.push(player.connection, table->state(context_.clock.now()));
    } else {
        prompt_computer(*table);
        publish(*table);
    }
}

void Referee::player_left(const Name& player) {
    Table* table = seated_at(player);
    if (table == nullptr) {
        return;
    }
    const bool is_local = !is_remote(table->opponent());
    table->chairs[table->seat_of(player)] = {
        .forfeit_at = is_local ? never : context_.policy.end_of_grace(context_.clock.now())};
    publish(*table);
    if (is_local) {
        close_table(*table);
    }
}

void Referee::player_expelled(const Name& player) {
    player_left(player);
    if (Table* table = seated_at(player)) {
        cut_short(*table, table->seat_of(player), Reason::abandon, std::nullopt);
    }
}

Refusal Referee::move(Caller caller, const request::Move& move) {
    Table* table = seated_at(caller.name);
    if (table == nullptr) {
        return no_match();
    }
    const Match& match = table->match;
    if ((move.match && *move.match != match.setup().id) || (move.ply && *move.ply != match.ply())) {
        return Error{ErrorCode::stale, "That move was meant for another position."};
    }
    if (auto objection = match.objection_to_move(table->acting_seat(caller.name), move.cell)) {
        return objection;
    }
    play(*table, move.cell, caller.connection);
    return std::nullopt;
}

Refusal Referee::resign(Caller caller) {
    Table* table = seated_at(caller.name);
    if (table == nullptr) {
        return no_match();
    }
    cut_short(*table, table->acting_seat(caller.name), Reason::resign, caller.connection);
    return std::nullopt;
}

void Referee::ready_for_next_round(Caller caller) {
    Table* table = seated_at(caller.name);
    if (table == nullptr || table->match.in_round()) {
        return;
    }
    table->chairs[table->seat_of(caller.name)].ready = true;
    if (table->is_everyone_ready()) {
        begin_next_round(*table);
    }
}

Refusal Referee::say(Caller caller, const std::string& text) {
    Table* table = seated_at(caller.name);
    if (table == nullptr) {
        return no_match();
    }
    if (!context_.policy.chat) {
        return Error{ErrorCode::not_allowed, "Chat is turned off on this server."};
    }
    const Instant now = context_.clock.now();
    Allowance& allowance = table->chat_allowances[table->seat_of(caller.name)];
    if (!allowance.try_spend(now)) {
        return Error{ErrorCode::rate_limited, "You are chatting too fast.", whole_ms(allowance.wait(now))};
    }
    context_.outbox.reply(caller.connection, Ok{});
    context_.outbox.deliver(
        delivery_for(*table, Chat{table->match.setup().id, caller.name.text, text}, caller.connection));
    return std::nullopt;
}

Refusal Referee::hint(Caller caller) {
    const Table* table = seated_at(caller.name);
    if (table == nullptr) {
        return no_match();
    }
    if (table->opponent() != Opponent::computer) {
        return Error{ErrorCode::not_allowed, "There are hints only against the computer."};
    }
    if (!table->match.in_round() || table->is_computers_turn()) {
        return Error{ErrorCode::not_your_turn, "There are hints only on your turn."};
    }
    search(caller.connection, table->match, Level::hard);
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

Table& Referee::open_table(Match match) {
    const MatchKey key = match.setup().key;
    Table& table = tables_.emplace(key, Table{std::move(match)}).first->second;
    by_id_.emplace(table.match.setup().id, &table);
    if (table.opponent() == Opponent::anyone || table.opponent() == Opponent::computer) {
        public_tables_.emplace(key, &table);
    }
    for (Seat seat = 0; seat < table.chair_count(); ++seat) {
        by_player_key_.emplace(table.match.setup().players[seat].key, &table);
        table.chairs[seat].forfeit_at = context_.policy.end_of_grace(context_.clock.now());
    }
    restart_clock(table);
    return table;
}

void Referee::close_table(Table& table) {
    const MatchKey key = table.match.setup().key;
    if (table.opponent() == Opponent::computer) {
        context_.outbox.cancel_jobs_of(key);
    }
    for (Seat seat = 0; seat < table.chair_count(); ++seat) {
        by_player_key_.erase(table.match.setup().players[seat].key);
    }
    gallery_.match_left_memory(table.match.setup().id, table.match.outcome().has_value());
    by_id_.erase(table.match.setup().id);
    public_tables_.erase(key);
    deadlines_.clear(key);
    tables_.erase(key);
}

Table* Referee::seated_at(const Name& player) {
    return lookup(by_player_key_, player.key);
}

void Referee::play(Table& table, Position cell, ReplyTo reply_to) {
    table.match.play(cell);
    record_round(table);
    restart_clock(table);
    prompt_computer(table);
    publish(table, reply_to);
}

void Referee::begin_next_round(Table& table) {
    for (Table::Chair& chair : table.chairs) {
        chair.ready = false;
    }
    table.match.begin_next_round();
    record_round(table);
    restart_clock(table);
    prompt_computer(table);
    publish(table);
}

void Referee::run_out_of_time(Table& table) {
    const bool is_grace = table.grace_ends_at() < table.clock_ends_at;
    if (!is_grace && !table.match.in_round()) {
        begin_next_round(table);
    } else if (table.is_deserted()) {
        cut_short(table, std::nullopt, Reason::abort, std::nullopt);
    } else if (is_grace) {
        cut_short(table, table.first_to_forfeit(), Reason::abandon, std::nullopt);
    } else {
        cut_short(table, table.match.seat_to_move(), Reason::time, std::nullopt);
    }
}

void Referee::cut_short(Table& table, std::optional<Seat> loser, Reason reason, ReplyTo reply_to) {
    const bool was_in_round = table.match.in_round();
    if (loser) {
        table.match.forfeit(*loser, reason);
    } else {
        table.match.abort();
    }
    if (was_in_round) {
        record_round(table);
    }
    publish(table, reply_to);
}

void Referee::restart_clock(Table& table) {
    const std::chrono::seconds allowed(table.match.setup().settings.move_seconds);
    table.clock_ends_at = allowed > Duration::zero() ? context_.clock.now() + allowed : never;
}

void Referee::schedule(const Table& table) {
    deadlines_.set(table.match.setup().key, std::min(table.clock_ends_at, table.grace_ends_at()));
}

void Referee::prompt_computer(const Table& table) {
    if (table.is_computers_turn()) {
        const MatchSetup& setup = table.match.setup();
        search(setup.key, table.match, setup.settings.level.value_or(default_level));
    }
}

void Referee::search(JobOwner owner, const Match& match, Level level) {
    context_.outbox.search({owner, match.ply(), match.board(), match.setup().symbol_of(match.seat_to_move()),
                            level, context_.random.next()});
}

// A player who also watches their own match still gets each message once.
Delivery Referee::delivery_for(const Table& table, Message message, ReplyTo except) const {
    Delivery delivery{std::move(message)};
    for (const Table::Chair& chair : table.chairs) {
        if (chair.connection && chair.connection != except) {
            delivery.push_to.push_back(*chair.connection);
        }
    }
    for (const ConnectionId watcher : gallery_.watchers_of(table.match.setup().id)) {
        if (watcher != table.chairs[0].connection && watcher != table.chairs[1].connection) {
            delivery.watchers.push_back(watcher);
        }
    }
    return delivery;
}

void Referee::record_round(const Table& table) {
    context_.outbox.record(
        RoundChanged{table.match.setup().key, table.match.round_number(), table.match.round()});
}

// The last step of every change, since it closes the table of a match that has ended.
void Referee::publish(Table& table, ReplyTo reply_to) {
    Delivery delivery = delivery_for(table, table.state(context_.clock.now()), reply_to);
    delivery.reply_to = reply_to;
    context_.outbox.deliver(std::move(delivery));
    if (const auto& outcome = table.match.outcome()) {
        context_.outbox.record(MatchEnded{table.match.setup().key, *outcome, context_.clock.unix_seconds()});
        close_table(table);
    } else {
        schedule(table);
    }
}

}  // namespace ttt
