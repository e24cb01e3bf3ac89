#include "client/bots/exports/file_names.hpp"

#include <algorithm>
#include <array>

namespace ttt::client {

bool is_junk_file(std::string_view name) {
    // A virtual environment may have any name, but its bulk is in site-packages.
    constexpr std::array names{"__MACOSX",
                               ".DS_Store",
                               "Thumbs.db",
                               "desktop.ini",
                               ".git",
                               ".hg",
                               ".svn",
                               "__pycache__",
                               ".ipynb_checkpoints",
                               ".mypy_cache",
                               ".pytest_cache",
                               ".ruff_cache",
                               ".venv",
                               "venv",
                               "site-packages",
                               ".idea",
                               ".vs",
                               ".vscode",
                               ".settings",
                               ".gradle",
                               "cmake-build-debug",
                               "cmake-build-release"};
    return name.starts_with("._") || std::ranges::find(names, name) != names.end();
}

std::vector<std::string> split_at(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

}  // namespace ttt::client
