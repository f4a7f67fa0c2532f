find_package(Qt6 6.2 REQUIRED COMPONENTS Core)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(TinyGLTF REQUIRED)

throng_library(throng_formats . glb scene)
target_link_libraries(throng_formats
    PUBLIC throng_core
    PRIVATE Qt6::Core fmt::fmt nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF)
