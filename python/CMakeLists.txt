# The package `throng`, laid out in build/python so that it can be imported from there.
if(NOT DEFINED Python_EXECUTABLE AND EXISTS /usr/bin/python3)
    set(Python_EXECUTABLE /usr/bin/python3) # the system's, even if another comes first on the PATH
endif()
find_package(Python 3.9 COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
    find_package(pybind11 2.10 CONFIG QUIET)
endif()
if(NOT pybind11_FOUND)
    message(STATUS "The Python module is left out. It needs Python's headers and pybind11.")
    return()
endif()
find_package(fmt REQUIRED)
set(THRONG_PYTHON ${Python_EXECUTABLE} PARENT_SCOPE)

set(package ${PROJECT_BINARY_DIR}/python/throng)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(throng_python MODULE WITH_SOABI ${sources})
throng_unity(throng_python)
target_link_libraries(throng_python PRIVATE throng_formats throng_examples fmt::fmt pybind11::headers)
target_compile_options(throng_python PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(throng_python PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
target_link_options(throng_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(throng_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package}
    CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)

file(GLOB files CONFIGURE_DEPENDS throng/*.py throng/*.pyi throng/py.typed)
add_custom_target(throng_package ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${files} ${package})
add_dependencies(throng_package throng_python throng-headless)

# Exports and imports run the program. A wheel carries it in the package, and elsewhere it is on the PATH.
file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ../../throng-headless ${package}/throng-headless SYMBOLIC RESULT ignored)

if(SKBUILD)
    set(THRONG_PYTHON_DIR .)
    install(TARGETS throng-headless DESTINATION throng COMPONENT python)
else()
    set(THRONG_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python package goes, under the prefix")
endif()
install(TARGETS throng_python DESTINATION ${THRONG_PYTHON_DIR}/throng COMPONENT python)
install(FILES ${files} DESTINATION ${THRONG_PYTHON_DIR}/throng COMPONENT python)
