#include <algorithm>
#include <map>
#include <set>

#include "client/bots/grade/grading.hpp"
#include "common/game/rules.hpp"
#include "server/ai/computer.hpp"
#include "server/ai/solver/solver.hpp"

namespace ttt::client {
namespace {

using Cells = std::vector<Position>;

// A solver's table outlasts a search, so results are repeatable only if the budget never runs out.
constexpr std::int64_t nodes_to_solve = 1'000'000'000;

Cells moves_where(const Game& game, auto is_wanted) {
    Cells moves = game.legal_moves();
    std::erase_if(moves, [&](Position cell) { return !is_wanted(cell); });
    return moves;
}

// In misere no move wins at once, but a move may leave the opponent only losing moves.
Cells wins_in(const Game& game) {
    if (game.outcome() || !game.traits().does_line_lose) {
        return game.outcome() ? Cells() : winning_moves(game);
    }
    return moves_where(game, [&](Position cell) {
        const Game next = game.with(cell);
        return !next.outcome() && std::ranges::all_of(next.legal_moves(), [&](Position reply) {
            return next.with(reply).is_won_by(game.mover());
        });
    });
}

// Returns the cell of the opponent's only threat. In a variant where a threat isn't a cell, returns the moves
// that avoid an immediate loss, if other moves allow one.
Cells blocks_in(const Game& game) {
    const Cells moves = game.legal_moves();
    const Variant variant = game.settings().variant;
    if (!traits_of(variant).is_race_to_a_line()) {
        const Cells safe = moves_where(game, [&](Position cell) {
            const Game next = game.with(cell);
            return !next.is_won_by(other(game.mover())) && wins_in(next).empty();
        });
        return safe.size() < moves.size() ? safe : Cells();
    }
    if (moves.size() == 1) {
        return !traits_of(variant).is_exact && !check_winning_play(game.board()).empty() ? moves : Cells();
    }
    std::set<Position> threats;
    for (const Position cell : {moves.front(), moves.back()}) {  // a trial move hides a threat on its cell
        std::ranges::copy(wins_in(game.with(cell)), std::inserter(threats, threats.end()));
    }
    return threats.size() == 1 ? Cells{*threats.begin()} : Cells();
}

std::optional<Prospect> prospect_of(const Game& game, Position cell, std::int64_t nodes) {
    const Game next = game.with(cell);
    if (const auto& outcome = next.outcome()) {
        return prospect_for(game.mover(), *outcome);
    }
    Budget budget(is_solvable(game) ? nodes_to_solve : nodes);
    return is_solvable(game) ? exact_prospect(game, cell, budget)
                             : for_the_other(analyse(next, budget).outcome);
}

// The criterion applies only where the result is proved, and a move is wrong only if it is proved worse.
Question::Answer best_in(const Game& game) {
    constexpr std::int64_t nodes_for_the_position = 10'000;
    constexpr std::int64_t nodes_for_its_moves = 60'000;
    Budget budget(nodes_for_the_position);
    const Analysis whole =
        is_solvable(game) ? Analysis{.best = {-1, -1}, .outcome = Prospect::loss} : analyse(game, budget);
    if (!whole.outcome) {
        return {};
    }
    const Cells moves = game.legal_moves();
    std::map<Position, std::optional<Prospect>> prospects;
    Prospect result = *whole.outcome;
    for (const Position cell : moves) {
        prospects[cell] = cell == whole.best
                              ? whole.outcome
                              : prospect_of(game, cell, nodes_for_its_moves / std::ssize(moves));
        result = std::max(result, prospects[cell].value_or(result));
    }
    const Cells right =
        moves_where(game, [&](Position cell) { return prospects[cell].value_or(result) == result; });
    return right.size() < moves.size()
               ? Question::Answer{moves_where(
                                      game, [&](Position cell) { return prospects[cell] == result; }),
                                  right}
               : Question::Answer();
}

Question question_on(const Game& game) {
    const Cells wins = wins_in(game);
    const Cells blocks = wins.empty() ? blocks_in(game) : Cells();
    return {game, {{{wins, wins}, {blocks, blocks}}}};
}

void prove(Question& question) {
    question.answers[static_cast<int>(Criterion::best)] = best_in(question.game);
}

void add_all_from(const Game& game, std::set<std::vector<std::string>>& seen,
                  std::vector<Question>& questions) {
    if (!game.outcome() && seen.insert(game.board().rows()).second) {
        prove(questions.emplace_back(question_on(game)));
        for (const Position cell : game.legal_moves()) {
            add_all_from(game.with(cell), seen, questions);
        }
    }
}

// protocol/examples/try_bot.py asks in the same order.
std::vector<Question> all_questions(const Settings& settings) {
    constexpr std::size_t stride = 1009;  // a prime
    std::set<std::vector<std::string>> seen;
    std::vector<Question> found;
    add_all_from(Game(settings), seen, found);
    std::vector<Question> mixed;
    mixed.reserve(found.size());
    for (std::size_t index = 0; index < found.size(); ++index) {
        mixed.push_back(found[index * stride % found.size()]);
    }
    return mixed;
}

// Returns each position of a game between careless players, except the final one.
std::vector<Game> careless_game(const Settings& settings, Random& random) {
    std::vector<Game> positions;
    for (Game game(settings); !game.outcome();) {
        positions.push_back(game);
        const Cells moves = game.legal_moves();
        Budget budget(nodes_to_solve);
        const auto strength = static_cast<int>(random.below(4));
        game.play(strength == 0 ? moves[random.below(moves.size())]
                                : choose_move(game, Skill::of_strength(strength), random, budget));
    }
    return positions;
}

int kind_before_a_proof(const Question& question) {
    if (question.tests(Criterion::win)) {
        return 0;
    }
    return question.tests(Criterion::block) ? 1 : 2;
}

// Each game supplies at most one question of each kind: a win, a block, a deeper choice, and any position.
std::vector<Question> sampled_questions(const Settings& settings, int seed, const CheckIn& check_in) {
    constexpr int of_each_kind = 40;
    constexpr int most_games = 400;
    constexpr int most_proofs_in_a_game = 6;
    SeededRandom random(seed);
    std::vector<Question> questions;
    std::set<std::pair<std::vector<std::string>, Cells>> seen{
        {Game(settings).board().rows(), Game(settings).legal_moves()}};
    std::array<int, 4> counts{};
    for (int games = 0; games < most_games && std::ranges::min(counts) < of_each_kind; ++games) {
        std::vector<Game> positions = careless_game(settings, random);
        check_in();
        if (is_solvable(positions.front()) || games % 2 == 0) {
            random.shuffle(positions);
        } else {  // positions can be proved only near the end
            std::ranges::reverse(positions);
        }
        std::array<bool, 4> is_found{};
        for (int proofs = 0; const Game& game : positions) {
            Question question = question_on(game);
            int kind = kind_before_a_proof(question);
            const auto is_wanted = [&](int one) { return !is_found[one] && counts[one] < of_each_kind; };
            if (is_wanted(kind) && (kind != 2 || proofs++ < most_proofs_in_a_game)) {
                prove(question);
            }
            kind = kind == 2 && !question.tests(Criterion::best) ? 3 : kind;
            if (is_wanted(kind) && seen.emplace(game.board().rows(), game.legal_moves()).second) {
                is_found[kind] = true;
                ++counts[kind];
                questions.push_back(std::move(question));
            }
        }
    }
    random.shuffle(questions);
    questions.insert(questions.begin(), question_on(Game(settings)));
    return questions;
}

}  // namespace

std::vector<Question> make_questions(const Settings& settings, int seed, const CheckIn& check_in) {
    Settings played_out = settings;
    played_out.early_tie = false;
    return is_classic_3x3(settings) ? all_questions(played_out)
                                    : sampled_questions(played_out, seed, check_in);
}

}  // namespace ttt::client
