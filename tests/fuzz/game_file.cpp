#include "client/console/records/game_file.hpp"

#include <algorithm>

#include "client/console/records/psq.hpp"
#include "client/console/records/sgf.hpp"
#include "common/text.hpp"
#include "protocol/all.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/require.hpp"

namespace ttt {
namespace {

using namespace client;

void require_same_game(const std::string& exported, const Replay& replay) {
    const auto again = parse_game_file(exported);
    require(again && again->games.size() == 1 && again->games.front(), "an exported game can't be read");
    require(std::ranges::equal(again->games.front()->rounds.at(0).moves, replay.rounds.at(0).moves, {},
                               &ReplayMove::cell, &ReplayMove::cell),
            "a game changes in a round trip");
}

void check_game(const Replay& replay) {
    const ReplayRound& round = replay.rounds.at(0);
    const auto game = round.game_after(round.moves.size(), replay.about.settings);
    require(game && request::GameSoFar::of(*game).game(), "a game that the server would refuse");
    for (const Contestant& player : replay.about.players) {
        require(is_printable(player.name), "a control character got into a name");
    }
    require_same_game(write_sgf(replay, round), replay);
    if (const auto psq = write_psq(replay, round)) {
        require_same_game(*psq, replay);
    }
}

}  // namespace

void fuzz_game_file(std::string_view bytes) {
    const auto games = parse_game_file(bytes);
    for (const Expected<Replay>& game : games ? games->games : std::vector<Expected<Replay>>{games.error()}) {
        game ? check_game(*game)
             : require(is_printable(game.error().message), "a control character got into an error");
    }
}

}  // namespace ttt
