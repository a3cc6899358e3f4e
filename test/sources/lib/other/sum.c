int in_namesake(void) { return 64; }
