#pragma once

#include <optional>
#include <string>

#include "client/console/dialogs/console/console.hpp"
#include "client/shared/pages/running_score.hpp"

namespace ttt::client {

// The player's matches since they signed in, and what may follow from those.
class Sitting {
public:
    struct LastMatch {
        std::string id;
        std::string opponent;
        std::string result;  // in a sentence, and a space
        std::optional<Request> again;
        std::optional<request::Play> next_step;  // the same match, against a stronger or a weaker computer
    };

    explicit Sitting(Console& console) : console_(console) {}

    RunningScore& running_score() { return running_score_; }
    const std::optional<LastMatch>& last_match() const { return last_; }
    std::optional<request::Play> next_step() const { return last_ ? last_->next_step : std::nullopt; }
    // From whom.
    const std::optional<std::string>& rematch_offer() const { return rematch_offer_; }
    // Accepts the standing offer, or else asks to repeat the last match.
    Request rematch() const;
    // Whether the last match's result is the latest thing that the player has seen.
    bool is_fresh_from_match() const { return is_fresh_from_match_; }
    bool has_paused_match() const { return has_paused_match_; }

    void asking_for_match(const Request& request);
    void match_ended(const State& state);
    // For a later match that ended without being shown.
    void forget_how_to_play_again();
    void match_set_aside();
    void set_has_paused_match(bool has_one) { has_paused_match_ = has_one; }
    void leave_result() { is_fresh_from_match_ = false; }
    void forget_rematch_offer() { rematch_offer_.reset(); }
    // For when another player signs in.
    void forget_matches();

    // Follows offers of a rematch and the last opponent's chat, which can come at any time outside a match.
    void note(const Message& event);
    void note_all_events();

private:
    Console& console_;
    RunningScore running_score_;
    std::optional<LastMatch> last_;
    std::optional<Openings> openings_;  // of the last match that was asked for
    std::optional<Openings> paused_openings_;
    std::optional<std::string> rematch_offer_;
    bool is_fresh_from_match_ = false;
    bool has_paused_match_ = false;
};

}  // namespace ttt::client
