# Copies the header FROM to TO, with throng/ before the paths of its own includes. Run it with `cmake -P`.
file(READ ${FROM} text)
string(REPLACE "#include \"" "#include \"throng/" text "${text}")
file(WRITE ${TO} "${text}")
