#include "kinds.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wasm_rules/libs/arena/arena.h"

int8_t negate(int8_t type) { return -type; }
uint32_t double_unsigned(uint32_t len) { return 2 * len; }
uint64_t complement(uint64_t value) { return ~value; }
double scale(float factor, int64_t by, bool flip) { return (flip ? -factor : factor) * (double)by; }
colour next_colour(colour now) { return now == RED ? GREEN : RED; }

const char* last_word(const char* text) { return strrchr(text, ' ') ? strrchr(text, ' ') + 1 : NULL; }

char* repeat(const char* text, int times) {
  char* const result = calloc(strlen(text) * times + 1, 1);
  while (result && times--) strcat(result, text);
  return result;
}

const char* maybe(const char* text) { return text; }

const char* tail(const char* bytes, int size, size_t* tail_size) {
  *tail_size = size - 1;
  return bytes + 1;
}

size_t count_texts(const char** texts) { return *texts ? strlen(*texts) + count_texts(texts + 1) : 0; }

uint32_t sum_bytes(const void* data, size_t size) {
  uint32_t sum = data ? 0 : 999;
  while (size--) sum += ((const uint8_t*)data)[size];
  return sum;
}

void invert(unsigned char* data, size_t size) {
  while (size--) data[size] = ~data[size];
}

// It says that it has written what is wanted, even if that does not fit.
int fill(char* buffer, uint8_t capacity, int wanted) {
  memset(buffer, 'x', capacity);
  return wanted;
}

void squares(int32_t* numbers, size_t* count) {
  if (*count > 3) *count = 3;
  for (size_t i = 0; i < *count; i++) numbers[i] *= -numbers[i];
}

double mean(const double* numbers, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += numbers[i];
  return sum / count;
}

int first_of_key(const unsigned char key[4]) { return key[0]; }

int divide(int dividend, int divisor, int* remainder) {
  *remainder = dividend % divisor;
  return dividend / divisor;
}

int halve(const char* text, int size, int* first, int* second) {
  *first = text[0];
  *second = text[size / 2];
  return size % 2;
}

void increment(long long* counter) { ++*counter; }

point add_points(point a, point b) { return (point){a.x + b.x, a.y + b.y}; }

shape mirror(const shape* original) {
  if (!original) return (shape){.name = "none"};
  shape mirrored = *original;
  mirrored.corners[0] = original->corners[1];
  mirrored.corners[1] = original->corners[0];
  return mirrored;
}

void move_points(point* points, size_t count, point by) {
  while (count--) points[count] = add_points(points[count], by);
}

struct lid {
  int size;
};

struct box {
  int content;
  const char* label;
  void* context;
  void (*listener)(void*, box*, lid*);
  lid lid;
};

box* box_new(int content) {
  box* const made = content < 0 ? NULL : calloc(1, sizeof *made);
  if (made) *made = (box){.content = content, .lid = {content + 1}};
  return made;
}

// As some libraries do, it gives a box even when it fails.
int box_open(int content, box** opened) {
  *opened = box_new(content);
  return content == 13;
}

void box_free(box* box) { free(box); }
int box_content(const box* box) { return box ? box->content : -1; }
box* box_itself(box* box) { return box; }
lid* box_lid(box* box) { return &box->lid; }
int lid_size(lid* lid) { return lid->size; }
void box_label(box* box, const char* label) { box->label = label; }
const char* box_get_label(box* box) { return box->label; }

int tally_init(tally* tally, int start) {
  if (start < 0 || tally->total) return 1;
  *(tally->total = malloc(sizeof start)) = start;
  return 0;
}

int tally_add(tally* tally, int more) { return *tally->total += more; }
void tally_end(tally* tally) { free(tally->total); }

int parse_digits(const char* text, int* value, int* position) {
  *position = strspn(text, "0123456789");
  *value = atoi(text);
  return text[*position] ? 7 : 0;
}

const char* describe_status(int status) { return status == 7 ? "not a digit" : "unknown"; }

int complain(char** complaint) {
  *complaint = strdup("no");
  return -2;
}

void write_complaint(int status, char* message, size_t size) { snprintf(message, size, "complaint %d", status); }

int visit_words(const char* text, visitor visit, void* context) {
  int sum = 0;
  for (int length; visit && (length = strcspn(text, " ")); text += length + !!text[length]) sum += visit(context, text, length);
  return sum;
}

static int (*remembered)(int);
void remember(int (*function)(int)) { remembered = function; }
void remember_briefly(int (*function)(int)) { remembered = function; }
int call_remembered(int number) { return remembered(number); }
void box_set_context(box* box, void* context) { box->context = context; }
void box_on_shake(box* box, void (*listener)(void*, struct box*, lid*)) { box->listener = listener; }

void box_shake(box* box) {
  lid loose = {5};
  if (box->listener) box->listener(box->context, box, &loose);
}

uint32_t read_and_sum(size_t (*read)(void*, void*, size_t), void* context) {
  uint8_t buffer[8] = {0};
  return sum_bytes(buffer, read(context, buffer, sizeof buffer));
}

static jmp_buf handler;
int jump_out(const char* text) { longjmp(handler, strlen(text)); }

int catch_jump(void (*body)(void*), void* context) {
  const int code = setjmp(handler);
  if (!code) body(context);
  return code;
}

const char* wild_text(uint32_t address) { return (const char*)address; }

const uint32_t* wild_array(size_t* count) {
  *count = 1 << 30;
  return (const uint32_t*)16;
}

const char** same_text_again(size_t* count) {
  static char text[50000];
  static const char* list[5000];
  memset(text, 'x', sizeof text - 1);
  for (*count = 0; *count < sizeof list / sizeof *list; ++*count) list[*count] = text;
  return list;
}

int print(const char* format, ...) { return *format; }
void unreadable(void* what) { (void)what; }
size_t live_bytes(void) { return arena_live_bytes(); }
void crash(const char* text) { *text ? abort() : (void)0; }
