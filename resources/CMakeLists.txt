find_package(Qt6 6.2 REQUIRED COMPONENTS Core)

# Whatever links this finds the examples at :/examples/NAME.throng.
file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*.throng)
add_library(throng_examples STATIC)
set_target_properties(throng_examples PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(throng_examples PUBLIC Qt6::Core)
qt_add_resources(throng_examples examples PREFIX / FILES ${examples})
