// libavif makes a deeper picture from several, or several from one, only if it is asked to. No adapter asks.

#include "avif/internal.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

avifBool avifSampleTransformExpressionIsValid(const avifSampleTransformExpression* tokens, uint32_t count) { return AVIF_FALSE; }

avifResult avifSampleTransformRecipeToExpression(avifSampleTransformRecipe recipe, avifSampleTransformExpression* expression) { return AVIF_RESULT_NOT_IMPLEMENTED; }

avifResult avifImageApplyExpression(avifImage* to, avifSampleTransformBitDepth depth, const avifSampleTransformExpression* expression, uint8_t count, const avifImage* from[],
                                    avifPlanesFlags planes) {
  return AVIF_RESULT_NOT_IMPLEMENTED;
}

avifResult avifImageApplyOperations(avifImage* to, avifSampleTransformBitDepth depth, uint32_t token_count, const avifSampleTransformToken tokens[], uint8_t count,
                                    const avifImage* from[], avifPlanesFlags planes) {
  return AVIF_RESULT_NOT_IMPLEMENTED;
}
