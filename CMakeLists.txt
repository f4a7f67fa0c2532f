cmake_minimum_required(VERSION 3.22)
project(Throng VERSION 0.1.0 LANGUAGES CXX)

option(THRONG_WERROR "Treat compiler warnings as errors" OFF)
option(THRONG_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Fused multiply-add rounds differently, and a take must be the same on every machine.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno -fno-semantic-interposition)
if(THRONG_WERROR)
    add_compile_options(-Werror)
endif()

# A static library of all sources in the given folders.
function(throng_library name)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE source_patterns)
    list(TRANSFORM ARGN APPEND "/*.h" OUTPUT_VARIABLE header_patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${source_patterns} ${header_patterns})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

# Dependencies run one way: app -> ui -> core -> geometry.
add_subdirectory(geometry)
add_subdirectory(core)
add_subdirectory(resources)
add_subdirectory(ui)
add_subdirectory(app)

if(THRONG_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
