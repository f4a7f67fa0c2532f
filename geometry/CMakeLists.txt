find_package(Boost 1.74 CONFIG REQUIRED)

throng_library(throng_geometry .)
target_link_libraries(throng_geometry PRIVATE $<BUILD_INTERFACE:Boost::headers>)
target_compile_options(throng_geometry PRIVATE -fno-tree-slp-vectorize) # as in core

# Boost 1.74 includes a header that it has deprecated itself.
target_compile_definitions(throng_geometry PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
