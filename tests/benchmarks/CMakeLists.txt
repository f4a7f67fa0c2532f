# One program in build/benchmarks for each *_bench.cpp. `./dev bench` builds and runs them.
find_package(fmt REQUIRED)

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
    target_link_libraries(${name} PRIVATE throng_trials throng_formats throng_examples fmt::fmt Qt6::Test)
    add_dependencies(benchmarks ${name})

    # Only those that include the editor wait for it to build.
    file(STRINGS ${source} editor_includes REGEX "#include \"ui/")
    if(editor_includes)
        target_link_libraries(${name} PRIVATE throng_ui)
    endif()
endforeach()

# A peer to compare with, and no part of the product.
find_package(box2d CONFIG QUIET)
if(box2d_FOUND)
    target_link_libraries(collisions_bench PRIVATE box2d::box2d)
    target_compile_definitions(collisions_bench PRIVATE THRONG_HAS_BOX2D)
endif()
