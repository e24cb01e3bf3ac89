add_library(ttt_ai
  analysis.cpp casual.cpp computer.cpp review.cpp strengths.cpp
  engine/alpha_beta.cpp engine/engine.cpp engine/field.cpp engine/neural_net.cpp
  engine/patterns.cpp
  gomocup/engine.cpp
  solver/five_by_five.cpp solver/lines.cpp solver/solver.cpp solver/vanishing.cpp
  ultimate/bit_board.cpp ultimate/evaluation.cpp ultimate/search.cpp)
target_link_libraries(ttt_ai PUBLIC ttt_common)
target_compile_options(ttt_ai PRIVATE -ffp-contract=off)  # so that every processor gives the same scores
set_target_properties(ttt_ai PROPERTIES THINKS ON UNITY_BUILD OFF)  # its searches reuse each other's names

add_executable(pbrain-ttt gomocup/main.cpp)
target_compile_definitions(pbrain-ttt PRIVATE TTT_VERSION="${PROJECT_VERSION}")
target_link_libraries(pbrain-ttt PRIVATE ttt_ai)

if(TTT_TESTS)
  add_executable(ttt-train training/learner.cpp training/main.cpp training/self_play.cpp)
  target_link_libraries(ttt-train PRIVATE ttt_ai)
endif()
