#include <algorithm>
#include <tuple>

#include "tests/support/memory_backend.hpp"
#include "tests/support/require.hpp"

namespace ttt::server {
namespace {

// The latest round first, and within it in order of play.
auto order_of(const std::pair<RoundKey, OwnPuzzle>& one) {
    return std::tuple(-one.first.match, -one.first.number, one.second.puzzle.moves.size());
}

}  // namespace

void MemoryBackend::apply(const RoundSearched& searched) {
    Account& account = account_of(as_called_now(searched.player));
    const auto& players = matches_.at(searched.round.match).setup.players;
    require(std::ranges::count(players, account.name.key, &Name::key) == 1,
            "a player is given another's mistakes");
    if (account.is_banned) {
        return;
    }
    auto& [learner, rounds, puzzles] = account.learning;
    rounds.emplace(searched.round, searched.mistakes);
    if (rounds.size() > max_searched_rounds_kept) {
        const MatchKey oldest = std::prev(rounds.end(), max_searched_rounds_kept)->first.match;
        rounds.erase(rounds.begin(), rounds.lower_bound({oldest, 0}));
    }
    for (const OwnPuzzle& own : searched.puzzles) {
        const auto is_same = [&](const auto& one) { return one.second.id() == own.id(); };
        std::erase_if(
            puzzles, [&](const auto& one) { return is_same(one) && one.first.match < searched.round.match; });
        if (std::ranges::none_of(puzzles, is_same)) {
            puzzles.emplace_back(searched.round, own);
        }
    }
    std::ranges::sort(
        puzzles, {}, [](const auto& one) { return std::pair(!one.second.repetition.due_at, order_of(one)); });
    puzzles.resize(std::min<std::size_t>(puzzles.size(), max_own_puzzles));
    std::ranges::sort(puzzles, {}, order_of);
}

void MemoryBackend::apply(const PuzzleTried& tried) {
    Account& account = account_of(as_called_now(tried.player));
    for (auto& [round, own] : account.learning.puzzles) {
        own.repetition = own.id() == tried.puzzle ? tried.repetition.value() : own.repetition;
    }
    if (!account.is_banned) {
        account.learning.learner.boards[tried.category].score = tried.score;
    }
    if (!account.is_banned && !tried.repetition) {
        account.learning.learner.days_tried[tried.puzzle] = tried.day;
    }
}

void MemoryBackend::add_victory(const MatchSetup& setup, Seat winner) {
    if (Account& account = account_of(setup.players[winner]); !account.is_banned) {
        std::vector<Skill>& beaten = account.learning.learner.boards[setup.settings.category()].beaten;
        const Skill skill = setup.terms.computers[other(winner)].value();
        std::erase(beaten, skill);
        beaten.push_back(skill);
    }
}

Learner MemoryBackend::learner(const Name& player) {
    const Name name = as_called_now(player);
    if (!has_player(name)) {
        return {};
    }
    const Learning& learning = account_of(name).learning;
    Learner learner = learning.learner;
    for (const auto& [round, own] : learning.puzzles) {
        learner.own_puzzles.push_back(own);
    }
    for (const auto& [round, count] : learning.searched) {
        if (count) {
            std::vector<int>& mistakes =
                learner.boards[matches_.at(round.match).setup.settings.category()].mistakes;
            mistakes.push_back(*count);
            if (mistakes.size() > games_in_mistakes_graph) {
                mistakes.erase(mistakes.begin());
            }
        }
    }
    return learner;
}

std::optional<RoundToSearch> MemoryBackend::round_to_search(const Name& player) {
    const Account* account = visible_account(player.text);
    std::optional<RoundToSearch> found;
    int rounds_left = rounds_searched_for_mistakes;
    for (auto latest = matches_.rbegin(); account != nullptr && latest != matches_.rend(); ++latest) {
        const auto& [key, match] = *latest;
        if (!match.outcome || !match.setup.terms.is_counted ||
            std::ranges::count(match.setup.players, player.key, &Name::key) == 0) {
            continue;
        }
        for (int number = static_cast<int>(match.rounds.size()); number > 0 && rounds_left-- > 0; --number) {
            if (account->learning.searched.contains({key, number})) {
                continue;
            }
            if (found) {
                found->is_last = false;
                return found;
            }
            found = {{key, number}, match, true};
        }
    }
    return found;
}

}  // namespace ttt::server
