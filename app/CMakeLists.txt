find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

# The commands are a library, so that the tests can call them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|headless)\\.cpp$")
add_library(throng_commands STATIC ${sources})
throng_unity(throng_commands)
target_link_libraries(throng_commands PUBLIC throng_formats PRIVATE CLI11::CLI11 fmt::fmt Qt6::Core)
target_compile_options(throng_commands PRIVATE $<$<CONFIG:Release>:-Og>) # they only direct the work
set_source_files_properties(command_line.cpp main.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")

add_executable(throng main.cpp utf8.manifest)
target_link_libraries(throng PRIVATE throng_commands throng_ui throng_examples)

add_executable(throng-headless headless.cpp utf8.manifest)
target_link_libraries(throng-headless PRIVATE throng_commands throng_examples)

set_target_properties(throng throng-headless PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
