# What every program of a build with THRONG_SANITIZE is linked with.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

add_library(throng_sanitizer_objects OBJECT suppressions.cpp)
add_library(throng_sanitizer_support INTERFACE)
target_link_libraries(throng_sanitizer_support INTERFACE $<TARGET_OBJECTS:throng_sanitizer_objects>)
add_dependencies(throng_sanitizer_support throng_sanitizer_objects)

# ThreadSanitizer cannot see how Qt and oneTBB hand work between threads, as they were compiled without it.
# To suppress reports that name them would hide every race of ours, since they call all of our code.
if(THRONG_SANITIZE MATCHES thread)
    target_include_directories(throng_sanitizer_support BEFORE INTERFACE ../stand_ins/plain_threads)
    target_sources(throng_sanitizer_objects PRIVATE qt_handovers.cpp)
    target_compile_options(throng_sanitizer_objects PRIVATE -fno-sanitize=thread)
    target_link_libraries(throng_sanitizer_objects PRIVATE Qt6::Core)
    target_link_libraries(throng_sanitizer_support INTERFACE $<LINK_ONLY:Qt6::Core>)

    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS qt_handovers.cpp)
    file(READ qt_handovers.cpp source)
    string(REGEX MATCHALL "__wrap__Z[A-Za-z0-9_]+" wrapped "${source}")
    list(TRANSFORM wrapped REPLACE "^__wrap_" "LINKER:--wrap=")
    target_link_options(throng_sanitizer_support INTERFACE ${wrapped})
endif()
