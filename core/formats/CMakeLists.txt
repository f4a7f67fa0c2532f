find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Svg)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TinyGLTF REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(throng_formats STATIC ${sources})
target_link_libraries(throng_formats
    PUBLIC throng_core
    PRIVATE Qt6::Core Qt6::Gui Qt6::Svg SQLite::SQLite3 fmt::fmt nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF)
