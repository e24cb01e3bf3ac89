#include "client/bots/sparring.hpp"

#include <iostream>

#include "client/bots/submissions/gather.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

Bot playable_bot(const BotCommand& options) {
    const Settings settings = *settings_for(Opponent::invited_friend, options.settings);
    Bot bot = own_bot(options.bot, settings);
    require_playable(bot, settings, options.openings.has_value());
    return bot;
}

}  // namespace

// The bot makes the offer, and so is Player 1.
SparringBot::SparringBot(const BotCommand& options)
    : bot_(playable_bot(options)),
      server_(folder_.path()),
      unattended_(server_.address(), "", [](const std::string&) {}) {
    request::Play offer{.opponent = Opponent::invited_friend,
                        .settings = options.settings,
                        .openings = options.openings,
                        .rated = false};
    offer.settings.second = !options.settings.second.value_or(false);
    if (const auto error = unattended_.sign_in(Keyring(folder_.path() / "bot"), bot_.name, std::nullopt)) {
        throw std::runtime_error(error->message);
    }
    code_ = granted(unattended_.session().ask(offer)).get<Waiting>().code.value_or("");
    thread_ = std::thread([this, &options] { play(options.bot); });
}

SparringBot::~SparringBot() {
    is_ending_ = true;
    unattended_.end();
    thread_.join();
    if (const std::string log = log_.take(); !log.empty()) {
        std::cerr << bot_.name.text << " printed:\n" << log;
    }
}

// Ctrl-C reaches every UnattendedSession, but only the console should act on it.
void SparringBot::play(const BotOptions& options) try {
    FairSemaphore core(1);
    BotPlayer player(unattended_, bot_, options, log_, core);
    while (!is_ending_) {
        try {
            player.next_event();
        } catch (const Quit&) {
            std::this_thread::yield();
        }
    }
} catch (const std::exception& error) {
    log_.add_fault(printable(error.what()));
    unattended_.session().notify(request::Resign{});
}

}  // namespace ttt::client
