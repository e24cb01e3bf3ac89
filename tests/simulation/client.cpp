#include "tests/simulation/client.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "common/name.hpp"
#include "tests/simulation/tournaments.hpp"
#include "tests/support/require.hpp"

namespace ttt::server {
namespace {

int below(Random& random, int bound) {
    return static_cast<int>(random.below(bound));
}

request::Play random_play(Random& random) {
    const auto opponent = static_cast<Opponent>(random.below(enum_names<Opponent>.size()));
    const bool may_choose_start = opponent != Opponent::anyone;
    const int clock_ms = below(random, 3) == 0 ? 20'000 : 0;
    const auto variant = static_cast<Variant>(
        below(random, 2) * (1 + below(random, static_cast<int>(enum_names<Variant>.size()) - 1)));
    const Opening opening = traits_of(variant).has_small_boards ? Opening{{4, 4}, {3, 3}, {0, 1}}
                                                                : Opening{{1, 1}, {0, 0}, {2, 0}};
    request::Play play{opponent,
                       {.rounds = 1 + below(random, 2),
                        .variant = variant,
                        .move_seconds = 10 * below(random, 2),
                        .clock_ms = clock_ms,
                        .increment_ms = clock_ms / 10 * below(random, 2),
                        .second = may_choose_start && below(random, 3) == 0},
                       "Guest",
                       may_choose_start && below(random, 4) == 0 ? Openings{opening} : Openings()};
    play.rated = below(random, 4) > 0;
    if (variant == Variant::classic && below(random, 8) == 0) {
        play.settings.size = 5;
        play.settings.win = 3;
    } else if (traits_of(variant).is_race_to_a_line() && below(random, 3) == 0) {
        play.settings.size = below(random, 4) == 0 ? Board::max_size : 7;
        play.settings.opening_rule = OpeningRule::swap2;
        play.openings.reset();
    }
    return play;
}

request::Move random_move(Random& random, const State& state) {
    if (!state.legal.empty() && random.below(10) > 0) {
        return {state.legal[random.below(state.legal.size())], state.match, state.ply};
    }
    Position cell;
    for (int tries = 0; tries < 20; ++tries) {
        cell = {below(random, state.settings.size), below(random, state.settings.size)};
        if (state.board[cell.row][cell.col] == '*') {
            break;
        }
    }
    return {cell, state.match, state.ply};
}

Request any_request(Random& random, const Gossip& gossip) {
    const std::vector<Request> requests{
        request::Hello{"Bo", "a token that is not Bo's"},
        request::Hello{"\u0412\u043E", "a token for a name that looks like Bo"},
        random_play(random),
        request::Join{gossip.code},
        request::Cancel{},
        request::Move{{below(random, 4), below(random, 3)}},
        request::Choose{},
        request::Next{},
        request::Resign{},
        request::Resign{gossip.match},
        request::Next{gossip.match, 1},
        request::Cancel{gossip.code},
        request::Rematch{gossip.match},
        request::Show{gossip.match},
        request::Stats{},
        request::Ping{},
        request::Use{{"levitation"}},
        request::Lobby{},
        request::Watch{gossip.match},
        request::Watch{gossip.match},
        request::Watch{},
        request::Rematch{},
        request::Say{"hello"},
        request::Hint{},
        request::Analyse{{{{1, 1}}}},
        request::Review{{{{1, 1}, {0, 1}}}},
        request::Play{.settings = {.strength = 1 + below(random, max_strength)},
                      .from = Opening{{1, 1}, {0, 0}}},
        request::History{"Ada"},
        request::Replay{.match = gossip.match, .review = below(random, 2) == 0},
        request::Leaderboard{},
        request::Profile{"Bo"},
        request::Summary{gossip.match},
        request::Draw{},
        request::Undo{},
        request::Pause{},
        request::Unpause{},
        request::Paused{},
        request::Boards{},
        request::Progress{},
        request::Puzzle{},
        request::Puzzle{},
        request::Puzzle{PuzzleSource::daily},
        request::Puzzle{PuzzleSource::any},
        request::Solve{"mnothing", {{0, 0}}},
        request::Remember{"a choice"},
        request::Rematch{.decline = true},
        request::Online{},
        request::Play{.opponent = Opponent::invited_friend, .to = "Cy"},
        request::Play{.opponent = Opponent::invited_friend, .to = "ada"},
        request::Decline{gossip.code},
        request::Offer{gossip.code},
        request::Password{"a password"},
        request::StartTls{},
    };
    return requests[random.below(requests.size())];
}

Request instead_of_a_move(Random& random, const State& state) {
    const std::vector<Request> requests{request::Draw{state.match, state.round},
                                        request::Draw{state.match, state.round, true},
                                        request::Undo{state.match, state.ply},
                                        request::Undo{state.match, state.ply},
                                        request::Pause{state.match},
                                        request::Pause{},
                                        request::Resign{state.match, state.round, "a note"},
                                        request::Resign{state.match, state.round, std::nullopt, true}};
    return requests[state.draw_offer && random.below(2) == 0 ? 0 : random.below(requests.size())];
}

// A new round's marks are its opening's.
void require_to_follow(const State& before, const State& after) {
    const int plies = after.ply - before.ply;
    const int marks = (after.settings.size * after.settings.size) -
                      std::transform_reduce(after.board.begin(), after.board.end(), 0, std::plus(),
                                            [](const std::string& row) {
                                                return static_cast<int>(std::ranges::count(row, '*'));
                                            });
    const bool follows = after.round == before.round ? plies >= (after.assisted ? -2 : 0) && plies <= 1
                                                     : after.round == before.round + 1 && plies == marks;
    const bool reopens_sides = after.round == before.round && after.swap2 && !before.swap2;
    require(follows && !reopens_sides && !before.match_result, "a state was lost or reordered");
}

}  // namespace

request::Hello SimulatedClient::hello() const {
    return {name, "the token of " + name_key(name) + ", version " + std::to_string(token_version),
            club_phrase};
}

bool SimulatedClient::is_called(const std::string& text) const {
    return name_key(text) == name_key(name) || (name == changing_names[0] && text == changing_names[1]);
}

Request SimulatedClient::next_request(Random& random, const Gossip& gossip) const {
    if (random.below(6) == 0) {
        return any_request(random, gossip);
    }
    if (!signed_in && random.below(4) == 0) {
        const std::string code = gossip.tournament ? gossip.tournament->about.code : "NONONO";
        const std::vector<Request> requests{
            request::Admit{club_phrase},
            request::Admit{"blue fox"},
            request::Admit{{}, name, hello().token},
            request::Hello{.name = name, .password = "a password", .returning = true},
            request::Hello{.name = name, .password = "a wrong one", .returning = true},
            request::Follow{code, true},
            request::Follow{code},
            request::Watch{.match = gossip.match},
            request::Show{gossip.match},
            request::Replay{gossip.match}};
        return requests[random.below(requests.size())];
    }
    if (!signed_in) {
        return uses_variants || random.below(4) == 0 ? Request(hello())
                                                     : request::Use{{"variants", "pause", "tournaments"}};
    }
    const bool is_playing = known && !known->match_result;
    if (gossip.has_tournaments && random.below(is_playing ? 12 : 4) < (is_playing ? 1 : 3)) {
        return tournament_request(random, gossip.tournament, name);
    }
    if (puzzle && random.below(8) == 0) {
        const std::vector<Position> moves = puzzle->game().value().legal_moves();
        return request::Solve{puzzle->puzzle, {moves[random.below(moves.size())]}};
    }
    if (last_move && random.below(10) == 0) {
        return *last_move;
    }
    if (!known || known->match_result) {
        const std::vector<Request> ways_in{request::Join{gossip.code},
                                           request::Rematch{},
                                           random_play(random),
                                           request::Play{Opponent::anyone, {.move_seconds = 10}},
                                           request::Play{Opponent::anyone, {.clock_ms = 15'000}},
                                           request::Unpause{}};
        return ways_in[random.below(ways_in.size())];
    }
    if (random.below(known->draw_offer ? 2 : 7) == 0) {
        return instead_of_a_move(random, *known);
    }
    if (known->swap2 && known->swap2->can_choose() && random.below(3) > 0) {
        return request::Choose{static_cast<Symbol>(random.below(2)), known->match, known->ply};
    }
    return known->turn ? Request(random_move(random, *known)) : request::Next{};
}

bool SimulatedClient::is_in_local_match() const {
    return latest && !latest->match_result && !is_remote(latest->opponent) && !latest->tournament;
}

bool SimulatedClient::awaits_computer() const {
    return latest && latest->opponent == Opponent::computer && latest->turn &&
           latest->actor().name.starts_with("Computer (");
}

void SimulatedClient::sent(const Request& request) {
    owed_reply = request;
    if (const auto* sign_in = request.as<request::Hello>(); sign_in != nullptr && !is_welcome) {
        came_by_password = sign_in->password.has_value();
        token_sent = token_version;
    }
    if (const auto* move = request.as<request::Move>(); move != nullptr && move->ply) {
        last_move = *move;
    }
}

void SimulatedClient::replied(const Message& message) {
    require(owed_reply.has_value(), "a reply came that nobody asked for");
    const Request request = *std::exchange(owed_reply, std::nullopt);

    if (const auto* use = request.as<request::Use>(); use != nullptr && message.is<Ok>()) {
        uses_variants = use->named().variants;
    }
    if (const auto* posed = message.as<PosedPuzzle>()) {
        puzzle = *posed;
    }
    const auto* welcome = message.as<Welcome>();
    require(welcome == nullptr || is_called(welcome->name), "a client was let in under another's name");
    const auto* state = message.as<State>();
    if (const auto* move = request.as<request::Move>(); move != nullptr && move->ply && state != nullptr) {
        require(state->match == move->match && state->ply == *move->ply + 1, "a move was made twice");
    }
    if (const auto* choose = request.as<request::Choose>(); choose != nullptr && state != nullptr) {
        require(
            state->ply == choose->ply.value_or(state->ply) && !state->swap2 && state->turn == Symbol::o &&
                (state->opponent == Opponent::guest || !is_called(state->player(other(choose->symbol)).name)),
            "a player didn't get the side that they chose");
    }
    if (const auto* resign = request.as<request::Resign>();
        resign != nullptr && resign->match && state != nullptr) {
        require(state->match == resign->match, "a resignation ended another match");
    }
    if (request.is<request::Pause>() && message.is<Ok>()) {
        paused = std::exchange(latest, std::nullopt);
        known.reset();
    }
    if (request.is<request::Unpause>() && state != nullptr && paused) {
        require(state->match == paused->match && state->board == paused->board,
                "a match changed while it was set aside");
        paused.reset();
    }
    if (request.is<request::Watch>()) {
        if (!message.is<Error>()) {
            watching = state != nullptr ? std::optional(*state) : std::nullopt;
        }
    } else if (!request.is<request::Show>()) {
        pushed(message);
    }
}

void SimulatedClient::watched(const Message& message) {
    if (const auto* state = message.as<State>()) {
        require(watching && watching->match == state->match, "a state reached someone who isn't watching");
        require_to_follow(*watching, *state);
        watching = *state;
    }
}

void SimulatedClient::pushed(const Message& message) {
    if (const auto* state = message.as<State>()) {
        require(uses_variants || state->settings.variant == Variant::classic,
                "a connection was seated in a variant that it doesn't use");
        if (latest && latest->match == state->match) {
            require_to_follow(*latest, *state);
        } else if (is_in_local_match() && state->tournament) {
            paused = latest;
        } else {
            require(!latest || latest->match_result, "a player was seated twice");
        }
        latest = *state;
        if (watching && watching->match == state->match) {
            watched(message);
        }
    }
    is_welcome = is_welcome || message.is<Welcome>();
    inbox.push_back(message);
}

void SimulatedClient::receive_one(Gossip& gossip) {
    if (inbox.empty()) {
        return;
    }
    const Message& message = inbox.front();
    if (const auto* state = message.as<State>()) {
        known = *state;
        gossip.match = state->match;
    } else if (const auto* waiting = message.as<Waiting>()) {
        gossip.code = waiting->code.value_or(gossip.code);
    } else if (const auto* tournament = message.as<Tournament>()) {
        gossip.tournament = *tournament;
    }
    signed_in = signed_in || message.is<Welcome>();
    inbox.pop_front();
}

// The last move is kept, to be sent again on the next connection.
void SimulatedClient::forget_connection() {
    *this = {.name = name, .token_version = token_version, .last_move = last_move};
}

}  // namespace ttt::server
