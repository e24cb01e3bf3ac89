#pragma once

#include <optional>
#include <string>

#include "client/console/screen/scene.hpp"
#include "client/console/terminal/key.hpp"

namespace ttt::client {

// Turns keys into changes of the scene, and into the lines that the dialogs read. A single key or a click
// ends up as a line that could have been typed, so the dialogs need to know of neither.
class Controls {
public:
    explicit Controls(Scene& scene) : scene_(scene) {}

    // `picture` is what the player was looking at.
    std::optional<std::string> press(const Key& key, const Picture& picture, Instant now);

private:
    std::optional<std::string> enter(Instant now);
    std::optional<std::string> press_single_key(const Key& key, const Picture& picture, Instant now);
    std::optional<std::string> press_in_line(const Key& key, const Picture& picture, Instant now);
    std::optional<Action> action_for(const Key& key) const;
    bool is_taken_by_overlay(const Key& key);
    bool is_late_typing(const Key& key, Instant now);
    bool finishes_answer(const Key& key, Instant now);
    std::optional<std::string> click(Position at, const Picture& picture);
    std::optional<std::string> carry_out(const Action& action);
    void begin_typing(const std::optional<Action>& action, const Key& key);
    void steer(Key::Kind direction);
    void select(const std::vector<Action>& rows, Key::Kind direction);
    void scroll(Key::Kind direction);
    void move_cursor(Position step);

    Scene& scene_;
    std::string last_key_;  // the last single key
    Instant pressed_at_;
    std::optional<std::string> rest_of_answer_;
    Instant answer_ends_at_;
};

}  // namespace ttt::client
