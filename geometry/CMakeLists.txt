find_package(Boost 1.74 CONFIG REQUIRED)

throng_library(throng_geometry .)
target_link_libraries(throng_geometry PRIVATE Boost::headers)
