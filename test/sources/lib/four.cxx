extern "C" int in_cxx() { return 4; }
