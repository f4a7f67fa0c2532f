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
           "called_from_lib:libxcb.so\n"
           "called_from_lib:libX11.so\n"
           "called_from_lib:libglib-2.0.so\n";
}
