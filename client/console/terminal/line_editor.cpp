#include "client/console/terminal/line_editor.hpp"

#include <utility>

#include "client/shared/columns.hpp"
#include "common/charset.hpp"
#include "common/text.hpp"

namespace ttt::client {

using Kind = Key::Kind;

bool LineEditor::press(const Key& key) {
    if (is_pasting_ || key.kind == Kind::paste_begins) {
        paste(key);
        return true;
    }
    if (key.kind == Kind::byte) {
        insert({&key.byte, 1});
        return true;
    }
    return !empty() && edit(key.kind);
}

void LineEditor::insert(std::string_view bytes) {
    if (text_.size() + bytes.size() <= max_bytes) {
        text_.insert(caret_, bytes);
        caret_ += bytes.size();
    }
}

std::string LineEditor::take() {
    return printable(trimmed(*decode_text(std::exchange(*this, {}).text_, "UTF-8")));
}

void LineEditor::paste(const Key& key) {
    is_pasting_ = key.kind != Kind::paste_ends;
    if (key.kind == Kind::byte) {
        insert({&key.byte, 1});
    } else if (key.kind == Kind::enter && !before_caret().ends_with(' ')) {
        insert(" ");
    }
}

bool LineEditor::edit(Kind kind) {
    const std::size_t previous = without_last_character(before_caret()).size();
    const std::size_t next_length = first_character(std::string_view(text_).substr(caret_)).size();
    switch (kind) {
        case Kind::left:
            caret_ = previous;
            break;
        case Kind::right:
            caret_ += next_length;
            break;
        case Kind::home:
            caret_ = 0;
            break;
        case Kind::end:
            caret_ = text_.size();
            break;
        case Kind::erase:
            erase_back_to(previous);
            break;
        case Kind::erase_ahead:
        case Kind::end_of_input:
            text_.erase(caret_, next_length);
            break;
        case Kind::erase_word:  // npos + 1 is the start
            erase_back_to(before_caret().rfind(' ', before_caret().find_last_not_of(' ')) + 1);
            break;
        case Kind::erase_line:
        case Kind::escape:
            *this = {};
            break;
        default:
            return false;
    }
    return true;
}

void LineEditor::erase_back_to(std::size_t place) {
    text_.erase(place, caret_ - place);
    caret_ = place;
}

}  // namespace ttt::client
