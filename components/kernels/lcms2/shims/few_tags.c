// Leaves out every writer, and the reader of every tag that does not say how samples become colours.

#define _cmsGetTagTypeHandler unused_cmsGetTagTypeHandler
#define _cmsGetTagDescriptor unused_cmsGetTagDescriptor
#include "cmstypes.c"
#undef _cmsGetTagTypeHandler
#undef _cmsGetTagDescriptor

// The guard frees what was read.
static void free_nothing(cmsTagTypeHandler* self, void* tag) {}

#define READER(type, name) {.Signature = type, .ReadPtr = Type_##name##_Read, .FreePtr = free_nothing}

cmsTagTypeHandler* _cmsGetTagTypeHandler(cmsContext context, cmsTagTypeSignature type) {
  static cmsTagTypeHandler readers[] = {
      READER(cmsSigXYZType, XYZ),   READER(cmsSigCurveType, Curve), READER(cmsSigParametricCurveType, ParametricCurve),
      READER(cmsSigLut8Type, LUT8), READER(cmsSigLut16Type, LUT16), READER(cmsSigLutAtoBType, LUTA2B),
  };
  for (size_t i = 0; i < sizeof readers / sizeof *readers; ++i) {
    if (readers[i].Signature == type) return &readers[i];
  }
  return NULL;
}

cmsTagDescriptor* _cmsGetTagDescriptor(cmsContext context, cmsTagSignature tag) {
  static cmsTagDescriptor colorant = {1, 1, {cmsSigXYZType}}, curve = {1, 2, {cmsSigCurveType, cmsSigParametricCurveType}},
                          lookup = {1, 3, {cmsSigLut8Type, cmsSigLut16Type, cmsSigLutAtoBType}};
  switch (tag) {
    case cmsSigRedColorantTag:
    case cmsSigGreenColorantTag:
    case cmsSigBlueColorantTag: return &colorant;
    case cmsSigRedTRCTag:
    case cmsSigGreenTRCTag:
    case cmsSigBlueTRCTag:
    case cmsSigGrayTRCTag: return &curve;
    case cmsSigAToB0Tag:
    case cmsSigAToB1Tag: return &lookup;
    default: return NULL;
  }
}
