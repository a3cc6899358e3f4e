// A unit with several functions, so that its DWARF has lists of ranges, inlined calls and code that is left out.

#define EXPORT(name) __attribute__((export_name(#name))) name

int alone(const int* numbers, int count);

int unused(const int* numbers) { return alone(numbers, 1) + numbers[1]; }

static int weigh(const int* numbers, int index, int modulus) {
  const int number = numbers[index];
  return number > 100 ? alone(numbers, number) : number % modulus;
}

int EXPORT(total)(const int* numbers, int rows, int columns) {
  int sum = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      sum += weigh(numbers, row * columns + column, rows);
    }
    if (sum < 0) break;
  }
  return sum;
}

int EXPORT(rising)(const volatile int* numbers, int turns) {
  volatile int frame[4] = {0};
  while (turns--) {
    frame[turns & 3] += numbers[0];
    frame[turns & 3] += numbers[100];  // A test expects a trap on this line.
  }
  return frame[0];
}
