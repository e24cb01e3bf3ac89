#pragma once

#include "client/console/dialogs/context.hpp"
#include "client/console/dialogs/history/review_file.hpp"
#include "client/console/options.hpp"

namespace ttt::client {

// Runs a subcommand that only reads, and needs no name. Throws if the server refuses.
void print_report(DialogContext& context, const ConsoleOptions& options);
void print_report(Console& console, const ConsoleOptions& options, const GameFile& file);

void print_json(const Message& message);

}  // namespace ttt::client
