#include <algorithm>
#include <fstream>
#include <set>

#include "client/bots/submissions/toolchains.hpp"
#include "common/charset.hpp"
#include "common/system/start_of_file.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

// In each script, $0 is the compiler and the arguments are the sources.
constexpr const char* with_cc = R"("$0" -O2 -std=gnu17 -pthread -o "$out/bot" "$@" -lm)";
constexpr const char* with_cxx = R"("$0" -O2 -std=gnu++20 -pthread -o "$out/bot" "$@")";
constexpr const char* with_javac =
    R"("$0" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -d "$out" "$@")";
constexpr const char* with_mcs = R"("$0" -optimize -langversion:latest -out:"$out/bot.exe" "$@")";

// The C# compiler is called directly, since `dotnet build` is slow and wants the network.
constexpr const char* with_dotnet = R"sh(root=$(dirname "$0")
newest() { ls -d "$@" | sort -V | tail -n 1; }
printf 'global using System%s;\n' '' .Collections.Generic .IO .Linq .Threading .Threading.Tasks >"$out/usings.cs"
printf '%s' '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "5.0.0"},
    "rollForward": "LatestMajor", "configProperties": {"System.Globalization.Invariant": true}}}' >"$out/bot.runtimeconfig.json"
for library in "$(newest "$root"/packs/Microsoft.NETCore.App.Ref/*/ref/*)"/*.dll; do set -- "-r:$library" "$@"; done
DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 "$0" "$(newest "$root"/sdk/*/Roslyn/bincore/csc.dll)" -nologo -optimize \
    -out:"$out/bot.dll" "$out/usings.cs" "$@")sh";

std::string relative_to(const fs::path& files, const fs::path& path) {
    return "./" + path.lexically_relative(files).string();
}

Recipe recipe_of(const std::string& compiler, const std::string& script, const Words& runner) {
    const std::string whole = R"(out=$(mktemp -d) && trap 'rm -rf "$out"' EXIT && { )" + script +
                              R"(; } >&2 && tar -C "$out" -cf - .)";
    Recipe recipe{{.words = {"/bin/sh", "-c", whole, compiler}, .programs = {compiler}}, {runner}};
    if (runner.front().starts_with('/')) {
        recipe.run.programs = {runner.front()};
    }
    return recipe;
}

Recipe for_c(const Source& main, const std::vector<Source>& helpers, const fs::path& files,
             const std::string& output) {
    Recipe recipe =
        main.kind == FileKind::c
            ? recipe_of(required_program(main.path, {"gcc", "cc", "clang"}), with_cc, {output + "/bot"})
            : recipe_of(required_program(main.path, {"g++", "c++", "clang++"}), with_cxx, {output + "/bot"});
    // Vector instructions compile only for a processor that has them, which the source may leave to us.
    if (main.text.find("intrin.h") != std::string::npos &&
        main.text.find("GCC target") == std::string::npos) {
        recipe.build.words.emplace_back("-march=native");
    }
    std::set<fs::path> folders;
    for (const Source& helper : helpers) {
        if (helper.kind == FileKind::header && folders.insert(helper.path.parent_path()).second) {
            recipe.build.words.push_back("-I" + relative_to(files, helper.path.parent_path()));
        }
    }
    return recipe;
}

Recipe for_java(const Source& main, const std::vector<Source>& helpers, const fs::path& files,
                const std::string& output) {
    const fs::path javac = fs::canonical(required_program(main.path, {"javac"}));
    std::string class_path = output;
    for (const Source& helper : helpers) {
        class_path += helper.kind == FileKind::jar ? ':' + relative_to(files, helper.path) : "";
    }
    const auto package = main.declared("package");
    const std::string name = main.declared("class", "void main").value_or(main.path.stem());
    Words runner{fs::path(javac).replace_filename("java"), "-cp", class_path,
                 package ? *package + '.' + name : name};
    runner.insert(runner.begin() + 1, java_options.begin(), java_options.end());
    Recipe recipe = recipe_of(javac, with_javac, runner);
    recipe.build.words.insert(recipe.build.words.end(),
                              {"-cp", class_path + ':' + relative_to(files, main.path.parent_path())});
    return recipe;
}

// .NET is preferred, since Mono supports only the C# of 2018.
Recipe for_csharp(const Source& main, const std::string& output) {
    if (const auto found = find_program("dotnet")) {
        if (const fs::path dotnet = fs::canonical(*found); fs::exists(dotnet.parent_path() / "sdk")) {
            Recipe recipe = recipe_of(dotnet, with_dotnet, {dotnet, output + "/bot.dll"});
            if (const fs::path above = dotnet.parent_path().parent_path();
                above.filename() == "lib") {  // conda's layout
                recipe.build.libraries = recipe.run.libraries = {above};
            }
            return recipe;
        }
    }
    const std::string mcs = required_program(main.path, {"mcs"});
    return recipe_of(mcs, with_mcs, {required_program(main.path, {"mono"}), output + "/bot.exe"});
}

bool is_compiled_with(const Source& helper, const Source& main, const std::vector<Source>& all) {
    const std::string quoted = helper.path.filename().string() + '"';
    const auto includes_it = [&](const Source& source) {
        return source.imports(helper.path) && source.text.find(quoted) != std::string::npos;
    };
    const bool is_same_language =
        helper.kind == main.kind || (helper.kind == FileKind::c && main.kind == FileKind::cpp);
    return is_same_language && !includes_it(main) && std::ranges::none_of(all, includes_it);
}

}  // namespace

Recipe recipe_for(const Source& main, const std::vector<Source>& helpers, const fs::path& files,
                  const std::string& output) {
    Recipe recipe = [&] {
        if (main.kind == FileKind::csharp) {
            return for_csharp(main, output);
        }
        return main.kind == FileKind::java ? for_java(main, helpers, files, output)
                                           : for_c(main, helpers, files, output);
    }();
    recipe.build.words.push_back(relative_to(files, main.path));
    for (const Source& helper : helpers) {
        if (is_compiled_with(helper, main, helpers)) {
            recipe.build.words.push_back(relative_to(files, helper.path));
        }
    }
    return recipe;
}

void fit_for_compiler(Source& source) {
    if (const auto text = decode_text(start_of_file(source.path, fs::file_size(source.path)))) {
        std::ofstream(source.path, std::ios::binary) << *text;
    }
    const auto name = source.declared("public class") ? source.declared("public class")
                                                      : source.declared("public final class");
    const fs::path named = source.path.parent_path() / (name.value_or("") + ".java");
    if (std::error_code error; source.kind == FileKind::java && name && !fs::exists(named, error)) {
        fs::rename(source.path, named, error);
        source.path = error ? source.path : named;
    }
}

Source write_empty_program(FileKind kind, const fs::path& folder) {
    const auto written = [&](const char* name, const char* text) {
        std::ofstream(folder / name) << text;
        return read_source(folder / name);
    };
    if (kind == FileKind::java) {
        return written("Empty.java", "class Empty { public static void main(String[] words) {} }");
    }
    if (kind == FileKind::csharp) {
        return written("Empty.cs", "class Empty { static void Main() {} }");
    }
    return written(kind == FileKind::c ? "empty.c" : "empty.cpp",
                   "#include <stdio.h>\nint main(void) { return 0; }");
}

}  // namespace ttt::client
