#include "tests/fuzz/targets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ttt {

TEST_CASE("every input kept for the fuzzers passes") {
    for (const auto& [folder, target] : {std::pair{"request", &fuzz_request},
                                         {"message", &fuzz_message},
                                         {"input", &fuzz_input},
                                         {"program", &fuzz_program},
                                         {"gateway", &fuzz_gateway},
                                         {"game_file", &fuzz_game_file}}) {
        for (const auto& file :
             std::filesystem::directory_iterator(std::filesystem::path("fuzz/corpus") / folder)) {
            INFO(file.path().string());
            CHECK_NOTHROW(target(content_of(file.path())));
        }
    }
}

}  // namespace ttt
