// Leaves out interpolation in every table but a curve's. The others can be read, but lcms2 cannot evaluate them.

#define _cmsComputeInterpParamsEx unused_cmsComputeInterpParamsEx
#define _cmsComputeInterpParams unused_cmsComputeInterpParams
#include "cmsintrp.c"
#undef _cmsComputeInterpParamsEx
#undef _cmsComputeInterpParams

// No picture has more than four channels.
cmsInterpParams* _cmsComputeInterpParamsEx(cmsContext context, const cmsUInt32Number sides[], cmsUInt32Number inputs, cmsUInt32Number outputs, const void* table,
                                           cmsUInt32Number flags) {
  if (inputs > 4) return NULL;
  cmsInterpParams* const p = wasm_guard_malloc(sizeof *p);
  *p = (cmsInterpParams){.dwFlags = flags, .nInputs = inputs, .nOutputs = outputs, .Table = table};
  for (cmsUInt32Number i = 0; i < inputs; ++i) p->Domain[i] = (p->nSamples[i] = sides[i]) - 1;
  if (inputs == 1 && outputs == 1) p->Interpolation.Lerp16 = LinLerp1D;
  return p;
}

cmsInterpParams* _cmsComputeInterpParams(cmsContext context, cmsUInt32Number side, cmsUInt32Number inputs, cmsUInt32Number outputs, const void* table,
                                         cmsUInt32Number flags) {
  return _cmsComputeInterpParamsEx(context, (cmsUInt32Number[]){side, side, side, side}, inputs, outputs, table, flags);
}
