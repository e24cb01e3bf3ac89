add_library(ttt_ai ai/alpha_beta.cpp ai/computer.cpp ai/engine.cpp ai/field.cpp ai/patterns.cpp ai/review.cpp
                   ai/solver.cpp ai/threat_search.cpp)
target_link_libraries(ttt_ai PUBLIC ttt_common)

add_library(ttt_core core/core.cpp core/gallery.cpp core/glicko.cpp core/lobby.cpp core/match.cpp core/outbox.cpp core/queries.cpp
                     core/reception.cpp core/referee.cpp core/rematches.cpp core/table.cpp core/throttle.cpp)
target_link_libraries(ttt_core PUBLIC ttt_common)

add_library(ttt_storage storage/administration.cpp storage/backup.cpp storage/board_ratings.cpp
                        storage/database_file.cpp storage/gathering_vfs.cpp storage/match_rows.cpp
                        storage/migrations.cpp storage/sqlite.cpp storage/sqlite_reader.cpp
                        storage/sqlite_store.cpp storage/standings.cpp)
target_link_libraries(ttt_storage PUBLIC ttt_core PRIVATE ttt_crypto SQLite::SQLite3)

add_library(ttt_net net/connection.cpp net/listener.cpp net/sockets.cpp net/tls.cpp)
target_link_libraries(ttt_net PUBLIC ttt_protocol ttt_asio spdlog::spdlog)

add_library(ttt_server announce.cpp logging.cpp option_sources.cpp options.cpp replay.cpp server.cpp
                       settings_file.cpp worker_pool.cpp)
target_compile_definitions(ttt_server PRIVATE TTT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ttt_server PUBLIC ttt_ai ttt_core ttt_crypto ttt_net ttt_storage
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

if(TTT_METRICS)
  if(NOT TTT_METRICS STREQUAL "AUTO")
    set(metrics_required REQUIRED)
  endif()
  pkg_check_modules(prometheus QUIET ${metrics_required} IMPORTED_TARGET prometheus-cpp-core)
  find_library(CIVETWEB_LIBRARY civetweb ${metrics_required})
  find_path(CIVETWEB_INCLUDE_DIR civetweb.h ${metrics_required})
endif()
if(TTT_METRICS AND prometheus_FOUND AND CIVETWEB_LIBRARY AND CIVETWEB_INCLUDE_DIR)
  target_sources(ttt_server PRIVATE metrics_prometheus.cpp net/http_server.cpp)
  target_include_directories(ttt_server SYSTEM PRIVATE ${CIVETWEB_INCLUDE_DIR})
  target_link_libraries(ttt_server PRIVATE PkgConfig::prometheus ${CIVETWEB_LIBRARY})
else()
  target_sources(ttt_server PRIVATE metrics_absent.cpp)
endif()

add_executable(ttt-server main.cpp)
target_link_libraries(ttt-server PRIVATE ttt_server)
