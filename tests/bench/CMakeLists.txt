# The tests here only show that a short run works. None of them looks at a time.
add_executable(ttt-strength strength.cpp)
target_link_libraries(ttt-strength PRIVATE ttt_ai)
add_test(NAME bench.strength COMMAND ttt-strength 2 2000 1)

add_executable(ttt-ladder ladder.cpp)
target_link_libraries(ttt-ladder PRIVATE ttt_ai)
add_test(NAME bench.ladder COMMAND ttt-ladder 1 1000 1)

add_executable(ttt-levels levels.cpp)
target_link_libraries(ttt-levels PRIVATE ttt_ai)
add_test(NAME bench.levels COMMAND ttt-levels 1 1000 1)
foreach(game gomoku ultimate)
  add_test(NAME bench.train_${game} COMMAND ttt-train ${game} 1 5 100 ${CMAKE_CURRENT_BINARY_DIR}/${game}.inc)
endforeach()

add_executable(ttt-check-puzzles puzzles.cpp)
target_link_libraries(ttt-check-puzzles PRIVATE ttt_test_support)
if(NOT TTT_SANITIZE)  # its searches have fixed budgets, and the unit tests cover the same code
  add_test(NAME bench.check_puzzles COMMAND ttt-check-puzzles 100 1)
endif()

add_executable(ttt-ultimate ultimate.cpp)
target_link_libraries(ttt-ultimate PRIVATE ttt_ai)
add_test(NAME bench.ultimate COMMAND sh -c "echo 4 4 0 | $<TARGET_FILE:ttt-ultimate> majority 1")
set_tests_properties(bench.ultimate PROPERTIES PASS_REGULAR_EXPRESSION "[3-5] [3-5]\n")

add_executable(ttt-ultimate-sequences ultimate_sequences.cpp)
target_link_libraries(ttt-ultimate-sequences PRIVATE ttt_ai)
add_test(NAME bench.ultimate_sequences COMMAND ttt-ultimate-sequences)

add_executable(ttt-openings openings.cpp)
target_link_libraries(ttt-openings PRIVATE ttt_ai)
add_test(NAME bench.openings COMMAND ttt-openings 1 200 1)

add_executable(ttt-sprt sprt.cpp)
target_link_libraries(ttt-sprt PRIVATE ttt_bots)
add_test(NAME bench.sprt COMMAND ttt-sprt 2 100 1)

add_executable(ttt-swap2 swap2.cpp)
target_link_libraries(ttt-swap2 PRIVATE ttt_ai)
add_test(NAME bench.swap2 COMMAND ttt-swap2 1 200 1)

add_library(ttt_load_script load/script.cpp)
target_link_libraries(ttt_load_script PUBLIC fmt::fmt)
add_executable(ttt-load load/archive.cpp load/crowd.cpp load/main.cpp load/measure.cpp load/pacer.cpp
                        load/server_process.cpp load/tls_client.cpp load/workloads.cpp)
target_link_libraries(ttt-load PRIVATE ttt_load_script ttt_net ttt_storage CLI11::CLI11 nlohmann_json::nlohmann_json)
add_dependencies(ttt-load ttt-server)
foreach(workload matches singles idle paced restart churn archive)
  add_test(NAME bench.${workload} COMMAND ttt-load ${workload} --pairs 10 --names 50 --games 500 --seconds 2)
endforeach()

add_executable(ttt-floor-relay floor/relay.cpp)
target_link_libraries(ttt-floor-relay PRIVATE ttt_common OpenSSL::SSL)
add_executable(ttt-floor-driver floor/driver.cpp)
target_link_libraries(ttt-floor-driver PRIVATE ttt_sockets)

add_test(NAME bench.compare COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare.py --runs 1 --seconds 1 --people 20 --no-peers)
add_test(NAME bench.backends COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/backends.py --runs 1 --seconds 1 --games 500 --names 500)
add_test(NAME bench.tls COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tls.py --runs 1 --seconds 1 --players 20)
add_test(NAME bench.responsiveness COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/responsiveness.py 0.5)
add_test(NAME bench.swiss COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/swiss.py 80 3)
set(large ${CMAKE_CURRENT_SOURCE_DIR}/large_tournaments.py)
add_test(NAME bench.export COMMAND ${large} export 500)
add_test(NAME bench.leavers COMMAND ${large} leavers 80 50)
add_test(NAME bench.consoles COMMAND ${large} consoles 4)
add_test(NAME bench.arena COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bots.py arena 3)
if(TARGET ttt-ssh)
  add_test(NAME bench.ssh COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ssh.py 3 3)
  set_tests_properties(bench.ssh PROPERTIES ENVIRONMENT TTT_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
set_tests_properties(bench.arena bench.backends bench.compare bench.consoles bench.export bench.leavers
                     bench.responsiveness bench.swiss bench.tls
                     PROPERTIES ENVIRONMENT TTT_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
