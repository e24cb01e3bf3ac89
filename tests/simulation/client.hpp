#pragma once

#include <deque>
#include <optional>
#include <string>

#include "common/connection_id.hpp"
#include "common/random.hpp"
#include "protocol/all.hpp"

namespace ttt::server {

inline constexpr const char* club_phrase = "red fox";

// The host renames one player back and forth, and deletes another.
inline constexpr std::array changing_names{"Cy", "Cyril"};
inline constexpr const char* deletable_name = "Di";

// What the clients tell each other behind the server's back.
struct Gossip {
    std::string code;
    std::string match;
    std::optional<Tournament> tournament;  // the latest that anyone has heard of
    bool has_tournaments = false;          // in this run
};

// A player who mostly plays, and sometimes asks anything at all. It checks what it is sent.
struct SimulatedClient {
    std::string name;
    int token_version = 0;  // the latest that its owner has
    std::optional<ConnectionId> connection;
    std::optional<Request> owed_reply;
    std::deque<Message> inbox;      // still on the network
    std::optional<State> latest;    // of its own match, sent on this connection
    std::optional<State> known;     // and read
    std::optional<State> watching;  // the latest state of the match that it watches
    std::optional<State> paused;    // as it set it aside on this connection
    std::optional<request::Move> last_move;
    std::optional<PosedPuzzle> puzzle;  // the last that it was given on this connection
    int token_sent = 0;                 // the version in its last `hello`
    bool came_by_password = false;
    bool uses_variants = false;
    bool is_welcome = false;  // it has been sent `welcome`
    bool signed_in = false;   // and has read it

    bool is_called(const std::string& text) const;
    request::Hello hello() const;
    Request next_request(Random& random, const Gossip& gossip) const;
    bool is_in_local_match() const;
    bool awaits_computer() const;

    void sent(const Request& request);
    void replied(const Message& message);
    void pushed(const Message& message);
    void watched(const Message& message);
    void receive_one(Gossip& gossip);
    void forget_connection();
};

}  // namespace ttt::server
