// As C and as C++. reader.c has the same layout under another name.

struct counter {
  int count;
};

void increment(void* counter) { ++((struct counter*)counter)->count; }
