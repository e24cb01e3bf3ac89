#include <algorithm>
#include <map>
#include <mutex>
#include <sstream>

#include <fmt/core.h>

#include "client/bots/submissions/toolchains.hpp"
#include "common/system/start_of_file.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

constexpr const char* python_starter = R"(import os, sys
del sys.argv[0]
sys.excepthook = lambda kind, error, trace: sys.__excepthook__(kind, error.with_traceback(trace.tb_next), trace.tb_next)
__file__ = os.path.abspath(sys.argv[0])
sys.path = [p for p in sys.path if p] + [os.path.dirname(__file__)]
exec(compile(open(__file__, "rb").read(), __file__, "exec")))";

// Node.js takes a #! line after a byte-order mark for a syntax error.
constexpr const char* node_starter =
    R"js(const Module = require("module"), compile = Module.prototype._compile;
Module.prototype._compile = function (text, ...rest) { return compile.call(this, text.replace(/^\uFEFF/, ""), ...rest); };
Module.runMain(require("path").resolve(process.argv[1]));)js";

// CodinGame gives a script these functions.
constexpr const char* codingames_globals =
    R"js(globalThis.print = console.log; globalThis.printErr = console.error;
globalThis.readline = () => {
    const bytes = [], byte = Buffer.alloc(1);
    while ((require("fs").readSync(0, byte) || process.exit()) && byte[0] != 10) bytes.push(byte[0]);
    return Buffer.from(bytes).toString();
};)js";

// Returns the interpreter's real path, and then the folders that it needs.
Words ask_where_it_lives(const std::string& program) {
    constexpr std::chrono::seconds patience{20};
    const std::string name = fs::path(program).filename();
    Words question{program, "-p", "process.execPath"};
    if (name.starts_with("python") || name.starts_with("pypy")) {
        question = {
            program, "-c",
            "import sys; sys.path.pop(0); import site; "
            R"(print(sys.executable, sys.base_prefix + "/lib", site.getusersitepackages(), sep="\n"))"};
    } else if (name != "node" && name != "nodejs") {
        return {program};
    }
    Process process({.words = question, .error_file = "/dev/null"});
    std::istringstream lines(process.wait_for_end(SteadyClock::now() + patience));
    Words paths;
    for (std::string line; std::getline(lines, line);) {
        paths.push_back(line);
    }
    return process.status() == 0 && !paths.empty() && find_program(paths.front()) ? paths : Words{program};
}

// `before` are the words between the interpreter and the file.
HowToRun interpreted(const std::string& interpreter, const Words& before, const Source& source,
                     const Words& check) {
    HowToRun how;
    const std::string program = add_program(how.job, interpreter);
    how.job.words = before;
    how.job.words.insert(how.job.words.begin(), program);
    how.job.words.push_back("./" + source.path.filename().string());
    if (!check.empty()) {
        how.check = check;
        how.check.insert(how.check.begin(), program);
    }
    return how;
}

// Whether saving the file on Windows has added a byte-order mark or CRs.
bool is_from_windows(const Source& source) {
    return start_of_file(source.path, source.text.size() + 1) != source.text;
}

HowToRun with_python(const Source& source, OwnModules own_modules) {
    return interpreted(required_program(source.path, {"python3", "python"}),
                       own_modules == OwnModules::first ? Words{"-u"} : Words{"-u", "-c", python_starter},
                       source, {"-c", ""});
}

// A shell can't run a script saved on Windows, so the cleaned text is passed as an argument.
HowToRun with_shell(const Source& source) {
    constexpr std::size_t longest_argument = 100'000;
    const bool runs_as_it_is = source.text.size() > longest_argument ||
                               source.text.find('\0') != std::string::npos || !is_from_windows(source);
    return interpreted(required_program(source.path, {"bash", "sh"}),
                       runs_as_it_is ? Words() : Words{"-c", source.text}, source, {"-c", ""});
}

// The kernel would take a byte-order mark or a CR as part of a #! line.
HowToRun by_first_line(const Source& source, OwnModules own_modules) {
    Words words = plain_words(source.text.substr(0, source.text.find('\n')).erase(0, 2)).value_or(Words());
    while (!words.empty() && (fs::path(words.front()).filename() == "env" || words.front() == "-S")) {
        words.erase(words.begin());
    }
    const std::string name = words.empty() ? "sh" : fs::path(words.front()).filename();
    if (name == "python" || name == "python3") {
        return with_python(source, own_modules);
    }
    if (name == "sh" || name == "bash") {
        return with_shell(source);
    }
    // The sandbox exposes an interpreter's installation, so a student must not be able to name just any
    // program.
    constexpr std::array languages{"bun",    "deno",   "julia",   "lua",  "node",  "perl",  "php", "pypy",
                                   "python", "racket", "Rscript", "ruby", "swipl", "tclsh", "zsh"};
    const bool is_known = std::ranges::count(languages, name.substr(0, name.find_first_of("0123456789"))) > 0;
    if (!is_known && !find_program(name)) {
        throw UnknownInterpreter(
            fmt::format("{} needs {}, which isn't installed", source.path.filename().string(), name));
    }
    HowToRun how =
        interpreted(required_program(source.path, {name}), {words.begin() + 1, words.end()}, source, {});
    if (!is_known) {
        how.job = {how.job.words};
    }
    return how;
}

}  // namespace

HowToRun how_to_run(const Source& source, OwnModules own_modules) {
    switch (source.kind) {
        case FileKind::python:
            return with_python(source, own_modules);
        case FileKind::javascript: {
            const bool reads_as_on_codingame = source.text.find("readline()") != std::string::npos;
            const bool needs_starter = reads_as_on_codingame || (source.text.starts_with("#!") &&
                                                                 start_of_file(source.path, 2) != "#!");
            const std::string starter =
                std::string(reads_as_on_codingame ? codingames_globals : "") + node_starter;
            return interpreted(required_program(source.path, {"node", "nodejs"}),
                               needs_starter ? Words{"-e", starter} : Words(), source, {"--version"});
        }
        case FileKind::shell:
            return with_shell(source);
        case FileKind::jar: {
            Words options = java_options;
            options.emplace_back("-jar");
            return interpreted(required_program(source.path, {"java"}), options, source, {"-version"});
        }
        case FileKind::script:
            return by_first_line(source, own_modules);
        default:
            return {{{"./" + source.path.filename().string()}}};
    }
}

std::string required_program(const fs::path& for_file, std::initializer_list<std::string> names) {
    for (const std::string& name : names) {
        if (const auto found = find_program(name)) {
            return *found;
        }
    }
    throw MissingProgram(
        fmt::format("{} needs {}, which isn't installed", for_file.filename().string(), *names.begin()));
}

std::string add_program(Job& job, const std::string& path) {
    static std::mutex mutex;
    static std::map<std::string, Words> answers;
    const std::lock_guard guard(mutex);
    Words& paths = answers[path];
    if (paths.empty()) {
        paths = ask_where_it_lives(path);
    }
    job.programs.push_back(paths.front());
    job.libraries.insert(job.libraries.end(), paths.begin() + 1, paths.end());
    return paths.front();
}

}  // namespace ttt::client
