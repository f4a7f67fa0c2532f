find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Svg)
find_package(assimp CONFIG REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(SQLite3 REQUIRED)
if(NOT TARGET SQLite3::SQLite3) # older releases of CMake have only the name that is now deprecated
    add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
# It has no CMake package.
find_path(XLSXWRITER_INCLUDE_DIR xlsxwriter.h REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)

throng_library(throng_formats . glb import models picture rigs scene sets spatial studio tables usd)
target_include_directories(throng_formats SYSTEM PRIVATE ${XLSXWRITER_INCLUDE_DIR})
target_link_libraries(throng_formats
    PUBLIC throng_core throng_shot
    PRIVATE Qt6::Core Qt6::Gui Qt6::Svg SQLite3::SQLite3 fmt::fmt nlohmann_json::nlohmann_json
            assimp::assimp ${XLSXWRITER_LIBRARY})
# More optimisation gains little here, and would lengthen the first build by a minute.
target_compile_options(throng_formats PRIVATE $<$<CONFIG:Release>:-O1>)
