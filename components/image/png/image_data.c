#include "components/image/png/image_data.h"

enum {
  kSequenceSize = 4,
  // A lenient decoding makes up what is missing, so only these keep a small file cheap.
  kLenientShare = 8,
  kLenientPixels = 1 << 20,
};

// As much of the chunk's part of the stream as the file has.
static inflater_bytes stream_in(const png_file* file, uint32_t at) {
  const png_chunk chunk = file_chunk(file, at);
  const uint32_t left = file->decoding->job->input_size - at - kChunkDataAt, size = chunk.size < left ? chunk.size : left;
  const uint32_t skipped = chunk_is(chunk, "IDAT") ? 0 : size < kSequenceSize ? size : kSequenceSize;
  return (inflater_bytes){chunk.data + skipped, size - skipped};
}

static uint32_t chunk_after(const png_file* file, uint32_t at) { return file_has_chunk(file, at) ? file_next_chunk(file, at) : file->decoding->job->input_size; }

static bool continues_run(const png_file* file, uint32_t start, uint32_t at) {
  if (at + kChunkDataAt > file->decoding->job->input_size || file_chunk(file, at).type != file_chunk(file, start).type) return false;
  return file->decoding->lenient || (file_has_chunk(file, at) && has_good_crc(file_chunk(file, at)));
}

image_data image_data_at(const png_file* file, uint32_t at, uint32_t width, uint32_t height) {
  image_data data = {file, width, height, at, at, at};
  uint64_t most_inflated = 0;
  for (; continues_run(file, at, data.end); data.end = chunk_after(file, data.end)) most_inflated += (uint64_t)kBestDeflateRatio * stream_in(file, data.end).size;
  const uint64_t needed = stored_row_size(file, width) * height;
  const bool is_enough = file->decoding->lenient ? needed <= kLenientShare * most_inflated || (uint64_t)width * height <= kLenientPixels : needed <= most_inflated;
  if (!is_enough) file_refuse_chunk(file, data.end);
  return data;
}

inflater_bytes image_data_next(void* context) {
  image_data* const data = context;
  inflater_bytes piece = {0};
  for (; !piece.size && data->next < data->end; data->next = chunk_after(data->file, data->next)) piece = stream_in(data->file, data->next);
  return piece;
}

void image_data_refuse(const image_data* data, inflater_stop stop) {
  if (stop.reason != kStreamIsFaulty) file_refuse_chunk(data->file, data->end);
  qip_job* const job = data->file->decoding->job;
  image_data again = *data;
  again.next = again.start;
  inflater_bytes piece = image_data_next(&again);
  for (; piece.size && piece.size < stop.read; piece = image_data_next(&again)) stop.read -= piece.size;
  image_refuse_damaged(job, (uint32_t)(piece.data - job->input) + stop.read - 1);
}
