int which_cpu(void);

int through_two_libraries(void) { return which_cpu(); }
