# It has no CMake package.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

throng_library(throng_sets .)
target_include_directories(throng_sets SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(throng_sets PUBLIC throng_core PRIVATE fmt::fmt ${RECAST_LIBRARY})
target_compile_options(throng_sets PRIVATE $<$<CONFIG:Release>:-O2>)
