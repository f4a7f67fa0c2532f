find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(TBB REQUIRED)

throng_library(throng_core threads scene levels navigation collision steering state tasks creatures motion population
    weaving simulation simulation/staging recording direction analysis animation)
target_link_libraries(throng_core PUBLIC throng_geometry PRIVATE $<BUILD_INTERFACE:Boost::headers> fmt::fmt hwy::hwy TBB::tbb)
# Scalable vectors have no operators, and would gain nothing on loops as short as these.
target_compile_definitions(throng_core PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# gcc would pack each Vec2 into one register by way of the stack, which stalls the processor.
target_compile_options(throng_core PRIVATE -fno-tree-slp-vectorize)
# Highway has these include themselves once for each instruction set.
set(vector_loops appraisal course crowd_view motor near_pairs perception posture)
list(TRANSFORM vector_loops REPLACE "(.+)" "steering/\\1.cpp")
set_source_files_properties(${vector_loops} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(THRONG_ENGINE_ONLY)
    return()
endif()

# Links a library that has no CMake package, and defines THRONG_HAS_<name>. conda-forge lacks these, so a build can
# do without. The further arguments help to find the header.
function(throng_optional_library target name library header)
    option(THRONG_${name} "Use the library ${library}" ON)
    if(THRONG_${name})
        find_path(${name}_INCLUDE_DIR ${header} ${ARGN} REQUIRED)
        find_library(${name}_LIBRARY ${library} REQUIRED)
        target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
        target_link_libraries(${target} PRIVATE ${${name}_LIBRARY})
        target_compile_definitions(${target} PRIVATE THRONG_HAS_${name})
    endif()
endfunction()

add_subdirectory(shot)
add_subdirectory(sets)
add_subdirectory(render)
add_subdirectory(formats)
target_link_libraries(throng_formats PUBLIC throng_sets PRIVATE throng_render)
