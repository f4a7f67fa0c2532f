# What `cmake --install` and CPack deliver, as the components `program`, `library` and `python`.
include(GNUInstallDirs)

# All that must be built before installing, which spares the tests.
add_custom_target(installable ALL)
add_dependencies(installable throng throng-headless)
if(TARGET throng_package)
    add_dependencies(installable throng_package)
endif()

set(resources ${PROJECT_SOURCE_DIR}/resources)
set(data ${CMAKE_INSTALL_DATADIR})
set(manual ${data}/doc/throng)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

function(install_link target folder name)
    file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder})
endfunction()

set_target_properties(throng throng-headless PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS throng throng-headless)

install(FILES ${resources}/desktop/throng.desktop DESTINATION ${data}/applications)
install(FILES ${resources}/desktop/throng.xml DESTINATION ${data}/mime/packages)
install(FILES ${resources}/icons/throng.svg DESTINATION ${data}/icons/hicolor/scalable/apps)

install(DIRECTORY ${resources}/examples ${resources}/python-examples DESTINATION ${data}/throng)
install(FILES ${PROJECT_BINARY_DIR}/throng_takes.zip DESTINATION ${data}/throng/blender)
install(FILES ${resources}/throng-scene.schema.json DESTINATION ${data}/throng)

# Laid out as in the checkout, so that the pages' links hold.
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual})
install_link(../../throng ${manual} resources)

add_subdirectory(help)
add_subdirectory(library)
add_subdirectory(debian)
