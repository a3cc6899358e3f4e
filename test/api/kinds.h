// A library with one function for each way in which a value can cross.
#ifndef KINDS_H
#define KINDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KINDS_ANSWER (6 * 7)
#define KINDS_ALL UINT64_MAX
#define KINDS_HALF 0.5
#define KINDS_NAME "k\"*/\\" "\n`${x}`"
#define KINDS_NO_TEXT "\x89"
#define KINDS_NO_CONSTANT static int
#define KINDS_POINTER ((void*)0)

/** A colour. */
typedef enum { RED = -1, GREEN /**< As grass. */ } colour;

/* Ends a comment: *\/, and starts a constraint:
 * +build ignore */
int8_t negate(int8_t type);
uint32_t double_unsigned(uint32_t len);
uint64_t complement(uint64_t value);
double scale(float factor, int64_t by, bool flip);
colour next_colour(colour now);
static inline int twice(int number) { return 2 * number; }

const char* last_word(const char* text);
char* repeat(const char* text, int times);
const char* maybe(const char* text);
const char* tail(const char* bytes, int size, size_t* tail_size);
size_t count_texts(const char** texts);

uint32_t sum_bytes(const void* data, size_t size);
void invert(unsigned char* data, size_t size);
int fill(char* buffer, uint8_t capacity, int wanted);
void squares(int32_t* numbers, size_t* count);
double mean(const double* numbers, int count);
int first_of_key(const unsigned char key[4]);
int divide(int dividend, int divisor, int* remainder);
int halve(const char*, int, int*, int*);
void increment(long long* counter);

typedef struct {
  int16_t x, y;
} point;

typedef struct shape {
  const char* name;
  bool filled;
  point corners[2];
  double area;
  colour colour;
  uint8_t tag[3];
} shape;

point add_points(point a, point b);
shape mirror(const shape* original);
void move_points(point* points, size_t count, point by);

/// Holds a number.
typedef struct box box;
typedef struct lid lid;
box* box_new(int content);
int box_open(int content, box** opened);
void box_free(box* box);
int box_content(const box* box);
box* box_itself(box* box);
lid* box_lid(box* box);
int lid_size(lid* lid);
void box_label(box* box, const char* label);
const char* box_get_label(box* box);

// Its caller provides the room for it.
typedef struct {
  int* total;
} tally;
int tally_init(tally* tally, int start);
int tally_add(tally* tally, int more);
void tally_end(tally* tally);

int parse_digits(const char* text, int* value, int* position);
const char* describe_status(int status);
int complain(char** complaint);
void write_complaint(int status, char* message, size_t size);

typedef int (*visitor)(void* context, const char* word, int length);
int visit_words(const char* text, visitor visit, void* context);
void remember(int (*function)(int number));
void remember_briefly(int (*function)(int number));
int call_remembered(int number);
void box_set_context(box* box, void* context);
void box_on_shake(box* box, void (*listener)(void* context, struct box* shaken, lid* lid));
void box_shake(box* box);
uint32_t read_and_sum(size_t (*read)(void* context, void* buffer, size_t size), void* context);
int jump_out(const char* text);
int catch_jump(void (*body)(void* context), void* context);

// These lie, as a damaged module might.
const char* wild_text(uint32_t address);
const uint32_t* wild_array(size_t* count);
const char** same_text_again(size_t* count);

int print(const char* format, ...);
void unreadable(void* what);
size_t live_bytes(void);
void crash(const char* text);

#endif
