find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

# One archive installs as an add-on before Blender 4.2, and as an extension from then on.
set(add_on ${PROJECT_BINARY_DIR}/throng_takes.zip)
file(GLOB add_on_files CONFIGURE_DEPENDS blender/throng_takes/*.py blender/throng_takes/*.toml)
add_custom_command(OUTPUT ${add_on}
    COMMAND ${CMAKE_COMMAND} -E tar cf ${add_on} --format=zip --mtime=2000-01-01 ${add_on_files}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/blender
    DEPENDS ${add_on_files})

# Whatever links this finds the examples at :/examples/NAME.throng, their pictures in :/pictures, and the add-on in :/blender.
file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*.throng pictures/*.jpg)
add_library(throng_example_data OBJECT)
target_link_libraries(throng_example_data PRIVATE Qt6::Core)
qt_add_resources(throng_example_data examples PREFIX / FILES ${examples})
qt_add_resources(throng_example_data add_on PREFIX /blender BASE ${PROJECT_BINARY_DIR} FILES ${add_on})

# A linker would drop the object from a static library, as nothing refers to it.
add_library(throng_examples INTERFACE)
target_link_libraries(throng_examples INTERFACE Qt6::Core $<TARGET_OBJECTS:throng_example_data>)
add_dependencies(throng_examples throng_example_data)
