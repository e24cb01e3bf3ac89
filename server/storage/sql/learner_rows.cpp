#include "server/storage/sql/learner_rows.hpp"

#include "server/storage/packed_moves.hpp"
#include "server/storage/sql/match_rows.hpp"

namespace ttt::server::sql {
namespace {

constexpr const char* own_puzzles_query =
    "SELECT player, variant, size, win, moves, goal, solution, played, symbol, due_at, times_solved FROM "
    "own_puzzles";

OwnPuzzle own_puzzle_in(const Rows& row) {
    PlayerKey player = 0;
    OwnPuzzle own;
    auto& [category, moves, goal, solution] = own.puzzle;
    std::array<Blob, 3> blobs;
    row.fill(player, category.variant, category.size, category.win, blobs[0], goal, blobs[1], blobs[2],
             own.symbol, own.repetition.due_at, own.repetition.times_solved);
    moves = unpacked_moves(blobs[0]);
    solution = unpacked_openings(blobs[1]);
    const std::vector<Position> played = unpacked_moves(blobs[2]);
    if (played.size() != 1 || !is_playable(own.puzzle) || !own.puzzle.game().value_or(Game()).after(played)) {
        throw DamagedRecord("a puzzle of the player of row " + std::to_string(player) + " can't be played");
    }
    own.played = played.front();
    return own;
}

// Calls `read` for each row, and goes on past a damaged one.
void read_sound_rows(Database& database, Rows rows, auto read) {
    while (rows.step()) {
        database.unless_damaged([&] {
            read(rows);
            return true;
        });
    }
}

// The row's first three columns are a board, and `more` are filled from the rest.
Learner::OnBoard& board_in(const Rows& row, Learner& learner, auto&... more) {
    Category category;
    row.fill(category.variant, category.size, category.win, more...);
    if (validate(category)) {
        throw DamagedRecord("a player's progress is on a board that can't be");
    }
    return learner.boards[category];
}

}  // namespace

// Each insertion names `players`, so that nothing is stored for one who was deleted a moment ago.
void write(RecordWriter& records, const RoundSearched& searched) {
    Database& database = records.database();
    const PlayerKey player = records.player_key(searched.player);
    const auto [match, number] = searched.round;
    database.run(
        "INSERT INTO searched_rounds SELECT id, ?, ?, ? FROM players WHERE id = ? AND NOT banned ON CONFLICT "
        "DO NOTHING",
        match, number, searched.mistakes, player);
    database.run(
        "DELETE FROM searched_rounds WHERE player = ?1 AND match_id < (SELECT match_id FROM searched_rounds"
        " WHERE player = ?1 ORDER BY match_id DESC LIMIT 1 OFFSET ?2)",
        player, max_searched_rounds_kept - 1);
    for (const OwnPuzzle& own : searched.puzzles) {
        const auto& [category, moves, goal, solution] = own.puzzle;
        database.run("DELETE FROM own_puzzles WHERE player = ? AND id = ? AND match_id < ?", player, own.id(),
                     match);
        database.run(
            "INSERT INTO own_puzzles SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM players"
            " WHERE id = ? AND NOT banned ON CONFLICT DO NOTHING",
            own.id(), match, number, category.variant, category.size, category.win, packed(moves), goal,
            packed(solution), packed(std::vector{own.played}), own.symbol, own.repetition.due_at,
            own.repetition.times_solved, player);
    }
    if (!searched.puzzles.empty()) {
        database.run(
            "DELETE FROM own_puzzles WHERE player = ?1 AND id NOT IN (SELECT id FROM own_puzzles WHERE "
            "player = ?1"
            " ORDER BY due_at IS NULL, match_id DESC, round DESC, length(moves) LIMIT ?2)",
            player, max_own_puzzles);
    }
}

void write(RecordWriter& records, const PuzzleTried& tried) {
    Database& database = records.database();
    const PlayerKey player = records.player_key(tried.player);
    const auto& [solved, streak, best_streak, difficulty] = tried.score;
    database.run(
        "INSERT INTO puzzle_scores SELECT id, ?1, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?8 AND NOT "
        "banned"
        " ON CONFLICT (player, variant, size, win) DO UPDATE"
        " SET solved = ?4, streak = ?5, best_streak = ?6, difficulty = ?7",
        tried.category.variant, tried.category.size, tried.category.win, solved, streak, best_streak,
        difficulty, player);
    if (tried.repetition) {
        database.run("UPDATE own_puzzles SET due_at = ?, times_solved = ? WHERE player = ? AND id = ?",
                     tried.repetition->due_at, tried.repetition->times_solved, player, tried.puzzle);
    } else {
        database.run(
            "INSERT INTO puzzle_tries SELECT id, ?1, ?2 FROM players WHERE id = ?3 AND NOT banned"
            " ON CONFLICT (player, puzzle) DO UPDATE SET day = ?2",
            tried.puzzle, tried.day, player);
    }
}

void add_victory(Database& database, MatchKey match, Seat winner) {
    database.run(
        "INSERT INTO victories SELECT players.id, variant, size, win, player1 + player2 - players.id"
        " FROM matches JOIN players ON players.id = CASE WHEN ? = 0 THEN player1 ELSE player2 END"
        " WHERE matches.id = ? AND NOT banned ON CONFLICT DO NOTHING",
        int{winner}, match);
}

void erase_learner(Database& database, PlayerKey player) {
    for (const char* sql :
         {"DELETE FROM searched_rounds WHERE player = ?", "DELETE FROM own_puzzles WHERE player = ?",
          "DELETE FROM puzzle_tries WHERE player = ?", "DELETE FROM puzzle_scores WHERE player = ?",
          "DELETE FROM victories WHERE player = ?"}) {
        database.run(sql, player);
    }
}

Learner read_learner(Database& database, const Name& player) {
    static const std::string own_sql = std::string(own_puzzles_query) +
                                       " WHERE player = ? ORDER BY match_id DESC, round DESC, length(moves)";
    const auto key = find_player_as_heard(database, player);
    Rows own = database.query(own_sql.c_str(), key);
    Rows tries = database.query("SELECT puzzle, day FROM puzzle_tries WHERE player = ?", key);
    Rows scores = database.query(
        "SELECT variant, size, win, solved, streak, best_streak, difficulty FROM puzzle_scores WHERE player "
        "= ?",
        key);
    Rows victories = database.query(
        "SELECT variant, size, win, name_key FROM victories JOIN players ON id = computer WHERE player = ?",
        key);
    Rows rounds = database.query(
        "SELECT variant, size, win, mistakes FROM searched_rounds JOIN matches ON id = match_id"
        " WHERE player = ? AND mistakes >= 0 ORDER BY match_id DESC, number DESC",
        key);

    Learner learner;
    read_sound_rows(database, std::move(own),
                    [&](const Rows& row) { learner.own_puzzles.push_back(own_puzzle_in(row)); });
    read_sound_rows(database, std::move(tries), [&](const Rows& row) {
        std::string id;
        std::int64_t day = 0;
        row.fill(id, day);
        learner.days_tried[id] = day;
    });
    read_sound_rows(database, std::move(scores), [&](const Rows& row) {
        PuzzleScore score;
        Learner::OnBoard& board =
            board_in(row, learner, score.solved, score.streak, score.best_streak, score.difficulty);
        score.difficulty = std::clamp(score.difficulty, 1, max_puzzle_level);
        board.score = score;
    });
    read_sound_rows(database, std::move(victories), [&](const Rows& row) {
        Name computer;
        Learner::OnBoard& board = board_in(row, learner, computer.key);
        if (const auto skill = stored_skill(computer)) {
            board.beaten.push_back(*skill);
        }
    });
    read_sound_rows(database, std::move(rounds), [&](const Rows& row) {
        int count = 0;
        std::vector<int>& mistakes = board_in(row, learner, count).mistakes;
        if (mistakes.size() < games_in_mistakes_graph) {
            mistakes.insert(mistakes.begin(), count);
        }
    });
    return learner;
}

// The matches come from merging two indexes that are already in order. `+ 0` keeps PostgreSQL from
// walking all the rounds by their key instead.
std::optional<RoundToSearch> read_round_to_search(Database& database, const Name& player) {
    const auto key =
        database.value<PlayerKey>("SELECT id FROM players WHERE name_key = ? AND NOT banned", player.key);
    const std::vector<RoundKey> rounds = database
                                             .query(R"sql(
WITH own AS (SELECT id FROM (SELECT id, player1 AS player, reason FROM matches UNION ALL SELECT id, player2, reason FROM matches) AS seats
             WHERE player = ?1 AND reason IS NOT NULL ORDER BY id DESC LIMIT ?2),
     latest AS (SELECT match_id, number FROM own JOIN matches USING (id) JOIN rounds ON match_id = id WHERE counted
                ORDER BY match_id + 0 DESC, number DESC LIMIT ?2)
SELECT match_id, number FROM latest
WHERE NOT EXISTS (SELECT * FROM searched_rounds AS done WHERE player = ?1 AND done.match_id = latest.match_id AND done.number = latest.number)
ORDER BY match_id DESC, number DESC LIMIT 2
)sql",
                                                    key, rounds_searched_for_mistakes)
                                             .all([](const Rows& row) {
                                                 RoundKey round;
                                                 row.fill(round.match, round.number);
                                                 return round;
                                             });
    if (rounds.empty()) {
        return std::nullopt;
    }
    const MatchKey match = rounds.front().match;
    return RoundToSearch{rounds.front(), database.unless_damaged([&] {
                             return read_match(match, ask_for_match(database, match));
                         }),
                         rounds.size() == 1};
}

void check_own_puzzles(Database& database, Findings::List& damage) {
    for (Rows rows = database.query(own_puzzles_query); rows.step();) {
        try {
            own_puzzle_in(rows);
        } catch (const DamagedRecord& fault) {
            damage.add(fault.what());
        }
    }
}

}  // namespace ttt::server::sql
