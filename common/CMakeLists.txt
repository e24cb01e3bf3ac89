add_library(ttt_common board.cpp data_directory.cpp name.cpp random.cpp rules.cpp settings.cpp text.cpp)
target_link_libraries(ttt_common PRIVATE PkgConfig::utf8proc)
