#pragma once

#include <optional>
#include <ostream>
#include <string>

#include <termios.h>

#include "client/console/terminal/job_control.hpp"
#include "client/console/terminal/line_editor.hpp"

namespace ttt::client {

// Reads and echoes the line in the terminal's stead. So it can be edited, a paste stays text, and what is
// half typed can be shown again below whatever is printed. The terminal is left as it was found.
class EditedLine {
public:
    explicit EditedLine(std::ostream& output);
    EditedLine(const EditedLine&) = delete;
    EditedLine& operator=(const EditedLine&) = delete;
    ~EditedLine() { give_terminal_back(); }

    bool empty() const { return editor_.empty(); }

    // Puts the question and the typed text on a fresh row.
    void show(const std::string& question);

    void set_secret(bool is_secret) { is_secret_ = is_secret; }

    // Call before printing anything else.
    void leave_row();

    // Call before every wait.
    void update();

    // Takes the waiting keys, up to the end of a line or a key that the editor has no use for, and gives
    // that.
    std::optional<Key::Kind> read_keys();
    std::string take();

private:
    void take_terminal();
    void give_terminal_back();
    void draw();

    std::ostream& output_;
    JobControl job_control_;
    termios found_{};
    LineEditor editor_;
    std::string question_;
    std::string drawn_;  // the question and the text, as they stand on the screen
    int caret_row_ = 0;  // among the rows that those take
    bool is_secret_ = false;
    bool is_caret_at_end_ = true;
};

}  // namespace ttt::client
