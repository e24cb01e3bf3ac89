#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <thread>

#include "client/bots/bot_player.hpp"

namespace ttt::client {

// Runs the arena's programs until it is destroyed, each with a connection and a thread of its own.
class ArenaPlayers {
public:
    ArenaPlayers(const BotOptions& options, int jobs, Tournament tournament)
        : options_(options), tournament_(std::move(tournament)), cores_(jobs) {}
    ArenaPlayers(const ArenaPlayers&) = delete;
    ArenaPlayers& operator=(const ArenaPlayers&) = delete;
    ~ArenaPlayers();

    // The session must be signed in, and entered in the tournament.
    void add(std::unique_ptr<UnattendedSession> unattended, const Bot& bot, const std::filesystem::path& log);

    // Call after every bot has been added.
    void start();

    // Counts the ended rounds of a match in progress.
    int rounds_ended(const std::string& match) const;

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
    std::optional<Fault> try_opponent(const State& state, UnattendedSession& unattended);
    void note(const State& state);

    const BotOptions& options_;
    Tournament tournament_;
    FairSemaphore cores_;
    std::map<std::string, Member> members_;  // by their names on the server

    mutable std::mutex mutex_;  // guards `rounds_ended_` and `failure_`
    std::map<std::string, int> rounds_ended_;
    std::exception_ptr failure_;
};

}  // namespace ttt::client
