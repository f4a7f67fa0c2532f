# Provides Throng::geometry and Throng::core. They are static, so programs link what they link.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(hwy CONFIG)
find_dependency(TBB)

include("${CMAKE_CURRENT_LIST_DIR}/ThrongTargets.cmake")
