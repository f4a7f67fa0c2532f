throng_library(throng_sets .)
target_link_libraries(throng_sets PUBLIC throng_core PRIVATE fmt::fmt)
throng_optional_library(throng_sets RECAST Recast Recast.h PATH_SUFFIXES recastnavigation)
