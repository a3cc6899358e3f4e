#include "components/image/webp/container.h"

#include "components/image/webp/riff.h"
#include "components/sdk/orientation.h"
#include "src/dec/vp8_dec.h"

enum { kCanvasSizeAt = kFirstChunkAt + kChunkHeader + kCanvasAt };

// The functions that read a part of the file return NULL, or the place of its fault.

static const uint8_t* bytes_at(const webp_file* file, uint32_t at) { return file->decoding->job->input + at; }

static uint32_t bytes_from(const webp_file* file, uint32_t at) { return file->decoding->job->input_size - at; }

static uint32_t at_most(uint64_t value, uint32_t limit) { return value < limit ? (uint32_t)value : limit; }

static bool has_chunk(const webp_file* file, uint32_t at, uint32_t end) { return at < end && bytes_from(file, at) >= kChunkHeader; }

static uint32_t after_chunk(const webp_file* file, uint32_t at) { return at + at_most(chunk_length(bytes_at(file, at)), bytes_from(file, at)); }

static bool overruns(const webp_file* file, uint32_t at, uint32_t end) {
  return !file->decoding->lenient && (uint64_t)at + kChunkHeader + load_le32(bytes_at(file, at) + 4) > end;
}

void webp_refuse(const webp_file* file, const uint8_t* fault) {
  qip_job* const job = file->decoding->job;
  if (file->is_cut) image_refuse_cut(job);
  image_refuse_damaged(job, (uint32_t)(fault - job->input));
}

static bool read_stream_header(webp_frame* frame, uint32_t declared_size) {
  int width, height, has_alpha = frame->alpha != 0;
  if (frame->is_lossless ? !VP8LGetInfo(frame->stream, frame->stream_size, &width, &height, &has_alpha)
                         : !VP8GetInfo(frame->stream, frame->stream_size, declared_size, &width, &height)) {
    return false;
  }
  frame->width = (uint32_t)width;
  frame->height = (uint32_t)height;
  frame->has_alpha = has_alpha;
  return true;
}

// Reads chunks up to the first stream. That may go on past its chunk as far as `limit`, as libwebp lets it.
static const uint8_t* read_picture(const webp_file* file, uint32_t at, uint32_t end, uint32_t limit, webp_frame* frame) {
  for (; has_chunk(file, at, file->decoding->lenient ? limit : end); at = after_chunk(file, at)) {
    const uint8_t *const chunk = bytes_at(file, at), *const data = chunk + kChunkHeader;
    if (overruns(file, at, end)) return chunk + 4;
    if (is_named(chunk, "ALPH")) {
      frame->alpha = data;
      frame->alpha_size = at_most(load_le32(chunk + 4), bytes_from(file, at + kChunkHeader));
    }
    frame->is_lossless = is_named(chunk, "VP8L");
    if (frame->is_lossless || is_named(chunk, "VP8 ")) {
      frame->stream = data;
      frame->stream_size = limit - at_most(at + kChunkHeader, limit);
      return read_stream_header(frame, load_le32(chunk + 4)) ? 0 : data;
    }
    // Only VP8X makes way for other chunks.
    if (at == kFirstChunkAt && !is_named(chunk, "VP8X")) return chunk;
  }
  return bytes_at(file, at);
}

// The size that counts is the stream's own, as in libwebp.
static const uint8_t* read_frame(const webp_file* file, uint32_t at, webp_frame* frame) {
  const uint8_t *const chunk = bytes_at(file, at), *const data = chunk + kChunkHeader;
  const uint32_t start = at + kChunkHeader + kFrameHeader, end = after_chunk(file, at);
  if (overruns(file, at, file->end) || end < start) return chunk + 4;
  *frame = (webp_frame){.x = 2 * load_le24(data), .y = 2 * load_le24(data + 3)};
  frame->replaces = data[kFrameFlagsAt] & kReplaces;
  frame->is_disposed = data[kFrameFlagsAt] & kIsDisposed;
  const uint8_t* const fault = read_picture(file, start, end, end, frame);
  return fault ? fault : frame->x + frame->width > file->width || frame->y + frame->height > file->height ? data : 0;
}

webp_frame webp_next_frame(const webp_file* file, uint32_t* at) {
  webp_frame frame;
  while (!is_named(bytes_at(file, *at), "ANMF")) *at = after_chunk(file, *at);
  read_frame(file, *at, &frame);
  *at = after_chunk(file, *at);
  return frame;
}

