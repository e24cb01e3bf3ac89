#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <thread>

#include "client/bots/bot_player.hpp"

namespace ttt::client {

// Runs the arena's programs until it is destroyed, each with a connection and a thread of its own. A bot is
// named as it is on the server.
class ArenaPlayers {
public:
    ArenaPlayers(const BotOptions& options, int jobs) : options_(options), cores_(jobs) {}
    ArenaPlayers(const ArenaPlayers&) = delete;
    ArenaPlayers& operator=(const ArenaPlayers&) = delete;
    ~ArenaPlayers();

    // The session must be signed in. Call this only before `start`.
    void add(std::unique_ptr<UnattendedSession> unattended, const Bot& bot, const std::filesystem::path& log);

    // The bots play the matches of this tournament, and resign those of any that they weren't told of.
    void expect(const Tournament& tournament);

    // Has the bot join the tournament. After `start`, its thread does so a moment later.
    void enter(const std::string& name, const std::string& tournament);
    bool is_entering() const;

    // Does nothing the second time.
    void start();

    // Counts the ended rounds of a match in progress.
    int rounds_ended(const std::string& match) const;
    int matches_ended() const;

    // Throws if a bot's thread has failed.
    void rethrow_failure() const;

private:
    struct Member {
        std::unique_ptr<UnattendedSession> unattended;
        BotLog log;
        std::unique_ptr<BotPlayer> player;
        std::thread thread;
    };

    void play(const std::string& name, Member& member);
    void join_if_asked(const std::string& name, Member& member);
    std::optional<Fault> try_opponent(const State& state, UnattendedSession& unattended);
    const Tournament* tournament_of(const State& state) const;
    void note(const State& state);

    const BotOptions& options_;
    FairSemaphore cores_;
    std::map<std::string, Member> members_;
    bool is_started_ = false;

    mutable std::mutex mutex_;                       // guards the members below
    std::map<std::string, Tournament> tournaments_;  // never changed or removed
    std::map<std::string, std::string> to_join_;     // a tournament, by bot
    std::map<std::string, int> rounds_ended_;
    int matches_ended_ = 0;
    std::exception_ptr failure_;
};

}  // namespace ttt::client
