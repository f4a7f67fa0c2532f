# A user's project, which knows Throng only as installed.
cmake_minimum_required(VERSION 3.22)
project(User LANGUAGES CXX)

find_package(Throng 1.0 REQUIRED)
add_subdirectory(${EXAMPLE} example)

foreach(library geometry core)
    add_executable(${library}_1_0 ${library}_1_0.cpp)
    target_link_libraries(${library}_1_0 PRIVATE Throng::${library})
endforeach()
