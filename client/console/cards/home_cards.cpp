#include <algorithm>

#include <fmt/format.h>

#include "client/console/cards/cards.hpp"
#include "client/console/cards/game_form.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/puzzles/puzzle_pages.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"

namespace ttt::client {
namespace {

constexpr Wording brief{.is_full_screen = true};

TextTable entries_table() {
    return {{{.look = Look::strong, .least_width = 11}, {.is_elastic = true}, {.look = Look::key}}};
}

std::vector<OfferEntry> offers_of_others(const People& people) {
    std::vector<OfferEntry> offers = people.lobby.offers;
    std::erase_if(offers, [&](const OfferEntry& offer) { return offer.name == people.me; });
    return offers;
}

std::string people_news(const People& people) {
    std::vector<std::string> news;
    if (!people.challenges.empty()) {
        news.push_back(people.challenges.back().name + " challenges you");
    }
    if (const std::vector<OfferEntry> offers = offers_of_others(people); !offers.empty()) {
        news.push_back(offers.front().name + (offers.size() > 1 ? " and others are waiting" : " is waiting"));
    }
    if (people.online.count > 1) {
        news.push_back(fmt::format("{} online", people.online.count));
    }
    return news.empty() ? "nobody else is online" : fmt::format("{}", fmt::join(news, " · "));
}

std::string progress_text(const TournamentEntry& entry) {
    if (entry.status != TournamentStatus::running) {
        return entry.status == TournamentStatus::open ? "open to enter" : "ended";
    }
    if (entry.held || entry.options.format == Format::arena) {
        return entry.held ? "on hold" : "running";
    }
    return fmt::format("stage {}", entry.stage);
}

std::string tournament_news(const std::vector<TournamentEntry>& tournaments) {
    const auto current = std::ranges::find_if(
        tournaments, [](const TournamentEntry& one) { return one.status != TournamentStatus::ended; });
    return current == tournaments.end() ? "enter one, or organise one"
                                        : current->title + ", " + progress_text(*current);
}

std::string learning_news(const PlayerProgress& progress) {
    const bool has_done_daily = std::ranges::any_of(progress.boards, &BoardProgress::daily_done);
    const std::string rest = has_done_daily ? "puzzles and progress" : "today's puzzle";
    return progress.due > 0 ? mistakes_text(progress) + " · " + rest : rest;
}

std::string paused_text(const std::vector<MatchEntry>& paused) {
    const MatchEntry& last = paused.front();
    return fmt::format("{} against {}{}", board_title(last.settings.category()), last.players[1].name,
                       paused.size() > 1 ? fmt::format(", and {} more", paused.size() - 1) : "");
}

bool is_plain_game(const request::Play& play) {
    Settings settings = settings_of(play);
    settings.level.reset();
    settings.strength.reset();
    return play.opponent == Opponent::computer && settings == Settings() && !play.openings;
}

}  // namespace

std::vector<Action> place_keys() {
    constexpr auto listed = Action::Place::list_of_keys;
    return {{"n", "new", "new game", listed},
            code_key(),
            {"p", "people", "people", listed},
            {"l", "learn", "learn: puzzles and progress", listed},
            {"e", "analyse", "explore an empty board", listed},
            {"t", "tournaments", "tournaments", listed},
            {"s", "stats", "stats", listed},
            {"m", "me", "my name and password", listed}};
}

Page home_card(const Overview& overview) {
    TextTable table = entries_table();
    const auto add = [&](const char* label, std::string text, const Action& action) {
        table.add({label, std::move(text), action.key}, action);
    };
    const auto add_place = [&, places = place_keys()](const char* label, std::string text,
                                                      std::string_view word) {
        add(label, std::move(text), *std::ranges::find(places, word, &Action::word));
    };
    table.add({"Play", game_text(overview.last_game), "Enter"}, {.word = "play", .meaning = "play"});
    if (!is_plain_game(overview.last_game)) {
        add("3×3", "against the computer", {"o", "original", "play 3×3"});
    }
    if (overview.rematch_offer) {
        add("Rematch", *overview.rematch_offer + " offers one", {"r", "rematch", "accept the rematch"});
    }
    if (!overview.paused.empty()) {
        add("Bring back", paused_text(overview.paused), resume_key());
    }
    add_place("New game", "Ultimate, gomoku, or a friend", "new");
    add_place("Code", "a friend's or a tournament's", "code");
    add_place("People", people_news(overview.people), "people");
    add_place("Learn", learning_news(overview.progress.value_or(PlayerProgress())), "learn");
    add_place("Tournaments", tournament_news(overview.tournaments), "tournaments");
    add_place("Stats", "records, ratings and history", "stats");
    add_place("Me", "password, or another name", "me");
    add("Quit", "", quit_key());
    return {.blocks = {std::move(table)}, .title = "Hello, " + overview.people.me, .has_logo = true};
}

Page learn_card(const PlayerProgress& progress, Category board_to_explore) {
    TextTable table = entries_table();
    const auto add = [&](const char* label, std::string text, std::string word, const char* meaning) {
        const std::string key = std::to_string(table.rows.size() + 1);
        table.add({label, std::move(text), key}, {key, std::move(word), meaning});
    };
    add("Mistakes", mistakes_text(progress), "mine", "retry them");
    for (const PuzzleSource source : {PuzzleSource::daily, PuzzleSource::any}) {
        for (std::size_t index = 0; index < boards_with_puzzles.size(); ++index) {
            const BoardProgress board = progress_on(progress, boards_with_puzzles.at(index));
            const bool is_daily = source == PuzzleSource::daily;
            const char* label = is_daily ? "Today's" : "Puzzles";
            const std::string detail = is_daily ? std::string(board.daily_done ? ", done" : "")
                                                : fmt::format(", difficulty {}", board.score.difficulty);
            add(index == 0 ? label : "", board_title(board.category) + detail,
                fmt::format("{} {}", name_of(source), index), "solve");
        }
    }
    add("Progress", "how you do on each board", "progress", "show");
    table.add({"Explore", "try out moves on " + board_title(board_to_explore), "e"},
              {"e", "explore", "explore an empty board"});
    return {.blocks = {std::move(table)}, .title = "Learn"};
}

Page me_card(const std::string& me) {
    TextTable table = entries_table();
    table.add({"Password", "set or change it", ""}, {.word = "password", .meaning = "choose"});
    table.add({"Recovery", "a code for your other computer", ""}, {.word = "recovery", .meaning = "show"});
    table.add({"Switch", "play under another name", ""}, {.word = "switch", .meaning = "choose"});
    return {.blocks = {std::move(table)}, .title = me};
}

Page paused_card(const std::vector<MatchEntry>& matches) {
    TextTable table{{{.heading = "Began", .look = Look::faint, .least_width = date_width},
                     {"Against"},
                     {"Board"},
                     {.look = Look::key}}};
    for (const MatchEntry& entry : matches) {
        const std::string key = std::to_string((table.rows.size() + 1) % 10);
        table.add({local_time(entry.started_at), entry.players[1].name,
                   board_title(entry.settings.category()), key},
                  {key, entry.match, "bring it back"});
    }
    return {.blocks = {"The last that you set aside is first.", "", std::move(table)}, .title = "Bring back"};
}

Page people_card(const People& people) {
    TextTable table{{{.look = Look::strong}, {.look = Look::faint, .least_width = 14}, {.is_elastic = true}}};
    for (const Challenge& challenge : people.challenges) {
        table.add({challenge.name, "challenges you", terms_text(challenge, brief)},
                  {.word = "take " + challenge.code, .meaning = "accept"});
    }
    const std::vector<OfferEntry> offers = offers_of_others(people);
    for (const OfferEntry& offer : offers) {
        table.add({offer.name, "is waiting", terms_text(offer, brief)},
                  {.word = "join " + offer.code, .meaning = "play"});
    }
    const auto is_listed = [&](const std::string& name) {
        return name == people.me || std::ranges::count(people.challenges, name, &Challenge::name) > 0 ||
               std::ranges::count(offers, name, &OfferEntry::name) > 0 ||
               std::ranges::any_of(people.lobby.matches, [&](const MatchEntry& entry) {
                   return std::ranges::count(entry.players, name, &Contestant::name) > 0;
               });
    };
    const auto add_players = [&](bool playing) {
        for (const OnlinePlayer& player : people.online.players) {
            if (player.playing == playing && !is_listed(player.name)) {
                table.add({player.name, playing ? "is in a match" : "is free", ""},
                          {.word = "challenge " + player.name, .meaning = "challenge"});
            }
        }
    };
    add_players(false);
    for (const MatchEntry& entry : people.lobby.matches) {
        const auto& [one, two] = entry.players;
        table.add({one.name, "is playing", two.name + ", on " + board_title(entry.settings.category())},
                  {.word = "watch " + entry.match, .meaning = "watch"});
    }
    add_players(true);

    Page page{.title = "People"};
    table.rows.empty() ? page.blocks.emplace_back("Nobody else is here.")
                       : page.blocks.emplace_back(std::move(table));
    add_paging(
        page, people.offset,
        std::max({people.online.players.size(), people.lobby.matches.size(), people.lobby.offers.size()}));
    TextTable ways = entries_table();
    ways.add({"Anyone", "wait for whoever comes", ""}, {.word = "anyone", .meaning = "choose the game"});
    ways.add({"A friend", "make a code to give them", ""}, {.word = "friend", .meaning = "choose the game"});
    page.blocks.insert(page.blocks.end(), {"", std::move(ways)});
    return page;
}

Page tournaments_card(const Tournaments& list, std::int64_t offset, const std::string& me) {
    TextTable table{{{.heading = "Title", .look = Look::strong},
                     {"Now"},
                     {"Entrants", true},
                     {.heading = "Date", .is_optional = true},
                     {.heading = "Format", .is_optional = true},
                     {.heading = "Organiser", .is_optional = true}}};
    for (const TournamentEntry& entry : list.tournaments) {
        table.add({entry.title, progress_text(entry), std::to_string(entry.entrant_count),
                   local_date(entry.started_at), format_name(entry.options), entry.organiser},
                  {.word = "attend " + entry.code, .meaning = "open"});
    }
    Page page{.title = "Tournaments"};
    table.rows.empty() ? page.blocks.emplace_back("None is listed. With a code, press c.")
                       : page.blocks.emplace_back(std::move(table));
    add_paging(page, offset, list.tournaments.size());
    TextTable ways = entries_table();
    const auto own = std::ranges::find(list.tournaments, me, &TournamentEntry::organiser);
    if (offset == 0 && own != list.tournaments.end() && own->status == TournamentStatus::ended) {
        ways.add({"The same again", own->title + ", next in its series", "w"},
                 {.key = "w", .word = "again " + own->code, .meaning = "organise"});
    }
    ways.add({"Organise", "make a tournament of your own", ""}, {.word = "organise", .meaning = "organise"});
    page.blocks.insert(page.blocks.end(), {"", std::move(ways)});
    return page;
}

void add_paging(Page& page, std::int64_t offset, std::size_t rows) {
    page.offset = offset;
    TextTable table{{{.look = Look::faint}}};
    if (rows >= rows_per_card) {
        table.add({"Next page..."}, {.word = "further", .meaning = "next page"});
    }
    if (offset > 0) {
        table.add({"Previous page..."}, {.word = "earlier", .meaning = "previous page"});
    }
    page.blocks.emplace_back(std::move(table));
}

}  // namespace ttt::client
