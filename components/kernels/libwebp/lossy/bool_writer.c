// The interval narrows by one multiplication from a table, and 32 bits leave at a time. A carry runs back through the
// bytes already written, where upstream holds back each 0xFF until it is safe, so the bytes come out the same.

#include "components/kernels/libwebp/lossy/bool_writer.h"

#include <stdlib.h>
#include <string.h>

// A writer that has this buffer does not own it.
static uint8_t* lent_buffer;

void __real_VP8BitWriterWipeOut(VP8BitWriter* writer);

void __wrap_VP8BitWriterWipeOut(VP8BitWriter* writer) {
  if (writer && writer->buf == lent_buffer) writer->buf = lent_buffer = NULL;
  __real_VP8BitWriterWipeOut(writer);
}

NEVER_INLINE static void grow(VP8BitWriter* writer, size_t room) {
  writer->max_pos += writer->max_pos / 16 + room;
  if (writer->buf && writer->buf == lent_buffer) {
    writer->buf = memcpy(malloc(writer->max_pos), lent_buffer, writer->pos);
    lent_buffer = NULL;
  } else {
    writer->buf = realloc(writer->buf, writer->max_pos);
  }
}

void bool_writer_lend(VP8BitWriter* bytes, uint8_t* loan, size_t size) {
  bytes->buf = lent_buffer = loan;
  bytes->max_pos = size;
}

// A token makes less than a byte. The margin is for the bits that are pending, and for libwebp to finish in.
ALWAYS_INLINE void make_room(VP8BitWriter* writer, size_t tokens) {
  enum { kMargin = 16 };
  if (writer->max_pos - writer->pos < tokens + kMargin) grow(writer, tokens + 4096);
}

NEVER_INLINE void bool_writer_set_probabilities(bool_writer* self, int first_slot, const uint8_t* probabilities, int count) {
  for (narrowing* to = self->narrowings + 2 * first_slot; count--;) {
    // A 0 keeps 1 + (r - 1) * p / 256 of the range r, and a 1 the rest.
    const uint32_t p = *probabilities++;
    *to++ = (narrowing){p << 16, (256 - p) << 16};
    *to++ = (narrowing){(256 - p) << 16, (p - 1) << 16};
  }
}

NEVER_INLINE void bool_writer_start(bool_writer* self, VP8BitWriter* writer) {
  // libwebp holds back the bytes that a carry would run through.
  make_room(writer, (size_t)writer->run);
  for (; writer->run; --writer->run) writer->buf[writer->pos++] = 255;
  self->bytes = writer;
  self->low = (uint32_t)writer->value;
  self->range = (uint32_t)writer->range + 1;
  self->pending_bits = writer->nb_bits;
}

NEVER_INLINE static void carry_into(uint8_t* end) {
  while (!++*--end) continue;
}

NEVER_INLINE void bool_writer_write(bool_writer* self, const uint16_t* tokens, const uint16_t* end) {
  VP8BitWriter* const writer = self->bytes;
  make_room(writer, (size_t)(end - tokens));
  uint8_t* to = writer->buf + writer->pos;
  uint64_t low = self->low;
  uint32_t range = self->range;
  int pending_bits = self->pending_bits;
  for (const uint16_t* token = tokens; token < end; ++token) {
    const narrowing* const step = &self->narrowings[*token];
    const uint32_t addend = step->addend, scaled = range * step->factor + addend, kept = scaled >> 24;
    const int shift = __builtin_clz(scaled);
    low = (low + ((range - kept) & -(*token & 1u))) << shift;
    range = kept << shift;
    pending_bits += shift;
    if (__builtin_expect(pending_bits > 24, false)) {
      pending_bits -= 32;
      const uint64_t settled = low >> (16 + pending_bits);
      low -= settled << (16 + pending_bits);
      if (settled >> 32) carry_into(to);
      const uint32_t bytes = __builtin_bswap32((uint32_t)settled);
      memcpy(to, &bytes, sizeof bytes);
      to += sizeof bytes;
    }
  }
  writer->pos = (size_t)(to - writer->buf);
  self->low = low;
  self->range = range;
  self->pending_bits = pending_bits;
}

NEVER_INLINE void bool_writer_finish(bool_writer* self) {
  VP8BitWriter* const writer = self->bytes;
  for (; self->pending_bits > 0; self->pending_bits -= 8) {
    const uint64_t settled = self->low >> (8 + self->pending_bits);
    self->low -= settled << (8 + self->pending_bits);
    if (settled >> 8) carry_into(writer->buf + writer->pos);
    writer->buf[writer->pos++] = (uint8_t)settled;
  }
  for (; writer->pos && writer->buf[writer->pos - 1] == 255; --writer->pos) ++writer->run;
  writer->range = (int32_t)self->range - 1;
  writer->value = (int32_t)self->low;
  writer->nb_bits = self->pending_bits;
}
