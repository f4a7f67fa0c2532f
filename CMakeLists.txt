cmake_minimum_required(VERSION 3.22)
project(Throng VERSION 1.0.0 LANGUAGES CXX)

option(THRONG_WERROR "Treat compiler warnings as errors" OFF)
option(THRONG_TESTS "Build the tests and benchmarks" ON)
option(THRONG_ENGINE_ONLY "Build only the engine's libraries, which need no Qt" OFF)
option(THRONG_UNITY "Compile the sources of a folder in batches, which saves reading the headers again" ON)
set(THRONG_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Posing and drawing use the vector types that these two share.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL MSVC)
    message(FATAL_ERROR "Throng needs g++ or clang++. On Windows, see the preset in CMakePresets.json.")
endif()

# Fused multiply-add rounds differently, and a take must be the same on every machine.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
# Or gcc would spend a tenth of its time collecting garbage. In KiB, and within the 1.5 GB that ./dev allows a job.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
if(THRONG_WERROR)
    add_compile_options(-Werror)
endif()

if(THRONG_SANITIZE)
    string(REPLACE undefined undefined,float-cast-overflow sanitizers ${THRONG_SANITIZE})
    add_compile_options(-fsanitize=${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer
        -O1 -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${sanitizers})
    add_subdirectory(tests/sanitizers)
    link_libraries(throng_sanitizer_support)
endif()

# Compiles a target's sources in even batches of up to 16 from one folder. So the names in unnamed
# namespaces have to differ within a folder.
function(throng_unity target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
    foreach(source folder IN ZIP_LISTS sources folders)
        get_filename_component(folder ${folder} NAME)
        math(EXPR count_${folder} "0${count_${folder}} + 1")
    endforeach()
    foreach(source folder IN ZIP_LISTS sources folders)
        get_filename_component(folder ${folder} NAME)
        math(EXPR batch "0${done_${folder}} * ((${count_${folder}} + 15) / 16) / ${count_${folder}}")
        math(EXPR done_${folder} "0${done_${folder}} + 1")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${THRONG_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# A static library of all sources in the given folders.
function(throng_library name)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE source_patterns)
    list(TRANSFORM ARGN APPEND "/*.h" OUTPUT_VARIABLE header_patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${source_patterns} ${header_patterns})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    throng_unity(${name})
endfunction()

# Dependencies run one way: app -> ui -> core -> geometry.
add_subdirectory(geometry)
add_subdirectory(core)
if(THRONG_ENGINE_ONLY)
    return()
endif()
add_subdirectory(resources)
add_subdirectory(ui)
add_subdirectory(app)

if(NOT THRONG_SANITIZE)
    add_subdirectory(python)
    add_subdirectory(packaging)
endif()

if(THRONG_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
