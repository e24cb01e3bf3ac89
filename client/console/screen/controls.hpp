#pragma once

#include <optional>
#include <string>

#include "client/console/screen/scene.hpp"
#include "client/console/terminal/key.hpp"

namespace ttt::client {

// Turns keys into changes of the scene, and into the lines that the dialogs read. An arrow or a click
// ends up as a line that could have been typed, so the dialogs need to know of neither.
class Controls {
public:
    explicit Controls(Scene& scene) : scene_(scene) {}

    // `picture` is what the player was looking at.
    std::optional<std::string> press(const Key& key, const Picture& picture, Instant now);

private:
    bool steer_by_letter(char byte, Instant now);
    std::optional<std::string> enter(Instant now);
    std::optional<std::string> steer(Key::Kind direction);
    void move_cursor(Position step);

    // `hjkl` move the cursor, but also begin `help`, `hint` and cells such as `j9`.
    struct SteeringLetter {
        char letter = 0;
        std::optional<Position> cursor_before;
        Instant typed_at;
    };

    Scene& scene_;
    std::optional<SteeringLetter> last_letter_;
};

}  // namespace ttt::client
