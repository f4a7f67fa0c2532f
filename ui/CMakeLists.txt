find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg)

throng_library(throng_ui document canvas tools properties timeline panels window)
set_target_properties(throng_ui PROPERTIES AUTOMOC ON)
target_link_libraries(throng_ui PUBLIC throng_formats Qt6::Widgets PRIVATE Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(throng_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
