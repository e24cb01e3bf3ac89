#pragma once

#include <filesystem>
#include <memory>
#include <set>

#include "client/bots/arena/players.hpp"
#include "client/bots/arena/setup.hpp"
#include "client/bots/progress.hpp"
#include "client/shared/private_server.hpp"

namespace ttt::client {

// Holds an arena's tournaments on the server, which keeps all the games, and has the programs play in them.
// Every function throws on a failure.
class Organiser {
public:
    Organiser(const ArenaSetup& setup, Plan& plan, ProgressBar& progress);

    void save_plan() const;
    std::filesystem::path log_of(const Bot& bot) const;
    bool has_private_server() const { return server_ != nullptr; }
    // The server's address and options, as another command would take them.
    std::string server_words() const;

    TournamentStatus status_of(const std::string& code);
    Tournament standings(const std::string& code);
    std::vector<PairingEntry> pairings(const std::string& code, std::optional<int> stage = std::nullopt);
    Replay replay(const std::string& match);

    // Connects the bots that are to play. Call it once, before any of the functions below but `stop`.
    void connect(const std::vector<const Bot*>& bots);

    // Makes a tournament, and records it in the plan.
    const Plan::Event& create(const std::vector<const Bot*>& bots, int rounds_played);
    // Starts the plan's tournaments from that index on, or goes on with them.
    void begin(std::size_t first_event);
    void stop(const std::string& code);

    // How much of the tournament is played, from 0 to 1. Nothing once it has ended.
    std::optional<double> share_played(const std::string& code);
    // Waits for a moment, or until a match ends.
    void pause();

private:
    Tournament require_found(const Expected<Tournament>& found, const std::string& code) const;
    void connection_lost(const std::string& notice);
    void sign_in_organiser();
    bool sign_in(UnattendedSession& unattended, const Name& name, bool may_be_taken);
    std::unique_ptr<UnattendedSession> connect_bot(const Bot& bot);
    void enter(const Bot& bot, const std::string& code);
    void wait_until(Instant deadline, const std::function<bool()>& is_done);

    const ArenaSetup& setup_;
    const BotCommand& options_;
    Plan& plan_;
    ProgressBar& progress_;
    std::filesystem::path folder_;
    std::unique_ptr<PrivateServer> server_;  // null when the arena uses an external server
    Addresses address_;
    Keyring keyring_;
    std::set<std::string> names_used_;  // holds each name's key
    UnattendedSession organiser_;
    ClientSession& session_;
    bool is_signed_in_ = false;
    std::map<int, request::TournamentCreate>
        requests_;  // by the rounds played before, since openings take time
    ArenaPlayers team_;
};

}  // namespace ttt::client
