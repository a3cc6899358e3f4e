// Codes levels in three short loops with few branches: levels to tokens, tokens to counts, and tokens to bytes.
// Between passes only the levels are kept, which at worst take a ninth of the room of their tokens.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSY_RESIDUALS_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSY_RESIDUALS_H_

#include <stdbool.h>

#include "src/enc/vp8i_enc.h"

// A packed block is a header and its levels, up to the last that is not 0.
enum { kMostPackedWords = 25 * (1 + 16) };

// Packs a macroblock, updates the iterator's contexts, and returns the end of what it packed.
int16_t* residuals_pack(VP8EncIterator* it, const VP8ModeScore* macroblock, int16_t* to);

typedef struct residual_coder residual_coder;

// Free it with WebPSafeFree.
residual_coder* residuals_new_coder(void);

// libwebp's two loops count differently: the one with a token buffer adds the tree's last branch to the one before.
void residuals_reset_counts(residual_coder* self, bool merges_last_branches);
void residuals_count(residual_coder* self, const int16_t* packed, const int16_t* end);
void residuals_export_counts(const residual_coder* self, VP8EncProba* probabilities);

// The writer is for no one else until residuals_finish_writing.
void residuals_start_writing(residual_coder* self, const VP8EncProba* probabilities, VP8BitWriter* bytes);
void residuals_write(residual_coder* self, const int16_t* packed, const int16_t* end);
void residuals_finish_writing(residual_coder* self);

#endif
