// Native OpenJPEG between a codestream and bare planes, which tests can state and read exactly.
//
//   jp2_tool encode IN OUT RESOLUTIONS TILE RATIO [DETAILS]    TILE 0 is untiled; RATIO 0 is lossless
//   jp2_tool decode IN OUT REDUCE
//
// DETAILS are the fields of jp2.Details, as Go prints them.
// Planes are 32-bit words: x0, y0, x1, y1, colour space and component count; and then for each
// component dx, dy, precision, signed, alpha, width, height and its samples.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "openjpeg.h"

#define REQUIRE(condition) ((condition) ? (void)0 : (fputs("failed: " #condition "\n", stderr), exit(1)))

static void print(const char* message, void* unused) {
  (void)unused;
  fputs(message, stderr);
}

static opj_image_t* read_planes(const char* path) {
  FILE* const file = fopen(path, "rb");
  OPJ_UINT32 head[6], fields[7];
  REQUIRE(file && fread(head, sizeof head, 1, file) == 1);
  opj_image_t* const image = calloc(1, sizeof *image);
  *image = (opj_image_t){.x0 = head[0], .y0 = head[1], .x1 = head[2], .y1 = head[3], .numcomps = head[5]};
  image->comps = calloc(image->numcomps, sizeof *image->comps);
  for (opj_image_comp_t* c = image->comps; c < image->comps + image->numcomps; ++c) {
    REQUIRE(fread(fields, sizeof fields, 1, file) == 1);
    *c = (opj_image_comp_t){.dx = fields[0], .dy = fields[1], .prec = fields[2], .sgnd = fields[3], .w = fields[5], .h = fields[6]};
    const size_t count = (size_t)c->w * c->h;
    c->data = opj_image_data_alloc(4 * count + 4);
    REQUIRE(fread(c->data, 4, count, file) == count);
  }
  return image;
}

static void write_planes(const opj_image_t* image, const char* path) {
  FILE* const file = fopen(path, "wb");
  const OPJ_UINT32 head[] = {image->x0, image->y0, image->x1, image->y1, (OPJ_UINT32)image->color_space, image->numcomps};
  REQUIRE(file && fwrite(head, sizeof head, 1, file) == 1);
  for (const opj_image_comp_t* c = image->comps; c < image->comps + image->numcomps; ++c) {
    const OPJ_UINT32 fields[] = {c->dx, c->dy, c->prec, c->sgnd, c->alpha, c->w, c->h};
    const size_t count = (size_t)c->w * c->h;
    REQUIRE(fwrite(fields, sizeof fields, 1, file) == 1 && fwrite(c->data, 4, count, file) == count);
  }
  REQUIRE(fclose(file) == 0);
}

static void set_details(opj_cparameters_t* p, const char* text) {
  int width, height, precinct, layers, progression, parts, roi, plain, kept, markers;
  const char* const form = "{%d %d %d %d %d %d %d %d %d %d %d}";
  REQUIRE(sscanf(text, form, &p->mode, &width, &height, &precinct, &layers, &progression, &parts, &roi, &plain, &kept, &markers) == 11);
  p->csty |= markers;
  if (width) p->cblockw_init = width;
  if (height) p->cblockh_init = height;
  if (precinct) {
    p->csty |= 1;
    p->res_spec = p->numresolution;
    for (int i = 0; i < p->res_spec; ++i) p->prcw_init[i] = p->prch_init[i] = precinct;
  }
  for (; p->tcp_numlayers < layers; ++p->tcp_numlayers) {
    memmove(p->tcp_rates + 1, p->tcp_rates, (size_t)p->tcp_numlayers * sizeof *p->tcp_rates);
    p->tcp_rates[0] = 2 * p->tcp_rates[1] + 2;
  }
  p->prog_order = (OPJ_PROG_ORDER)progression;
  p->tp_on = parts != 0;
  p->tp_flag = (char)parts;
  if (roi) p->roi_compno = 0;
  p->roi_shift = roi;
  if (plain) p->tcp_mct = 0;
  if (kept) {
    p->numpocs = 1;
    p->POC[0] = (opj_poc_t){.tile = 1, .resno1 = (OPJ_UINT32)kept, .layno1 = (OPJ_UINT32)p->tcp_numlayers, .compno1 = 8, .prg1 = p->prog_order};
  }
}

static void encode(char** arguments) {
  opj_image_t* const image = read_planes(arguments[0]);
  opj_cparameters_t parameters;
  opj_set_default_encoder_parameters(&parameters);
  parameters.numresolution = atoi(arguments[2]);
  parameters.cp_tdx = parameters.cp_tdy = atoi(arguments[3]);
  parameters.tile_size_on = parameters.cp_tdx > 0;
  parameters.tcp_rates[0] = (float)atof(arguments[4]);
  parameters.irreversible = parameters.tcp_rates[0] > 0;
  parameters.tcp_numlayers = parameters.cp_disto_alloc = 1;
  parameters.tcp_mct = image->numcomps >= 3 && image->comps[0].dx == image->comps[1].dx && image->comps[0].dy == image->comps[1].dy;
  if (arguments[5]) set_details(&parameters, arguments[5]);

  opj_codec_t* const codec = opj_create_compress(OPJ_CODEC_J2K);
  opj_stream_t* const stream = opj_stream_create_default_file_stream(arguments[1], OPJ_FALSE);
  opj_set_error_handler(codec, print, NULL);
  REQUIRE(stream && opj_setup_encoder(codec, &parameters, image) && opj_start_compress(codec, image, stream));
  REQUIRE(opj_encode(codec, stream) && opj_end_compress(codec, stream));
  opj_stream_destroy(stream);
}

static void decode(char** arguments) {
  FILE* const file = fopen(arguments[0], "rb");
  REQUIRE(file);
  opj_codec_t* const codec = opj_create_decompress(fgetc(file) == 0xff ? OPJ_CODEC_J2K : OPJ_CODEC_JP2);
  opj_stream_t* const stream = opj_stream_create_default_file_stream(arguments[0], OPJ_TRUE);
  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  parameters.cp_reduce = (OPJ_UINT32)atoi(arguments[2]);
  opj_image_t* image;
  opj_set_error_handler(codec, print, NULL);
  REQUIRE(opj_setup_decoder(codec, &parameters) && opj_read_header(stream, codec, &image));
  REQUIRE(opj_set_decode_area(codec, image, 0, 0, 0, 0) && opj_decode(codec, stream, image));
  write_planes(image, arguments[1]);
}

int main(int argc, char** argv) {
  const int encoding = (argc == 7 || argc == 8) && strcmp(argv[1], "encode") == 0;
  REQUIRE(encoding || (argc == 5 && strcmp(argv[1], "decode") == 0));
  (encoding ? encode : decode)(argv + 2);
  return 0;
}
