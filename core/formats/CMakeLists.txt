find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Svg)
find_package(assimp CONFIG REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(SQLite3 REQUIRED)
if(NOT TARGET SQLite3::SQLite3) # older releases of CMake have only the name that is now deprecated
    add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()

throng_library(throng_formats . glb import models picture rigs scene sets spatial studio tables usd)
target_link_libraries(throng_formats
    PUBLIC throng_core throng_shot
    PRIVATE Qt6::Core Qt6::Gui Qt6::Svg SQLite3::SQLite3 fmt::fmt nlohmann_json::nlohmann_json
            assimp::assimp)
throng_optional_library(throng_formats XLSXWRITER xlsxwriter xlsxwriter.h)
# More optimisation gains little here, and would lengthen the first build by a minute.
target_compile_options(throng_formats PRIVATE $<$<CONFIG:Release>:-O1>)