static const uint8_t* count_frames(webp_file* file) {
  uint32_t at = kFirstChunkAt;
  for (; has_chunk(file, at, file->end); at = after_chunk(file, at)) {
    if (overruns(file, at, file->end)) return bytes_at(file, at + 4);
    if (!is_named(bytes_at(file, at), "ANMF")) continue;
    webp_frame frame;
    const uint8_t* const fault = read_frame(file, at, &frame);
    if (fault) return fault;
    if (!file->frames++) file->first = frame, file->second_at = after_chunk(file, at);
  }
  return file->frames ? 0 : bytes_at(file, at);
}

// A chunk counts only if VP8X announces it, and a bad one after the picture is no fault.
static void read_metadata(webp_file* file, uint32_t sought) {
  for (uint32_t at = kFirstChunkAt; sought && has_chunk(file, at, file->end); at = after_chunk(file, at)) {
    const uint8_t *const chunk = bytes_at(file, at), *const data = chunk + kChunkHeader;
    const uint32_t room = bytes_from(file, at + kChunkHeader);
    if (sought & kHasExif && is_named(chunk, "EXIF") && exif_size(chunk) <= room) {
      file->orientation = exif_orientation(data, exif_size(chunk));
      sought &= ~(uint32_t)kHasExif;
    } else if (sought & kHasProfile && is_named(chunk, "ICCP") && load_le32(chunk + 4) <= room) {
      file->profile = (image_profile){data, load_le32(chunk + 4)};
      sought &= ~(uint32_t)kHasProfile;
    }
  }
}

// Returns the flags.
static uint32_t read_vp8x(webp_file* file) {
  enum { kDataAt = kFirstChunkAt + kChunkHeader };
  const image_decoding* const d = file->decoding;
  if (d->job->input_size < kDataAt + kVp8xSize) image_refuse_cut(d->job);
  if (load_le32(bytes_at(file, kFirstChunkAt + 4)) != kVp8xSize) image_refuse_damaged(d->job, kFirstChunkAt + 4);
  const uint8_t* const data = bytes_at(file, kDataAt);
  if (data[0] & kHasAnimation && d->frame == IMAGE_NO_FRAME && !d->still) image_refuse(d->job, IMAGE_ANIMATION, kDataAt);
  file->width = load_le24(data + kCanvasAt) + 1;
  file->height = load_le24(data + kCanvasAt + 3) + 1;
  return data[0];
}

static void read_chunks(webp_file* file) {
  qip_job* const job = file->decoding->job;
  image_require_signature(job, 0, "RIFF", 4);
  image_require_signature(job, kFormAt, "WEBP", 4);
  const uint64_t end = (uint64_t)kFormAt + load_le32(job->input + kRiffSizeAt);
  file->is_cut = end > job->input_size;
  file->end = at_most(end, job->input_size);
  const bool is_extended = has_chunk(file, kFirstChunkAt, job->input_size) && is_named(bytes_at(file, kFirstChunkAt), "VP8X");
  const uint32_t flags = is_extended ? read_vp8x(file) : 0;
  if (file->is_cut && !file->decoding->lenient) image_refuse_cut(job);
  // Chromium ignores an animation's profile.
  read_metadata(file, flags & (flags & kHasAnimation ? kHasExif : kHasExif | kHasProfile));

  const uint8_t* const fault = flags & kHasAnimation ? count_frames(file) : read_picture(file, kFirstChunkAt, file->end, job->input_size, &file->first);
  if (fault && !(file->frames && file->decoding->lenient)) webp_refuse(file, fault);
  if (is_extended && !file->frames && (file->width != file->first.width || file->height != file->first.height)) {
    image_refuse_damaged(job, kCanvasSizeAt);
  }
}

webp_file webp_open(const image_decoding* decoding) {
  qip_job* const job = decoding->job;
  webp_file file = {.decoding = decoding};
  // Like libwebp, this also takes a stream with no chunks around it.
  webp_frame bare = {.stream = job->input, .stream_size = job->input_size, .is_lossless = VP8LCheckSignature(job->input, job->input_size)};
  if (read_stream_header(&bare, job->input_size)) {
    file.first = bare;
  } else {
    read_chunks(&file);
  }
  const uint32_t size_at = file.width ? kCanvasSizeAt : (uint32_t)(file.first.stream - job->input);
  if (!file.frames) file.width = file.first.width, file.height = file.first.height;
  const image_status status = image_check_size(decoding->limits, file.width, file.height);
  if (status) image_refuse(job, status, size_at);
  return file;
}
