# One program in build/benchmarks for each *_bench.cpp. `./dev bench` builds and runs them.
find_package(fmt REQUIRED)

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
    target_link_libraries(${name} PRIVATE throng_trials fmt::fmt)
    add_dependencies(benchmarks ${name})

    # Only those that include Qt, the formats or the editor wait for them to build.
    file(STRINGS ${source} qt_includes REGEX "#include (<Q|\"core/formats/|\"ui/)")
    if(qt_includes)
        target_link_libraries(${name} PRIVATE throng_formats throng_examples Qt6::Test)
    endif()
    file(STRINGS ${source} editor_includes REGEX "#include \"ui/")
    if(editor_includes)
        target_link_libraries(${name} PRIVATE throng_ui)
    endif()
endforeach()

target_link_libraries(engine_bench PRIVATE hwy::hwy)

# Peers to compare with, and no part of the product.
find_package(box2d CONFIG QUIET)
if(box2d_FOUND)
    target_link_libraries(collisions_bench PRIVATE box2d::box2d)
    target_compile_definitions(collisions_bench PRIVATE THRONG_HAS_BOX2D)
endif()

find_path(DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation)
find_library(DETOUR_LIBRARY Detour)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
if(DETOUR_INCLUDE_DIR AND DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY)
    target_sources(engine_bench PRIVATE detour_crowd.cpp)
    target_include_directories(engine_bench SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
    target_link_libraries(engine_bench PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY})
    target_compile_definitions(engine_bench PRIVATE THRONG_HAS_DETOUR)
endif()
