#include "client/console/cards/game_form.hpp"

#include <set>
#include <tuple>

#include "client/shared/pages/strength_scale.hpp"
#include "common/random.hpp"
#include "protocol/codec.hpp"
#include "protocol/session.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {
namespace {

void press(GameForm& form, const std::string& line) {
    REQUIRE_FALSE(*form.take(line, {}));
}

}  // namespace

TEST_CASE("whatever is pressed on the form, it asks for a match that the server takes and can remember") {
    SeededRandom random(GENERATE(1, 2, 3));
    GameForm form{.shows_more = true};
    for (int count = 0; count < 2000; ++count) {
        const std::vector<Action> rows = form.page({}).actions();
        const Action& row = rows[random.next() % rows.size()];
        static constexpr std::array texts{" 2,2 1,1", " 5+3", " none", " Bo"};
        const char* step = random.next() % 3 == 0 ? " -" : " +";
        std::ignore =
            form.take(row.word + (row.is_adjustable ? step : texts.at(random.next() % texts.size())), {});
        const std::string line = encode(Request(form.request()));
        CAPTURE(line);
        REQUIRE(decode_request(line).request);
        REQUIRE(line.size() <= max_remembered_code_points);
    }
}

TEST_CASE("the boards go round through every variant") {
    GameForm form;
    std::set<Variant> variants;
    for (int count = 0; count < 10; ++count) {
        press(form, "board +");
        variants.insert(settings_of(form.play).variant);
    }
    CHECK(variants.size() == enum_names<Variant>.size());
    CHECK(settings_of(form.play).category() == Category());
}

TEST_CASE("Gomoku is exact five with swap2 between people, and freestyle against the computer") {
    GameForm form;
    press(form, "board +");
    press(form, "board +");
    const Settings freestyle = settings_of(form.request());
    CHECK((freestyle.category() == Category{Variant::classic, 15, 5} && !freestyle.is_swap2()));
    for (int count = 0; count < 3; ++count) {
        press(form, "opponent +");
        const Settings settings = settings_of(form.request());
        CHECK((settings.category() == Category{Variant::exact, 15, 5} && settings.is_swap2()));
    }
    press(form, "opponent +");
    CHECK(settings_of(form.request()) == freestyle);

    for (const char* line : {"opponent +", "board +", "opponent -", "opponent +"}) {  // Freestyle, by name
        press(form, line);
    }
    CHECK(settings_of(form.request()).category() == freestyle.category());
}

TEST_CASE("a clock that was never chosen is the one that strangers are paired on") {
    GameForm form;
    press(form, "clock +");
    press(form, "clock -");
    press(form, "opponent +");
    CHECK(settings_of(form.request()) == *settings_for(Opponent::anyone, {}));
    press(form, "clock +");
    CHECK_FALSE(settings_of(form.request()).is_timed());
}

TEST_CASE("the scale has medium where it plays on that board, and ends with hard") {
    const Category gomoku{default_variant, 15, 5};
    CHECK(scale_text(Level::medium, {}) == "easy 1 2 [medium] 3 4 5 6 7 hard");
    CHECK(scale_text(Skill::of_strength(8), gomoku) == "easy medium 1 2 3 4 5 6 7 [hard]");
    CHECK(step_from(Skill::of_strength(2), 1, {}) == Skill(Level::medium));
    CHECK(step_from(Level::medium, -1, gomoku) == Skill(Level::easy));
    CHECK_FALSE(step_from(Level::easy, -1, {}));
    CHECK_FALSE(step_from(Skill::of_strength(8), 1, {}));
}

}  // namespace ttt::client
