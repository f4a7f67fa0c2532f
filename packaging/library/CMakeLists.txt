# The CMake package `Throng`. docs/library.md says what programs may rely on.
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)

# What core.h and geometry.h need. Whatever is added here must then be kept working.
set(public_headers
    geometry/boolean.h geometry/box.h geometry/polygon.h geometry/segment.h geometry/vec2.h
    core/scene/activity.h core/scene/camera.h core/scene/character.h core/scene/duration.h core/scene/edit.h core/scene/intent.h
    core/scene/moment.h core/scene/path.h core/scene/problem.h core/scene/profile.h core/scene/scene.h core/scene/set.h
    core/state/cast.h core/state/time_step.h core/simulation/frame.h core/simulation/simulation.h
    core/recording/frame_sampler.h)

# Their includes gain the prefix throng/, so that names as common as core/ stay free for the user.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/throng)
foreach(header ${public_headers})
    get_filename_component(folder ${header} DIRECTORY)
    add_custom_command(OUTPUT ${header}
        COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR}/${header} -DTO=${header}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/prefix_includes.cmake
        DEPENDS ${PROJECT_SOURCE_DIR}/${header} prefix_includes.cmake VERBATIM)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${header} DESTINATION ${headers}/${folder})
endforeach()
install(FILES core.h geometry.h DESTINATION ${headers})
add_custom_target(public_headers DEPENDS ${public_headers})
add_dependencies(installable public_headers)

# The linker may take the user's copy of an inline function for ours, so theirs must round alike.
target_compile_options(throng_geometry INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
target_compile_features(throng_geometry INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
set_target_properties(throng_geometry PROPERTIES EXPORT_NAME geometry)
set_target_properties(throng_core PROPERTIES EXPORT_NAME core)
install(TARGETS throng_geometry throng_core EXPORT ThrongTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Throng)
write_basic_package_version_file(ThrongConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT ThrongTargets NAMESPACE Throng:: DESTINATION ${package})
install(FILES ThrongConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ThrongConfigVersion.cmake DESTINATION ${package})

install(DIRECTORY ${resources}/library-example DESTINATION ${data}/throng)
