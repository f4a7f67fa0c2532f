set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# SSE4 for Highway. With AVX, gcc misaligns the stack on Windows. Large tests have too many sections for the
# usual object format.
set(CMAKE_CXX_FLAGS_INIT "-msse4.2 -maes -mpclmul -Wa,-mbig-obj")
