#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <utility>

#include "client/console/cards/cards.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/console/plain/plain_view.hpp"
#include "client/console/screen/controls.hpp"
#include "client/shared/pages/layout.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/review/remarks.hpp"
#include "client/shared/review/review_pages.hpp"
#include "client/shared/tournaments/crosstable.hpp"
#include "client/shared/tournaments/tournament_csv.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"
#include "common/system/address.hpp"
#include "common/text.hpp"
#include "common/token.hpp"
#include "protocol/codec.hpp"
#include "protocol/line_buffer.hpp"
#include "tests/support/require.hpp"

namespace ttt {
namespace {

using namespace client;

// In reads whose size the input decides, so that lines are cut in many places.
void for_each_line(std::string_view bytes, std::size_t limit, auto visit) {
    LineBuffer buffer(limit);
    const std::size_t read_size = 1 + (bytes.size() % 97);
    for (std::size_t start = 0; start < bytes.size() && !buffer.overflowed(); start += read_size) {
        buffer.append(bytes.substr(start, read_size));
        while (const auto line = buffer.next_line()) {
            require(!line->empty() && line->size() <= limit && line->find('\n') == std::string_view::npos,
                    "a bad line");
            visit(*line);
        }
    }
}

void require_printable(std::string text) {
    std::erase(text, '\n');
    require(printable(text) == text, "a control character got through");
}

void check_name(std::string_view text) {
    if (const auto name = parse_name(text)) {
        require_printable(name->text);
        require(*parse_name(name->text) == *name, "a name changes when it is parsed again");
        require(name->key.find('(') == std::string::npos, "a name could pass for a computer's or a guest's");
    }
}

// A leading tab means nothing to the JSON library, but turns the short cut away.
void check_short_cut(std::string_view line) {
    if (!read_simple_request(line)) {
        return;
    }
    const auto outcome_of = [](std::string_view text) {
        const auto [id, request] = decode_request(text);
        return id + ' ' + (request ? encode(*request) : request.error().message);
    };
    const std::string tabbed = std::string("\t").append(line);
    require(!read_simple_request(tabbed) && outcome_of(line) == outcome_of(tabbed),
            "the short cut reads a request differently");
}

void draw(Picture& picture, const Scene& scene) {
    picture = {{.height = 24, .width = 80}};
    draw_scene(picture, scene, {});
    for (const Picture::Span& span : picture.spans) {
        require(printable(span.text) == span.text && picture.window.contains(span.at),
                "a span is unfit to paint");
    }
}

// In both views. Gives the plain one's text.
std::string shown(const MatchScreen& screen) {
    Picture picture;
    draw(picture, {.content = Scene::Content::match, .match = screen});
    return lay_out(screen);
}

std::string shown(const Page& page) {
    Picture picture;
    draw(picture, {.content = Scene::Content::page, .page = page});
    return lay_out(page);
}

// Each control byte stands for a special key.
void press_keys(std::string_view bytes) {
    const State state{
        .board = Board().rows(), .turn = Symbol::x, .players = {{{"Ada", Symbol::x}, {"Bo", Symbol::o}}}};
    Scene scene{.content = Scene::Content::match,
                .match = match_screen(nullptr, state, "Ada", {}),
                .prompt = {.question = "Row", .kind = Prompt::Kind::cell, .is_in_match = true}};
    Controls controls(scene);
    Picture picture;
    for (const char byte : bytes) {
        const bool is_special = byte >= 0 && byte <= static_cast<char>(Key::Kind::click);
        require_printable(
            controls.press({is_special ? static_cast<Key::Kind>(byte) : Key::Kind::byte, byte}, picture, {})
                .value_or(""));
    }
    draw(picture, scene);
}

// Lays a message out as the client would.
struct Renderer {
    State last{.board = Board().rows()};
    RunningScore running_score;
    std::vector<PairingEntry> pairings;

    std::string operator()(const State& state) {
        running_score.count_between(last, state);
        const State before = std::exchange(last, state);
        return shown(match_screen(&before, state, "Ada", {})) +
               shown(match_screen(&before, state, "Ada", {.is_full_screen = true})) +
               shown(sitting_card(running_score, {}, {"Ada"}));
    }

    std::string operator()(const Replay& replay) const {
        std::string text;
        for (std::size_t round = 0; round < replay.rounds.size(); ++round) {
            const std::size_t moves = replay.rounds[round].moves.size();
            text += shown(replay_screen(replay, round, moves / 2, {})) +
                    shown(replay_screen(replay, round, moves, {})) +
                    turning_text(replay.rounds[round], {replay.about.settings}).value_or("");
        }
        return text;
    }

