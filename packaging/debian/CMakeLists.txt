# The packages throng, libthrong-dev and python3-throng. `./dev package` makes them.
set(CPACK_PACKAGE_CONTACT "The Throng authors <maintainers@throng.invalid>" CACHE STRING "The packages' maintainer")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "crowd paths for animation")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/plugin_packages.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/follow_policy.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME throng)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, gdal-bin")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS blender)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
"Draw a place or import its floor plan, give people goals, and export their
paths as glTF, USD, CSV, pictures or video. Throng also does flocks, chases
and exact collisions, and measures how a layout performs.

This package has the editor, the command line, the examples, the manual and
the Blender add-on. DXF, WKT and some GeoJSON plans need gdal-bin,
and video needs ffmpeg.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libthrong-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libfmt-dev, libhwy-dev, libtbb-dev")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS throng)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
"Throng's crowd engine and its geometry as static C++ libraries, with their
headers and a CMake package. They do not use Qt.")

set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-throng)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS "throng (= ${PROJECT_VERSION}), python3, python3-numpy")
set(CPACK_DEBIAN_PYTHON_DESCRIPTION
"The Python module that builds, runs and exports Throng's scenes, and reads
their frames and measures as NumPy arrays.")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
set(CPACK_THRONG_QT_PLUGINS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})

set(CPACK_COMPONENTS_ALL program library)
if(TARGET throng_package)
    list(APPEND CPACK_COMPONENTS_ALL python)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
