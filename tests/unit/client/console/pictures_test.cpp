// Compares whole screens with the files in pictures/. With TTT_UPDATE_PICTURES=1, it writes them instead.
#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "client/console/screen/scene.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/game/game.hpp"
#include "common/text.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {
namespace {

constexpr std::array windows{Area{.height = 20, .width = 60}, Area{.height = 24, .width = 80},
                             Area{.height = 55, .width = 200}};

// Ada's turn against Bo, after these moves.
Scene scene_after(const Settings& settings, const std::vector<Position>& moves) {
    Game game(settings, Symbol::x);
    for (const Position cell : moves) {
        game.play(cell);
    }
    State state{.opponent = Opponent::anyone,
                .settings = settings,
                .ply = static_cast<int>(moves.size()),
                .board = game.board().rows(),
                .last = moves.back(),
                .turn = Symbol::x};
    state.players = {{{"Ada", Symbol::x}, {"Bo", Symbol::o}}};
    for (SeatState& player : state.players) {
        player.connected = true;
        player.clock_left_ms = 167'000;
    }
    state.ms_left = 167'000;
    if (settings.traits().has_small_boards) {
        state.boards = ultimate::small_boards(game.board());
        state.legal = game.legal_moves();
    }
    Scene scene{
        .content = Scene::Content::match,
        .match = match_screen(nullptr, state, "Ada", 1),
        .status = {"club.example.org", "Ada"},
        .prompt = {.question = "Row", .kind = Prompt::Kind::cell, .is_in_match = true, .later = "Column:"},
        .cursor = game.legal_moves().back()};
    scene.match.moves = numbered_moves(moves, settings.size, 1);
    return scene;
}

Picture picture_of(const Scene& scene, const Area& window, bool has_unicode = true) {
    Picture picture{window, has_unicode};
    draw_scene(picture, scene, scene.match_shown_at);
    return picture;
}

// Every character in these pictures is one column wide.
std::string as_text(const Picture& picture) {
    std::vector rows(picture.window.height, std::vector<std::string_view>(picture.window.width, " "));
    for (const Picture::Span& span : picture.spans) {
        std::string_view rest = span.text;
        for (int col = span.at.col; !rest.empty(); ++col) {
            rest.remove_prefix((rows.at(span.at.row).at(col) = first_code_point(rest)).size());
        }
    }
    std::string text;
    for (const auto& row : rows) {
        for (const std::string_view character : row) {
            text += character;
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

void check_pictures(const std::string& name, const Scene& scene) {
    std::string drawn;
    for (const Area& window : windows) {
        drawn += fmt::format("== {}x{}\n{}", window.width, window.height, as_text(picture_of(scene, window)));
    }
    drawn += "== 80x24 in ASCII\n" + as_text(picture_of(scene, windows[1], false));
    const std::string path = "unit/client/console/pictures/" + name + ".txt";
    if (std::getenv("TTT_UPDATE_PICTURES") != nullptr) {
        std::ofstream(path) << drawn;
    }
    std::ostringstream kept;
    kept << std::ifstream(path).rdbuf();
    CHECK(drawn == kept.str());
}

Scene classic() {
    return scene_after({.clock_ms = 180'000}, {{1, 1}, {0, 0}, {0, 2}, {2, 0}});
}

Scene five_in_a_row() {
    return scene_after({.size = 15, .win = 5, .clock_ms = 180'000},
                       {{7, 7}, {7, 8}, {8, 8}, {6, 6}, {8, 6}, {8, 7}});
}

Scene nine_boards() {
    return scene_after({.variant = Variant::ultimate, .size = 9, .clock_ms = 180'000},
                       {{0, 1}, {0, 3}, {0, 2}, {0, 6}, {0, 0}, {4, 4}});
}

}  // namespace

TEST_CASE("a match looks as it does in its pictures") {
    check_pictures("classic", classic());
    check_pictures("gomoku", five_in_a_row());
    check_pictures("ultimate", nine_boards());
}

TEST_CASE("a result is shown with all that follows it, also in a low window") {
    Scene scene = five_in_a_row();
    scene.match.state.result = RoundResult{{Symbol::x, Reason::resign}};
    scene.match.notes = {{"Bo resigned."}, {"You win!"}};
    scene.notices = {"Head to head: 1 to 0.", "Ada: 1500 to 1662.", "Bo: 1500 to 1338.",
                     "Bo offers a rematch."};
    const std::string shown = as_text(picture_of(scene, {.height = GENERATE(14, 16, 20, 24), .width = 80}));
    CHECK(shown.find("Bo resigned.") != std::string::npos);
    CHECK(shown.find("Bo offers a rematch.") != std::string::npos);
}

TEST_CASE("long notices move no cell of the board") {
    for (Scene scene : {classic(), five_in_a_row(), nine_boards()}) {
        for (const Area& window : windows) {
            const auto corners = [&] {
                std::vector<Position> places;
                for (const Picture::Target& target : picture_of(scene, window).targets) {
                    places.push_back({target.area.top, target.area.left});
                }
                return places;
            };
            scene.notices.clear();
            const std::vector<Position> before = corners();
            scene.notices.assign(8, repeated("A long notice. ", 10));
            CHECK(corners() == before);
        }
    }
}

}  // namespace ttt::client
