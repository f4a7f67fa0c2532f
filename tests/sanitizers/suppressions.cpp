// The sanitizers ask for these by name, so a test that is run by hand needs no options.

extern "C" const char* __lsan_default_suppressions() {
    return "leak:libfontconfig.so\n"
           "leak:libdbus-1.so\n"
           "leak:libassimp.so\n"; // on files that it refuses
}

extern "C" const char* __tsan_default_suppressions() {
    // The libraries' own calls of malloc, memcpy and the like. What they call of ours is still watched.
    return "called_from_lib:libQt6Core.so\n"
           "called_from_lib:libQt6Gui.so\n"
           "called_from_lib:libQt6Test.so\n"
           "called_from_lib:libQt6XcbQpa.so\n"
           "called_from_lib:libglib-2.0.so\n"
           // What the X libraries do with their own locks.
           "mutex:libxcb.so\n"
           "mutex:libX11.so\n"
           "deadlock:libxcb.so\n";
}
