#include "client/bots/process/sandbox.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "client/bots/paths.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

// The limit on processes and threads slows a fork bomb until it is noticed. Shells name it differently.
constexpr const char* copy_and_run = R"(ulimit -p 1024 2>/dev/null || ulimit -u 1024 2>/dev/null
cp -R /.files/. "$1" && cd "$2" && shift 2 && exec "$@")";

// /etc has secrets, so only what loaders and interpreters need is shown.
std::vector<fs::path> system_paths() {
    std::vector<fs::path> paths;
    for (const char* path : {"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"}) {
        if (fs::exists(path)) {
            paths.emplace_back(path);
        }
    }
    constexpr std::array settings{"alternatives", "crypto-policies", "dotnet", "java",
                                  "ld.so.",       "localtime",       "mono",   "perl",
                                  "php",          "python"};
    for (const auto& entry : fs::directory_iterator("/etc")) {
        const std::string name = entry.path().filename();
        if (std::error_code ignored;
            entry.exists(ignored) &&
            std::ranges::any_of(settings, [&](const char* start) { return name.starts_with(start); })) {
            paths.push_back(entry.path());
        }
    }
    return paths;
}

// A bot may be a file in a system folder such as /usr/bin.
bool is_systems_own(const fs::path& folder) {
    constexpr std::array names{"usr", "local", "bin", "sbin", "games", "lib", "lib64", "share"};
    return std::ranges::count(names, folder.filename().string()) > 0 && is_within(folder, "/usr") &&
           std::distance(folder.begin(), folder.end()) <= 4;
}

std::uintmax_t bytes_to_hold(const fs::path& folder) {
    constexpr std::uintmax_t page = 4096;
    std::uintmax_t bytes = 0;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        bytes += page + (entry.is_regular_file() ? entry.file_size() : 0);
    }
    return bytes;
}

Words variables_for(const Job& job) {
    std::string path = "PATH=";
    for (const fs::path program : job.programs) {
        path += program.parent_path().string() + ':';
    }
    Words variables{path + "/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8"};
    variables.insert(variables.end(), python_variables.begin(), python_variables.end());
    for (const std::string name : {"HOME", "LD_LIBRARY_PATH"}) {
        if (const char* value = std::getenv(name.c_str())) {
            variables.push_back(name + '=' + value);
        }
    }
    return variables;
}

}  // namespace

Sandbox::Sandbox(std::string bubblewrap, std::vector<fs::path> private_folders)
    : bubblewrap_(std::move(bubblewrap)),
      private_folders_(std::move(private_folders)),
      system_(system_paths()) {
    std::erase_if(private_folders_, is_systems_own);
}

bool Sandbox::shows(const fs::path& path) const {
    const auto holds_it = [&](const fs::path& folder) { return folder != "/" && is_within(path, folder); };
    return std::ranges::any_of(system_, holds_it) && std::ranges::none_of(private_folders_, holds_it);
}

bool Sandbox::holds_private(const fs::path& folder) const {
    return std::ranges::any_of(private_folders_, [&](const fs::path& own) { return is_within(own, folder); });
}

// Returns the paths to show for the program and each link on the way to it. An installation's settings may be
// secret, and ~/bin and ~/.local/bin are the user's, so only an installation's usual parts are shown.
std::vector<fs::path> Sandbox::installation_of(const fs::path& program) const {
    constexpr std::size_t most_links = 16;
    std::vector<fs::path> steps{fs::canonical(program), program.lexically_normal()};
    while (fs::is_symlink(steps.back()) && steps.size() < most_links) {
        steps.push_back((steps.back().parent_path() / fs::read_symlink(steps.back())).lexically_normal());
    }
    std::erase_if(steps, [this](const fs::path& step) { return shows(step) || !fs::exists(step); });
    std::vector<fs::path> paths;
    for (const fs::path& step : steps) {
        const fs::path folder = step.parent_path();
        const fs::path prefix = folder.filename() == "bin" ? folder.parent_path() : folder;
        const bool is_users = holds_private(fs::canonical(prefix));
        paths.push_back(is_users ? step : folder);
        for (const auto& entry : fs::directory_iterator(prefix)) {
            const std::string name = entry.path().filename();
            const bool is_library = name == "lib" || name == "lib64" || name == "pyvenv.cfg";
            const bool is_other_part = name == "libexec" || name == "include" || name == "share" ||
                                       name == "conf" || name.find("-linux-") != std::string::npos;
            if (prefix != folder && (is_library || (is_other_part && !is_users)) && entry.exists() &&
                !holds_private(fs::canonical(entry))) {
                paths.push_back(entry);
            }
        }
    }
    return paths;
}

// bubblewrap's own variables could be read from inside, so `env` clears them first.
Launch Sandbox::launch_for(const Job& job) const {
    Words words{"/usr/bin/env", "-i"};
    const auto add = [&](const Words& more) { words.insert(words.end(), more.begin(), more.end()); };
    const std::string size = std::to_string(bytes_to_hold(job.files) + spare_bytes);
    add(variables_for(job));
    add({bubblewrap_, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
         "--die-with-parent", "--hostname", "sandbox"});
    add({"--size", size, "--tmpfs", "/", "--dir", "/tmp", "--proc", "/proc", "--dev", "/dev"});
    add({"--size", std::to_string(spare_bytes), "--tmpfs", "/dev/shm", "--remount-ro", "/dev"});
    for (const fs::path& path : system_) {
        add(fs::is_symlink(path) && path.parent_path() == "/"
                ? Words{"--symlink", fs::read_symlink(path), path}
                : Words{"--ro-bind", path, path});
    }
    for (const fs::path& folder : std::set(private_folders_.begin(), private_folders_.end())) {
        if (shows(folder.parent_path()) && fs::exists(folder)) {
            add({"--size", size, "--tmpfs", folder});
        }
    }
    std::set<fs::path> installed;
    for (const std::string& program : job.programs) {
        std::ranges::copy(installation_of(program), std::inserter(installed, installed.end()));
    }
    std::ranges::copy_if(
        job.libraries, std::inserter(installed, installed.end()), [this](const fs::path& folder) {
            return fs::exists(folder) && !shows(folder) && !holds_private(fs::canonical(folder));
        });
    for (const fs::path& path : installed) {
        add({"--ro-bind", path, path});
    }
    add({"--ro-bind", job.files, "/.files", "--dir", job.folder, "--chdir", "/"});
    add({"/bin/sh", "-c", copy_and_run, "sh", job.files_at, job.folder});
    add(job.words);
    return {.words = words, .folder = "/", .is_sandboxed = true};
}

}  // namespace ttt::client
