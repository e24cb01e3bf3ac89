#include <utility>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/console/dialogs/matches/move_log.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"

namespace ttt::client {
namespace {

// While following, a state of another match belongs to the rematch, unless that match is the watcher's own.
bool is_watched(const State& state, const request::Watch& watch, const Welcome& welcome) {
    return state.match == watch.match || (watch.follow && state.match != welcome.match);
}

// `idle` waits for something to happen, and returns false to stop watching.
MaybeError follow(DialogContext& context, const std::string& match, AfterMatch after, const StateSink& take,
                  const std::function<bool()>& idle) {
    ClientSession& session = context.session();
    request::Watch watch{.match = match, .follow = after == AfterMatch::follow_rematch};
    context.sitting.note_all_events();
    auto error = session.act(watch);
    while (!error) {
        const auto event = session.take_event();
        if (!event) {
            if (!idle()) {
                return session.act(request::Watch{});
            }
            continue;
        }
        context.sitting.note(*event);
        const auto* state = event->as<State>();
        if (state != nullptr && is_watched(*state, watch, session.welcome())) {
            watch.match = state->match;
            take(*state);
            if (state->match_result && (!watch.follow || !is_remote(state->opponent))) {
                return watch.follow ? session.act(request::Watch{}) : std::nullopt;
            }
        } else if (event->is<Welcome>()) {  // watching ended with the old connection
            error = session.act(watch);
        }
    }
    return error;
}

class MatchShower {
public:
    explicit MatchShower(DialogContext& context) : context_(context) {}

    const MatchScreen& screen() const { return screen_; }

    void operator()(const State& state) {
        const bool is_new = state.match != screen_.state.match;
        screen_ = move_log_.with_moves(context_.session(), match_screen(is_new ? nullptr : &screen_.state,
                                                                        state, "", context_.wording()));
        context_.view().show(screen_);
        if (state.match_result) {
            context_.show_summary(state);
        } else if (is_new) {
            context_.show_ratings(state);
        }
    }

private:
    DialogContext& context_;
    MatchScreen screen_;
    MoveLog move_log_;
};

class WatchDialog {
public:
    explicit WatchDialog(DialogContext& context) : context_(context), shower_(context) {}

    MaybeError run(const std::string& match, AfterMatch after) {
        auto error = follow(context_, match, after, std::ref(shower_), [this] { return converse(); });
        if (const auto state = accepts_rematch_ ? begin_match(context_, request::Rematch{}) : std::nullopt) {
            play_match(context_, *state);
        }
        return error;
    }

private:
    // False to stop watching.
    bool converse() {
        const bool has_ended = shower_.screen().state.match_result.has_value();
        if (std::exchange(needs_advice_, false) && !has_ended && !context_.console.is_full_screen()) {
            context_.view().tell("You are watching. Type stop to leave.");
        }
        Prompt prompt{.kind = Prompt::Kind::aside,
                      .words = {{"stop"}, {"moves"}},
                      .escape = "stop",
                      .keys = {{"Esc", "stop", "stop watching"}, {"g", "moves", "the game's moves"}}};
        if (context_.sitting.rematch_offer()) {
            prompt.keys.push_back({"r", "r", "accept your rematch"});
        }
        if (has_ended) {
            prompt.kind = Prompt::Kind::text;
            prompt.question = "Stay to see any rematch, or press Enter to leave";
            prompt.earlier = "Stay to see any rematch.";
            prompt.keys.insert(prompt.keys.begin(), {"Enter", "", "stop watching"});
        }
        const auto line = context_.console.read_unprompted_line(prompt);
        return !line || (!(has_ended && line->empty()) && obey(*line));
    }

    bool obey(const std::string& line) {
        const auto command = parse_command(line);
        accepts_rematch_ = line == "r" && context_.sitting.rematch_offer();
        if (accepts_rematch_ || command == Command::cancel) {
            return false;
        }
        if (command == Command::say) {
            context_.view().tell("Only the players of a match can chat.");
        } else if (command == Command::moves) {
            context_.view().show(moves_page(shower_.screen()));
        } else {
            needs_advice_ = command == Command::help || !obey_anywhere(context_.console, line);
        }
        return true;
    }

    DialogContext& context_;
    MatchShower shower_;
    bool needs_advice_ = true;
    bool accepts_rematch_ = false;
};

}  // namespace

StateSink match_shower(DialogContext& context) {
    return MatchShower(context);
}

MaybeError watch_match(DialogContext& context, const std::string& match, AfterMatch after) {
    return WatchDialog(context).run(match, after);
}

MaybeError relay_match(DialogContext& context, const std::string& match, AfterMatch after,
                       const StateSink& take) {
    return follow(context, match, after, take, [&] {
        context.console.await_event();
        return true;
    });
}

}  // namespace ttt::client
