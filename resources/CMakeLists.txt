find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

# Whatever links this finds the examples at :/examples/NAME.throng, and the add-on in :/blender.
file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*.throng)
add_library(throng_example_data OBJECT)
target_link_libraries(throng_example_data PRIVATE Qt6::Core)
qt_add_resources(throng_example_data examples PREFIX / FILES ${examples} blender/throng_takes.py)

# A linker would drop the object from a static library, as nothing refers to it.
add_library(throng_examples INTERFACE)
target_link_libraries(throng_examples INTERFACE Qt6::Core $<TARGET_OBJECTS:throng_example_data>)
add_dependencies(throng_examples throng_example_data)
