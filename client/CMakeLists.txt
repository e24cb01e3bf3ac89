add_subdirectory(bots/exports)

add_library(ttt_client
  options.cpp reports.cpp run.cpp trust_command.cpp
  bots/bot_log.cpp bots/bot_player.cpp bots/brain.cpp bots/languages.cpp bots/link.cpp bots/program.cpp
  bots/progress.cpp bots/results_folder.cpp bots/run_bot.cpp bots/runner.cpp bots/sparring.cpp
  bots/arena/arena.cpp bots/arena/elo.cpp bots/arena/openings_file.cpp bots/arena/plan.cpp
  bots/arena/private_server.cpp bots/arena/result_tables.cpp bots/arena/results.cpp bots/arena/setup.cpp
  bots/arena/team.cpp
  bots/grade/exam.cpp bots/grade/feedback.cpp bots/grade/grade.cpp bots/grade/marks.cpp bots/grade/positions.cpp
  bots/submissions/compilers.cpp bots/submissions/gather.cpp bots/submissions/interpreters.cpp
  bots/submissions/launcher.cpp bots/submissions/own_files.cpp bots/submissions/preparer.cpp
  bots/submissions/source.cpp
  connection/connection.cpp connection/dialer.cpp connection/event_loop.cpp connection/look_up.cpp
  connection/paging.cpp connection/session.cpp connection/transport.cpp
  dialogs/admission.cpp dialogs/answer_calls.cpp dialogs/browse.cpp dialogs/context.cpp dialogs/menu.cpp
  dialogs/password.cpp dialogs/sign_in.cpp
  dialogs/club/organise.cpp dialogs/club/projector.cpp dialogs/club/tournament.cpp
  dialogs/console/calls.cpp dialogs/console/chat.cpp dialogs/console/console.cpp dialogs/console/input.cpp
  dialogs/console/pager.cpp dialogs/console/questions.cpp
  dialogs/history/replay.cpp dialogs/history/review_file.cpp dialogs/history/stats.cpp
  dialogs/matches/ask_settings.cpp dialogs/matches/match.cpp dialogs/matches/matchmaking.cpp
  dialogs/matches/move_log.cpp dialogs/matches/play.cpp dialogs/matches/play_again.cpp
  dialogs/matches/waiting.cpp dialogs/matches/watch.cpp
  identity/keyring.cpp identity/known_keys.cpp identity/private_file.cpp identity/trust.cpp identity/visit.cpp
  pages/clocks.cpp pages/csv.cpp pages/listings.cpp pages/match_pages.cpp pages/notation.cpp pages/offer_page.cpp
  pages/page_text.cpp pages/review.cpp pages/running_score.cpp pages/score_graph.cpp pages/screens.cpp pages/sentences.cpp
  pages/tournament_pages.cpp pages/tournament_tables.cpp pages/variants.cpp
  plain/edited_line.cpp plain/hidden_typing.cpp plain/keyboard.cpp plain/layout.cpp plain/plain_view.cpp
  process/command.cpp process/dependant.cpp process/keeper.cpp process/machine.cpp process/process.cpp
  process/process_tree.cpp process/sandbox.cpp
  records/game_file.cpp records/game_record.cpp records/psq.cpp records/sgf.cpp
  screen/controls.cpp screen/draw_board.cpp screen/draw_cell.cpp screen/draw_match.cpp screen/draw_page.cpp
  screen/draw_tournament.cpp screen/draw_ultimate.cpp screen/picture.cpp screen/scene.cpp screen/screen_view.cpp
  screen/terminal.cpp
  ssh/allowed_command.cpp
  terminal/columns.cpp terminal/job_control.cpp terminal/key.cpp terminal/line_editor.cpp)
target_compile_definitions(ttt_client PRIVATE TTT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ttt_client PUBLIC ttt_ai ttt_exports ttt_protocol ttt_system PRIVATE ttt_sockets CLI11::CLI11
                      nlohmann_json::nlohmann_json PkgConfig::ncursesw
                      $<IF:$<BOOL:${TTT_PORTABLE_CLIENT}>,fmt::fmt-header-only,fmt::fmt>)
# ncurses has macros with everyday names.
set_source_files_properties(screen/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(ttt-client main.cpp)
target_link_libraries(ttt-client PRIVATE ttt_client)

pkg_check_modules(libssh QUIET IMPORTED_TARGET libssh>=0.10)
if(libssh_FOUND AND NOT TTT_PORTABLE_CLIENT)
  add_library(ttt_ssh
    ssh/client_process.cpp ssh/gateway.cpp ssh/host_key.cpp ssh/identity_folder.cpp
    ssh/log.cpp ssh/options.cpp ssh/own_server.cpp ssh/ssh_connection.cpp ssh/visitor.cpp)
  target_compile_definitions(ttt_ssh PRIVATE TTT_VERSION="${PROJECT_VERSION}")
  target_link_libraries(ttt_ssh PUBLIC ttt_client PRIVATE ttt_settings ttt_sockets OpenSSL::Crypto PkgConfig::libssh PkgConfig::ncursesw)

  set_target_properties(ttt_ssh PROPERTIES UNITY_BUILD OFF)

  add_executable(ttt-ssh ssh/main.cpp)
  target_link_libraries(ttt-ssh PRIVATE ttt_ssh)
  add_dependencies(ttt-ssh ttt-client)
endif()
