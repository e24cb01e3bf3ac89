#include "protocol/codec.hpp"

#include <climits>

#include "protocol/all.hpp"
#include "tests/support/catch.hpp"

namespace ttt {
namespace {

std::string nested_ping(int depth) {
    return R"({"type":"ping","x":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
}

std::string hello_with_token(std::size_t length) {
    return encode(request::Hello{"Ada", std::string(length, 't')});
}

}  // namespace

TEST_CASE("a malformed request is refused") {
    const std::string line = GENERATE(
        "[]", "7", "{", "{}", R"({"type":7})", R"({"type":"dance"})", R"({"type":"ping"} x)",
        R"({"type":"move","row":1})", R"({"type":"move","row":1.0,"col":1})",
        R"({"type":"move","row":"1","col":1})", R"({"type":"move","row":true,"col":1})",
        R"({"type":"move","row":null,"col":1})", R"({"type":"play","opponent":"cat"})",
        R"({"type":"play","opponent":"guest"})", R"({"type":"play","opponent":"anyone","level":"expert"})",
        R"({"type":"play","opponent":"anyone","rounds":0})",
        R"({"type":"play","opponent":"anyone","rounds":100})",
        R"({"type":"play","opponent":"anyone","rounds":4294967297})",
        R"({"type":"play","opponent":"anyone","early_tie":1})",
        R"({"type":"play","opponent":"computer","move_seconds":3601})", R"({"type":"stats","limit":0})",
        R"({"type":"stats","limit":101})", R"({"type":"stats","offset":-1})", R"({"type":"ping","id":1.5})",
        R"({"type":"ping","id":[]})", R"({"type":"use"})",
        R"({"type":"play","opponent":"friend","clock_ms":99})",
        R"({"type":"play","opponent":"friend","clock_ms":10800001})",
        R"({"type":"play","opponent":"friend","increment_ms":1})",
        R"({"type":"play","opponent":"friend","clock_ms":100,"increment_ms":180001})",
        R"({"type":"play","opponent":"anyone","second":true})",
        R"({"type":"play","opponent":"anyone","openings":[[[0,0]]]})",
        R"({"type":"play","opponent":"friend","openings":[[[3,0]]]})",
        R"({"type":"play","opponent":"friend","openings":[[0,0]]})",
        R"({"type":"play","opponent":"friend","openings":[[],[[0,0],[1,0],[0,1],[1,1],[0,2]]]})",
        R"({"type":"resign","round":1,"note":"a\u001b"})", R"({"type":"use","features":"all"})",
        R"({"type":"use","features":[1]})", R"({"type":"play","opponent":"unknown"})",
        "{\"type\":\"show\",\"match\":\"\xFF\"}");
    CAPTURE(line);
    CHECK_FALSE(decode_request(line).request);
}

TEST_CASE("a NUL doesn't end a request") {
    CHECK_FALSE(decode_request(std::string(R"({"type":"ping"})") + '\0' + "x").request);
}

TEST_CASE("limits on depth, tokens and ids hold at their edges") {
    CHECK(decode_request(nested_ping(8)).request);
    CHECK_FALSE(decode_request(nested_ping(9)).request);
    CHECK_FALSE(decode_request(nested_ping(2000)).request);
    CHECK_FALSE(decode_request(hello_with_token(15)).request);
    CHECK(decode_request(hello_with_token(16)).request);
    CHECK(decode_request(hello_with_token(128)).request);
    CHECK_FALSE(decode_request(hello_with_token(129)).request);
    CHECK(decode_request(R"({"type":"ping","id":")" + std::string(64, 'i') + "\"}").request);
    CHECK_FALSE(decode_request(R"({"type":"ping","id":")" + std::string(65, 'i') + "\"}").request);
}

TEST_CASE("null counts as absent, and unknown fields are ignored") {
    const auto decoded =
        decode_request(R"({"type":"stats","name":null,"limit":null,"id":null,"colour":"red"})");
    CHECK(decoded.id.empty());
    CHECK(decoded.request->get<request::Stats>().page.limit == 20);
}

