// A unit with one function, from whose start its lists count.

int alone(const int* numbers, int count) {
  int best = 0;
  for (int i = 0; i < count; ++i) {
    const int number = numbers[i] < 0 ? alone(numbers, i) + 1 : numbers[i];
    if (number > best) best = number;
  }
  return best;
}
