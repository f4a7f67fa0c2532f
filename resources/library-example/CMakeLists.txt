cmake_minimum_required(VERSION 3.22)
project(Walk LANGUAGES CXX)

find_package(Throng 1.0 REQUIRED)
add_executable(walk walk.cpp)
target_link_libraries(walk PRIVATE Throng::core)
