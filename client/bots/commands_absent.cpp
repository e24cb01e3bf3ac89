// Stands in for the bots' library in a build without bots.

#include "client/bots/commands.hpp"

namespace ttt::client {

void add_bot_commands(CommandLine& line, const PlayByHand& /*play_by_hand*/) {
    const auto refuse = [] {
        throw std::runtime_error(
            "this ttt-client was built for a first game, without the bots' commands. Run the same command "
            "once with scripts/play in place of ttt-client, which builds them");
    };
    for (const char* name : {"bot", "arena", "grade"}) {
        line.add_command(name, "Not built yet: run it once with scripts/play", refuse)
            .prefix_command()
            ->set_help_flag();
    }
    line.app()
        .get_subcommand("computer")
        ->add_option_function<std::string>(
            "--bot", [refuse](const std::string&) { refuse(); },
            "Not built yet: run it once with scripts/play")
        ->trigger_on_parse();
}

void supervise_if_asked(int /*argc*/, char** /*argv*/) {}

}  // namespace ttt::client
