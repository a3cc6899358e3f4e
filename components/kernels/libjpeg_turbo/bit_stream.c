// Fills a bit_stream from a source that holds the whole file. It leaves upstream's place in that source as it is.

#include "components/kernels/libjpeg_turbo/bit_stream.h"

// Under the data is room for a damaged MCU to read on.
enum { kFloor = kMostPerMcu + 64 };

// Copies until the buffer is full or a marker comes, 16 bytes at once where none of them is 0xFF.
static void copy_bytes(bit_stream* s) {
  const uint8_t *in = s->source.next, *const end = s->source.end;
  uint8_t* out = s->bytes + s->lowest;
  while (out > s->bytes + kFloor) {
    if (end - in >= 16) {
      const v128_t bytes = wasm_v128_load(in);
      wasm_v128_store(out - 16, wasm_i8x16_swizzle(bytes, wasm_i8x16_make(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)));
      const uint32_t specials = wasm_i8x16_bitmask(wasm_i8x16_eq(bytes, wasm_u8x16_splat(0xff)));
      if (!specials) {
        in += 16, out -= 16;
        continue;
      }
      in += __builtin_ctz(specials), out -= __builtin_ctz(specials);
    }
    const uint8_t* after = in;
    while (after < end && *after == 0xff) ++after;
    if (after == end || (after > in && *after)) {
      s->at_marker = true;
      break;
    }
    if (after - in > 1) s->padded = true;
    *--out = *in;
    in = after + 1;
  }
  s->lowest = (uint32_t)(out - s->bytes);
  s->limit = s->at_marker ? 8 * s->lowest - 1 : 8 * (s->lowest + kMostPerMcu);
  s->source.next = in;
}

void open_stream(bit_stream* s, scan_source source) {
  s->source = source;
  s->position = 8 * kStreamBytes - 1;
  s->lowest = kStreamBytes;
  s->mcus_to_restart = source.restart_interval;
  s->at_marker = false;
  copy_bytes(s);
}

void replenish(bit_stream* s) {
  if (s->at_marker) {
    // Whatever is read from here on is thrown away.
    s->damaged = true;
    s->position = 8 * kStreamBytes - 1;
    return;
  }
  const uint32_t left = s->position / 8 + 1 - s->lowest, rise = kStreamBytes - left - s->lowest;
  memmove(s->bytes + s->lowest + rise, s->bytes + s->lowest, left);
  s->lowest += rise;
  s->position += 8 * rise;
  copy_bytes(s);
}

// Fails unless the restart marker that is due comes next.
static bool restart(bit_stream* s) {
  scan_source after = s->source;
  while (after.next < after.end && *after.next == kMarker) ++after.next;
  if (!s->at_marker || after.next == after.end || *after.next++ != kFirstRestart + after.restarts++ % 8) return false;
  open_stream(s, after);
  return true;
}

uint32_t begin_mcus(bit_stream* s, uint32_t wanted, bool* restarted) {
  *restarted = s->source.restart_interval && !s->mcus_to_restart;
  if (is_damaged(s) || (*restarted && !restart(s))) return 0;
  if (!s->source.restart_interval) return wanted;
  const uint32_t count = MIN(wanted, s->mcus_to_restart);
  s->mcus_to_restart -= count;
  return count;
}