    std::string operator()(const Stats& stats) const {
        return shown(stats_page(stats)) + shown(everyone_card(stats, 0)) + as_csv(stats);
    }

    std::string operator()(const Pairings& listed) {
        pairings = listed.pairings;
        return shown(pairings_page(listed, false)) + pairings_csv({}, listed.pairings);
    }

    std::string operator()(const Tournament& tournament) const {
        TournamentScreen screen = tournament_screen(tournament, pairings, {});
        screen.boards.assign(3, {last});
        Picture picture;
        draw(picture, {.content = Scene::Content::tournament, .tournament = screen});
        return lay_out(screen) + shown(tournament_page(tournament, pairings, {}, {})) +
               standings_csv(tournament) + shown(wall_chart(tournament, pairings)) +
               crosstable_csv(tournament, pairings);
    }

    std::string operator()(const Series& series) const {
        return shown(series_page(series)) + series_csv(series);
    }

    std::string operator()(const Tournaments& list) const {
        return shown(tournaments_page(list)) + shown(tournaments_card(list, 0, "Ada"));
    }
    std::string operator()(const Offer& offer) const { return shown(offer_page(offer, {})); }
    std::string operator()(const LobbyListing& lobby) const {
        return shown(lobby_page(lobby)) + shown(people_card({.lobby = lobby}));
    }
    std::string operator()(const History& history) const {
        return shown(history_page(history)) + shown(history_card(history, 0)) + as_csv(history);
    }
    std::string operator()(const Leaderboard& board) const {
        return shown(leaderboard_page(board)) + shown(leaderboard_card(board, 0, 2, 0)) + as_csv(board);
    }
    std::string operator()(const Profile& profile) const {
        return shown(profile_page(profile)) + shown(player_card(profile));
    }
    std::string operator()(const Summary& summary) const {
        return summary_lines(summary, last).back() + head_to_head_text(summary, last, 1);
    }
};

}  // namespace

void fuzz_request(std::string_view bytes) {
    for_each_line(bytes, max_request_bytes, [](std::string_view line) {
        check_short_cut(line);
        const auto [id, request] = decode_request(line);
        std::string reply;
        append_line(reply, encode(Error{ErrorCode::bad_request, request ? "" : request.error().message}), id);
        require(decode_message(reply).value().id == id, "an id doesn't come back");
        if (request) {
            const std::string encoded = encode(*request);
            require(encode(*decode_request(encoded).request) == encoded, "a request changes in a round trip");
            if (const auto* hello = request->as<request::Hello>()) {
                check_name(hello->name);
            }
        }
    });
}

void fuzz_message(std::string_view bytes) {
    Renderer render;
    for_each_line(bytes, max_message_bytes, [&](std::string_view line) {
        const auto decoded = decode_message(line);
        if (!decoded) {
            return;
        }
        const std::string encoded = encode(decoded->message);
        require_printable(encoded);
        require(encode(decode_message(encoded).value().message) == encoded,
                "a message changes in a round trip");
        for_each_message_type([&]<class Type>(const Type& usual) {
            if constexpr (requires { render(usual); }) {
                if (const auto* message = decoded->message.as<Type>()) {
                    require_printable(render(*message));
                }
            }
        });
    });
}

void fuzz_input(std::string_view bytes) {
    press_keys(bytes);
    Keyboard keyboard;
    keyboard.feed(bytes);
    keyboard.end();
    for (; const auto line = keyboard.peek(); keyboard.drop()) {
        require_printable(*line);
        if (const auto numbers = parse_coordinates(*line, 15, 1)) {
            require(std::ranges::all_of(*numbers, [](int number) { return number >= 0 && number < 15; }),
                    "off the board");
            require(!parse_command(*line), "a line is both a move and a command");
        }
        if (const auto token = parse_recovery_code(*line)) {
            require(is_valid_token(*token) && *parse_recovery_code(recovery_code_of(*token)) == *token,
                    "a bad token");
        }
        if (const auto address = parse_address(*line)) {
            require(parse_address(address->text())->text() == address->text(),
                    "an address changes in a round trip");
        }
        find_entry({{"1", "online", "Online"}, {"2", "other", ""}}, *line);
        check_name(*line);
    }
}

}  // namespace ttt
