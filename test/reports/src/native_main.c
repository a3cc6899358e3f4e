int through_two_libraries(void);

int main(void) { return through_two_libraries() != 0; }
