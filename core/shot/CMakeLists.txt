find_package(meshoptimizer CONFIG REQUIRED)

throng_library(throng_shot ../raster .)
target_link_libraries(throng_shot PUBLIC throng_core PRIVATE meshoptimizer::meshoptimizer)
# As in the engine, gcc would pack small vectors into registers by way of the stack.
target_compile_options(throng_shot PRIVATE -fno-tree-slp-vectorize)
