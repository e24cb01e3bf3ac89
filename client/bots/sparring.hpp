#pragma once

#include <atomic>
#include <thread>

#include "client/bots/bot_player.hpp"
#include "client/bots/options.hpp"
#include "client/shared/private_server.hpp"

namespace ttt::client {

// Runs the user's own bot for `computer --bot`, on a server that lasts as long as this object. The destructor
// prints the end of the bot's log.
class SparringBot {
public:
    // Throws if the bot can't play.
    explicit SparringBot(const BotCommand& options);
    SparringBot(const SparringBot&) = delete;
    SparringBot& operator=(const SparringBot&) = delete;
    ~SparringBot();

    WaitingBot waiting() const {
        return {bot_.name, server_.address(), code_, Keyring(folder_.path() / "player")};
    }

private:
    void play(const BotOptions& options);

    Bot bot_;
    TemporaryFolder folder_;
    PrivateServer server_;
    UnattendedSession unattended_;
    std::string code_;
    BotLog log_ = BotLog::in_memory();
    std::atomic<bool> is_ending_ = false;
    std::thread thread_;
};

}  // namespace ttt::client
