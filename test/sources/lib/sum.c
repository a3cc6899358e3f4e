// Each term is a bit, from a file of another kind.

int in_cc(void), in_cpp(void), in_cxx(void), in_s(void), in_preprocessed_s(void), in_generated(void), in_namesake(void);

int sum(void) { return in_cc() + in_cpp() + in_cxx() + in_s() + in_preprocessed_s() + in_generated() + in_namesake(); }
