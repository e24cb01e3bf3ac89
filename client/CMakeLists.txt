add_library(ttt_client
  channel.cpp export.cpp keyring.cpp link.cpp options.cpp private_file.cpp reports.cpp run.cpp
  model/browse.cpp model/dialog.cpp model/input.cpp model/match.cpp model/matchmaking.cpp model/menu.cpp
  model/pages.cpp model/ratings.cpp model/remote.cpp model/replay.cpp model/review.cpp model/screens.cpp
  model/session.cpp model/sign_in.cpp model/sitting.cpp model/stats.cpp model/visit.cpp model/waiting.cpp
  model/watch.cpp model/wishes.cpp model/wording.cpp
  plain/keyboard.cpp plain/layout.cpp plain/plain_view.cpp
  screen/controls.cpp screen/draw_board.cpp screen/draw_match.cpp screen/draw_page.cpp screen/picture.cpp
  screen/scene.cpp screen/screen_view.cpp screen/terminal.cpp)
target_compile_definitions(ttt_client PRIVATE TTT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ttt_client PUBLIC ttt_protocol PRIVATE ttt_asio ttt_crypto CLI11::CLI11
                      nlohmann_json::nlohmann_json PkgConfig::ncursesw
                      $<IF:$<BOOL:${TTT_PORTABLE_CLIENT}>,fmt::fmt-header-only,fmt::fmt>)

add_executable(ttt-client main.cpp)
target_link_libraries(ttt-client PRIVATE ttt_client)
