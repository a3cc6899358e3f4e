// Counts the lines, words and bytes of each file, or of standard input. Nothing here is particular to WebAssembly.

#include <ctype.h>
#include <stdio.h>

static void count(FILE* file, const char* name) {
  long lines = 0, words = 0, bytes = 0;
  for (int c, before = ' '; (c = getc(file)) != EOF; before = c) {
    lines += c == '\n';
    words += isspace(before) && !isspace(c);
    ++bytes;
  }
  printf("%ld %ld %ld %s\n", lines, words, bytes, name);
}

int main(int argc, char** argv) {
  if (argc < 2) count(stdin, "-");
  for (int i = 1; i < argc; ++i) {
    FILE* const file = fopen(argv[i], "r");
    if (!file) {
      perror(argv[i]);
      return 1;
    }
    count(file, argv[i]);
    fclose(file);
  }
}
