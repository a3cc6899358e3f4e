// As C and as C++. It gives 2, or the old value 1 under type-based aliasing.

struct tally {
  int total;
};

void increment(void* counter);

static struct tally shared;
static struct tally *volatile ours = &shared, *volatile theirs = &shared;

__attribute__((export_name("after_increment"))) int after_increment(void) {
  struct tally* const tally = ours;
  tally->total = 1;
  increment(theirs);
  return tally->total;
}
