find_package(fmt REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(TBB REQUIRED)

throng_library(throng_core scene navigation steering collision simulation recording)
target_link_libraries(throng_core PUBLIC throng_geometry PRIVATE fmt::fmt hwy::hwy TBB::tbb)

add_subdirectory(formats)
