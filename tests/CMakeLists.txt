find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Sql Test)
find_package(hwy CONFIG REQUIRED)

# One Qt Test program for each *_test.cpp in `folder`, linked with the remaining arguments.
function(throng_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source ${sources})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_link_libraries(${name} PRIVATE Qt6::Test ${ARGN})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(throng_trials STATIC ${support})
target_link_libraries(throng_trials PUBLIC throng_core)

add_subdirectory(benchmarks)
add_subdirectory(validation)

throng_tests(geometry throng_geometry)
throng_tests(core/navigation throng_trials)
throng_tests(core/steering throng_trials hwy::hwy)
throng_tests(core/simulation throng_trials)
throng_tests(core/scene throng_core)
throng_tests(core/collision throng_trials)
throng_tests(core/recording throng_trials)
throng_tests(core/analysis throng_trials)

# These compute little of their own, and compile in half the time unoptimised.
add_compile_options(-O0)
throng_tests(core/formats throng_formats throng_examples Qt6::Gui Qt6::Sql)
throng_tests(app throng_commands throng_examples)

add_library(throng_editor_driver STATIC ui/editor_driver.cpp)
target_link_libraries(throng_editor_driver PUBLIC throng_ui Qt6::Test)
throng_tests(ui throng_editor_driver throng_examples)
