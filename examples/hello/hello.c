// Undefined here and listed in `imports`, so the host provides it.
void print(const char* text, unsigned size);

int main(void) {
  static const char kGreeting[] = "Hello, world!";
  print(kGreeting, sizeof kGreeting - 1);
}
