find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)

# Their time goes into Qt and the engine, so more optimisation would only lengthen the build. Only the first
# works on every actor at each change.
throng_library(throng_editing document widgets canvas timeline tools view properties panels)
throng_library(throng_ui translation workspace importing exporting results window)
target_compile_options(throng_editing PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(throng_ui PRIVATE $<$<CONFIG:Release>:-Og>)
# With -Og, gcc 12 finds a fault in its own std::stop_source.
target_compile_options(throng_ui PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
set_target_properties(throng_editing throng_ui PROPERTIES AUTOMOC ON)
target_link_libraries(throng_editing PUBLIC throng_formats throng_render Qt6::Widgets PRIVATE Qt6::Svg)
target_link_libraries(throng_ui PUBLIC throng_editing)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(throng_editing icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

# The target `translation` writes throng.ts, with all the editor's words, for Qt Linguist.
add_executable(print_table_words EXCLUDE_FROM_ALL print_table_words.cpp)
target_link_libraries(print_table_words PRIVATE throng_ui)
add_custom_target(translation
    COMMAND print_table_words > table_words.cpp
    COMMAND ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}/lupdate -locations none -I ${PROJECT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR} table_words.cpp -ts ${PROJECT_BINARY_DIR}/throng.ts)
