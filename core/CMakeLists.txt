find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(TBB REQUIRED)

throng_library(throng_core scene navigation steering collision simulation simulation/creatures simulation/directing recording analysis)
target_link_libraries(throng_core PUBLIC throng_geometry PRIVATE $<BUILD_INTERFACE:Boost::headers> fmt::fmt hwy::hwy TBB::tbb)
# Scalable vectors have no operators, and would gain nothing on loops as short as these.
target_compile_definitions(throng_core PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# gcc would pack each Vec2 into one register by way of the stack, which stalls the processor.
target_compile_options(throng_core PRIVATE -fno-tree-slp-vectorize)

add_subdirectory(formats)
