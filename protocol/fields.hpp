#pragma once

#include <concepts>
#include <type_traits>

#include "protocol/messages.hpp"
#include "protocol/requests.hpp"

// Every struct's fields by their names on the wire, stated once for both encoding and decoding.
//
//   field(name, member)         is always sent, as null for an empty std::optional. Unless the member is a
//                               std::optional, it must be there.
//   field.maybe(name, member)   isn't sent when empty. If it isn't there, the member keeps its default.
namespace ttt::wire {

// Const for encoding, and mutable for decoding.
template <class Self, class Struct>
concept Is = std::same_as<std::remove_const_t<Self>, Struct>;

template <class Self>
    requires std::is_empty_v<Self>
void fields(Self& /*self*/, auto& /*field*/) {}

void fields(Is<request::Page> auto& self, auto& field) {
    field.maybe("limit", self.limit);
    field.maybe("offset", self.offset);
}

void fields(Is<request::Hello> auto& self, auto& field) {
    field("name", self.name);
    field("token", self.token);
}

void fields(Is<request::Play> auto& self, auto& field) {
    field("opponent", self.opponent);
    field.maybe("name", self.name);
    field.maybe("level", self.wishes.level);
    field.maybe("rounds", self.wishes.rounds);
    field.maybe("size", self.wishes.size);
    field.maybe("win", self.wishes.win);
    field.maybe("early_tie", self.wishes.early_tie);
    field.maybe("move_seconds", self.wishes.move_seconds);
}

void fields(Is<request::Join> auto& self, auto& field) {
    field("code", self.code);
}

void fields(Is<request::Move> auto& self, auto& field) {
    field("row", self.cell.row);
    field("col", self.cell.col);
    field.maybe("match", self.match);
    field.maybe("ply", self.ply);
}

void fields(Is<request::Show> auto& self, auto& field) {
    field("match", self.match);
}

void fields(Is<request::Stats> auto& self, auto& field) {
    field.maybe("name", self.name);
    fields(self.page, field);
}

void fields(Is<Greeting> auto& self, auto& field) {
    field("protocol", self.protocol);
    field("server", self.server);
}

void fields(Is<Welcome> auto& self, auto& field) {
    field("name", self.name);
    field("match", self.match);
    field("code", self.code);
    field.maybe("grace_seconds", self.grace_seconds);
}

void fields(Is<Waiting> auto& self, auto& field) {
    field("code", self.code);
}

void fields(Is<Error> auto& self, auto& field) {
    field("code", self.code);
    field("message", self.message);
    field.maybe("retry_ms", self.retry_ms);
}

void fields(Is<Settings> auto& self, auto& field) {
    field("rounds", self.rounds);
    field("size", self.size);
    field("win", self.win);
    field("early_tie", self.early_tie);
    field("move_seconds", self.move_seconds);
    field("level", self.level);
}

void fields(Is<Outcome> auto& self, auto& field) {
    field("winner", self.winner);
    field("reason", self.reason);
}

void fields(Is<RoundResult> auto& self, auto& field) {
    fields(self.outcome, field);
    field("line", self.line);
}

void fields(Is<SeatState> auto& self, auto& field) {
    field("name", self.name);
    field("symbol", self.symbol);
    field("score", self.score);
    field("connected", self.connected);
}

void fields(Is<State> auto& self, auto& field) {
    field("match", self.match);
    field.maybe("opponent", self.opponent);
    field("round", self.round);
    fields(self.settings, field);
    field("ply", self.ply);
    field("board", self.board);
    field("last", self.last);
    field("turn", self.turn);
    field("ms_left", self.ms_left);
    field.maybe("next_round_ms", self.next_round_ms);
    field.maybe("grace_ms_left", self.grace_ms_left);
    field("players", self.players);
    field("result", self.result);
    field("match_result", self.match_result);
}

void fields(Is<Player> auto& self, auto& field) {
    field("name", self.name);
    field("symbol", self.symbol);
    field("wins", self.wins);
    field("losses", self.losses);
    field("ties", self.ties);
}

void fields(Is<Stats> auto& self, auto& field) {
    field("games", self.games);
    field("player1_wins", self.player1_wins);
    field("player2_wins", self.player2_wins);
    field("ties", self.ties);
    field("player_count", self.player_count);
    field("players", self.players);
}

}  // namespace ttt::wire
