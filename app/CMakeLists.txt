find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(Qt6 6.2 REQUIRED COMPONENTS Core)

# The commands are a library, so that the tests can call them.
add_library(throng_commands STATIC check.cpp command_line.cpp console.cpp run.cpp)
target_link_libraries(throng_commands PUBLIC throng_formats PRIVATE CLI11::CLI11 fmt::fmt)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")

add_executable(throng main.cpp)
set_target_properties(throng PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng PRIVATE throng_commands throng_ui throng_examples)
