add_library_of(ttt_ai *.cpp engine/*.cpp puzzles/*.cpp solver/*.cpp swap2/*.cpp ultimate/*.cpp)
target_link_libraries(ttt_ai PUBLIC ttt_common)
target_compile_options(ttt_ai PRIVATE -ffp-contract=off)  # so that every processor gives the same scores
set_target_properties(ttt_ai PROPERTIES THINKS ON)

add_library_of(ttt_gomocup gomocup/*.cpp)
target_link_libraries(ttt_gomocup PUBLIC ttt_ai)

add_executable(pbrain-ttt gomocup/main.cpp)
target_compile_definitions(pbrain-ttt PRIVATE TTT_VERSION="${PROJECT_VERSION}")
target_link_libraries(pbrain-ttt PRIVATE ttt_gomocup)

if(TTT_TESTS)
  add_library_of(ttt_training training/*.cpp)
  target_link_libraries(ttt_training PUBLIC ttt_ai Threads::Threads)
  target_compile_options(ttt_training PRIVATE -O3 -ffp-contract=off -fno-math-errno -fno-trapping-math)
  add_executable(ttt-train training/main.cpp)
  target_link_libraries(ttt-train PRIVATE ttt_training)

  add_executable(ttt-puzzles puzzles/main.cpp)
  target_link_libraries(ttt-puzzles PRIVATE ttt_ai)

  add_executable(ttt-swap2-book swap2/main.cpp)
  target_link_libraries(ttt-swap2-book PRIVATE ttt_ai)
endif()
