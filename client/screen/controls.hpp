#pragma once

#include <optional>
#include <string>

#include "client/screen/key.hpp"
#include "client/screen/scene.hpp"

namespace ttt {

// Turns keys into changes of the scene, and into the lines that the dialogs read. An arrow or a click
// ends up as a line that could have been typed, so the dialogs need to know of neither.
class Controls {
public:
    explicit Controls(Scene& scene) : scene_(scene) {}

    // `picture` is what the player was looking at.
    std::optional<std::string> press(const Key& key, const Picture& picture);

private:
    void type(char byte);
    std::optional<std::string> enter();
    std::optional<std::string> steer(Key::Kind direction);
    void move_cursor(Position step);

    Scene& scene_;

    // `h` moves left, but also begins `help` and `hint`. This is the cursor from before a lone `h`.
    std::optional<std::optional<Position>> before_h_;
};

}  // namespace ttt
