#pragma once

#include <memory>
#include <optional>

#include "client/console/screen/picture.hpp"
#include "client/console/terminal/job_control.hpp"
#include "client/console/terminal/key.hpp"

struct screen;  // ncurses's SCREEN

namespace ttt::client {

// The terminal, through ncurses, which nothing else in ttt-client knows of. It is left as it was found.
class Terminal {
public:
    // Nothing unless standard input and output are a terminal that can place its cursor.
    static std::unique_ptr<Terminal> open();

    Terminal(screen* session, std::unique_ptr<JobControl> job_control);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    // An empty picture of the window's present size.
    Picture blank_picture() const;
    void paint(const Picture& picture) const;
    static void ring();

    // After Ctrl-Z, gives the terminal back and stops the process until it is continued. True if it did.
    static bool suspend_if_asked();

    // Nothing once no more keys are waiting.
    std::optional<Key> read_key();
    static bool has_hung_up();

private:
    screen* session_;
    std::unique_ptr<JobControl> job_control_;
    bool has_unicode_;
    bool has_colours_;
    bool is_button_down_ = false;
};

}  // namespace ttt::client
