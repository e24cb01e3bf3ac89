find_package(Catch2 REQUIRED)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
if(NOT libpq_FOUND)
  message(FATAL_ERROR "The tests need libpq-dev. Install it, or give -DTTT_TESTS=OFF")
endif()

add_library_of(ttt_test_support support/*.cpp fuzz/*.cpp simulation/*.cpp ../client/gateway/allowed_command.cpp)
target_link_libraries(ttt_test_support PUBLIC ttt_bots ttt_console ttt_server)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS unit/*.cpp)
add_executable(ttt-unit-tests ${unit_tests} fuzz/corpus_test.cpp simulation/simulation_test.cpp)
target_link_libraries(ttt-unit-tests PRIVATE ttt_test_support ttt_load_script)
# Optimising Catch2's assertions takes far longer than it saves.
target_compile_options(ttt-unit-tests PRIVATE -O0)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(ttt-unit-tests PRIVATE Catch2::Catch2WithMain)
  target_compile_definitions(ttt-unit-tests PRIVATE TTT_CATCH2_V3)
else()
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  target_sources(ttt-unit-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(ttt-unit-tests PRIVATE Catch2::Catch2)
endif()
add_test(NAME unit COMMAND ttt-unit-tests WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set(on_postgres ${CMAKE_CURRENT_SOURCE_DIR}/e2e/postgres.py $<TARGET_FILE:ttt-unit-tests>)
add_test(NAME unit.postgres COMMAND ${on_postgres} [backend] WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
if(NOT TTT_SANITIZE)
  add_test(NAME simulation.postgres COMMAND ${on_postgres} [twin])
endif()

add_executable(ttt-simulate simulation/main.cpp)
target_link_libraries(ttt-simulate PRIVATE ttt_test_support)
foreach(first_seed 1 251 501 751)
  add_test(NAME simulation.${first_seed} COMMAND ttt-simulate ${first_seed} 250)
  # Noting a whole stack at each allocation is slow, and a seed that fails can be repeated with them.
  set_tests_properties(simulation.${first_seed} PROPERTIES ENVIRONMENT ASAN_OPTIONS=malloc_context_size=2)
endforeach()

add_executable(first_move ${PROJECT_SOURCE_DIR}/protocol/examples/first_move.cpp)
add_executable(starter ${PROJECT_SOURCE_DIR}/protocol/examples/starters/bot.cpp)
set_target_properties(first_move starter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

file(GLOB end_to_end_tests CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file IN LISTS end_to_end_tests)
  get_filename_component(name ${file} NAME_WE)
  string(REPLACE "test_" "e2e." name ${name})
  add_test(NAME ${name} COMMAND ${PYTEST} -q -rs -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "TTT_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONDONTWRITEBYTECODE=1")
endforeach()

# Those that lean on storage run on PostgreSQL too. Any other does with TTT_TEST_BACKEND=postgres.
if(NOT TTT_SANITIZE)
  foreach(name admission club community faults hosting identity members metrics resume stalls variants)
    add_test(NAME e2e.${name}.postgres COMMAND ${PYTEST} -q -p no:cacheprovider e2e/test_${name}.py
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(e2e.${name}.postgres PROPERTIES TIMEOUT 600 ENVIRONMENT
                         "TTT_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONDONTWRITEBYTECODE=1;TTT_TEST_BACKEND=postgres")
  endforeach()
endif()

add_subdirectory(bench)

if(TTT_FUZZ)
  foreach(target request message input program gateway game_file)
    add_executable(ttt-fuzz-${target} fuzz/main.cpp)
    target_compile_definitions(ttt-fuzz-${target} PRIVATE TTT_FUZZ_TARGET=fuzz_${target})
    target_link_libraries(ttt-fuzz-${target} PRIVATE ttt_test_support -fsanitize=fuzzer)
  endforeach()
endif()
