// Upstream fills each table with scalar functions, and then calls one of these to overwrite it. They run once, so under a
// profile they would stay calls, and LTO could not drop what they replace.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
void VP8DspInitSSE2(void), VP8DspInitSSE41(void), VP8EncDspCostInitSSE2(void), VP8EncDspInitSSE2(void), VP8EncDspInitSSE41(void);
void VP8FiltersInitSSE2(void), VP8LDspInitSSE2(void), VP8LDspInitSSE41(void), VP8LEncDspInitSSE2(void), VP8LEncDspInitSSE41(void);
void WebPInitAlphaProcessingSSE2(void), WebPInitAlphaProcessingSSE41(void);
#pragma clang attribute pop
