#include <array>

#include "common/random.hpp"
#include "protocol/codec.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/catch.hpp"

namespace ttt {
namespace {

constexpr std::array usual_requests{
    R"({"type":"move","row":0,"col":12,"match":"k7qm2xw9d4fa","ply":3,"id":7})",
    R"({"type": "move", "id": "a b", "row": 1, "col": 2, "ply": null, "row": 2})",
    R"({"type":"next","unknown":true})",
    R"({"type":"play","opponent":"friend","rounds":99,"early_tie":false,"level":"hard"})",
    R"({"type":"hello","name":"Ada","token":"0123456789abcdef"})",
    R"({"type":"stats","limit":100,"offset":123456789})",
};

}  // namespace

TEST_CASE("usual requests take the short cut") {
    for (const char* line : usual_requests) {
        CHECK(read_simple_request(line));
    }
    const auto [id, request] = read_simple_request(usual_requests[1]).value();
    CHECK(id == R"("a b")");
    CHECK(encode(*request) == R"({"type":"move","row":2,"col":2})");
}

TEST_CASE("the short cut agrees with the JSON library, however a request is mangled") {
    using namespace std::string_view_literals;
    constexpr std::array pieces{""sv,
                                "\""sv,
                                "\\"sv,
                                ","sv,
                                ":"sv,
                                "{"sv,
                                "}"sv,
                                "["sv,
                                " "sv,
                                "\t"sv,
                                "0"sv,
                                "9"sv,
                                "-"sv,
                                "."sv,
                                "e"sv,
                                "\0"sv,
                                "\x7f"sv,
                                "\xff"sv,
                                "null"sv,
                                "true"sv,
                                "99999999999"sv,
                                R"("id":false,)"sv,
                                R"("row":"1",)"sv,
                                R"("type":null,)"sv};
    SeededRandom random(1);
    int short_cuts = 0;
    for (int trial = 0; trial < 30'000; ++trial) {
        std::string line = usual_requests.at(random.below(usual_requests.size()));
        for (std::size_t edits = 1 + random.below(2); edits > 0; --edits) {
            const std::size_t place = random.below(line.size() + 1);
            const std::size_t length = random.below(3);
            line.replace(place, length, pieces.at(random.below(pieces.size())));
        }
        short_cuts += read_simple_request(line) ? 1 : 0;
        INFO(line);
        REQUIRE_NOTHROW(fuzz_request(line + '\n'));
    }
    CHECK(short_cuts > 1000);
}

}  // namespace ttt