TEST_CASE("a huge number doesn't wrap onto the board") {
    const auto decoded = decode_request(R"({"type":"move","row":4294967297,"col":-4294967295})");
    CHECK(decoded.request->get<request::Move>().cell == Position{INT_MAX, INT_MIN});
}

TEST_CASE("a refused request keeps its id") {
    CHECK(decode_request(R"({"type":"dance","id":"a\"b"})").id == R"("a\"b")");
    CHECK(decode_request(R"({"x":{"id":1},"id":7,"row":1e999})").id == "7");
}

TEST_CASE("a reply is one line with its id") {
    std::string output;
    append_line(output, encode(Error{ErrorCode::busy, "a \"b\"\n"}), "7");
    CHECK(output == R"({"type":"error","code":"busy","message":"a \"b\"\u000a","id":7})"
                    "\n");
}

TEST_CASE("a client takes unknown error codes, and no control characters") {
    const auto error =
        decode_message(R"({"type":"error","code":"new","message":"\u001b[2J"})").value().message.get<Error>();
    CHECK(error.code == ErrorCode::unknown);
    CHECK(error.message == "\uFFFD[2J");
    CHECK_FALSE(decode_message(R"({"type":"news"})"));
    CHECK_FALSE(decode_message("junk"));
}

TEST_CASE("a state survives a round trip, unless its board is impossible") {
    State state{.match = "m",
                .board = {"X**", "***", "***"},
                .last = Position{0, 0},
                .turn = Symbol::o,
                .ms_left = 5,
                .players = {{{"Ada", Symbol::x, 1, true}, {"Bo", Symbol::o, 0, false}}}};
    CHECK(decode_message(encode(state)).value().message.get<State>() == state);
    SECTION("a last move off the board") {
        state.last = Position{3, 0};
    }
    SECTION("a short row") {
        state.board[1] = "**";
    }
    CHECK_FALSE(decode_message(encode(state)));
}

TEST_CASE("a value that a client doesn't know costs it neither the message nor the other fields") {
    const auto state =
        decode_message(
            R"({"type":"state","match":"m","opponent":"team","round":1,"rounds":3,"size":3,"win":3,"ply":5,)"
            R"("early_tie":"sometimes","move_seconds":0,"level":"expert","board":["X#*","***","***"],"ms_left":"ages",)"
            R"("players":[{"name":"Ada","symbol":"X","score":1.5,"connected":true},)"
            R"({"name":"Bo","symbol":"O","score":0,"connected":"away"}],"match_result":{"reason":{}},)"
            R"("result":{"winner":"X","reason":"adjudicated","line":"long"}})")
            .value()
            .message.get<State>();
    CHECK(state.opponent == Opponent::unknown);
    CHECK(state.settings == Settings{.rounds = 3});
    CHECK(state.ply == 5);
    CHECK_FALSE(state.ms_left);
    CHECK(state.players[0].score == 1);
    CHECK(state.players[1].name == "Bo");
    CHECK(state.match_result.value().reason == Reason::unknown);
    CHECK(state.result == RoundResult{{Symbol::x, Reason::unknown}});
}

TEST_CASE("a list loses only the entry that a client can't read") {
    const auto profile =
        decode_message(
            R"({"type":"profile","name":"Ada","wins":1,"losses":0,"ties":0,"streak":1,"best_streak":1,)"
            R"("computers":[{"level":"expert","wins":5,"losses":0,"ties":0},7,)"
            R"({"level":"hard","wins":1,"losses":0,"ties":0}],"ratings":[],"recent":[]})")
            .value()
            .message.get<Profile>();
    REQUIRE(profile.computers.size() == 1);
    CHECK(profile.computers[0].level == Level::hard);
    const auto greeting =
        decode_message(R"({"type":"greeting","protocol":1,"server":"s","features":[{},"new","draw"]})");
    CHECK(greeting.value().message.get<Greeting>().features == std::vector<std::string>{"new", "draw"});
}

TEST_CASE("a reply that a client can't read at all still answers its request") {
    const DecodedMessage reply = decode_message(R"({"type":"news","id":7})").value();
    CHECK(reply.id == "7");
    CHECK(reply.message.get<Error>().code == ErrorCode::unknown);
}

}  // namespace ttt
