// Takes the place of what only video, threads or an option that we never set would reach, so that the link drops it.

#include "components/kernels/aom/library.h"
#include "aom_dsp/grain_table.h"
#include "av1/encoder/allintra_vis.h"
#include "av1/encoder/encoder_utils.h"
#include "av1/encoder/ethread.h"
#include "av1/encoder/global_motion_facade.h"
#include "av1/encoder/motion_search_facade.h"
#include "av1/encoder/mv_prec.h"
#include "av1/encoder/partition_strategy.h"
#include "av1/encoder/pass2_strategy.h"
#include "av1/encoder/rdopt.h"
#include "av1/encoder/reconinter_enc.h"
#include "av1/encoder/superres_scale.h"

#define ABSENT(result, name, ...) \
  __typeof__(name) __wrap_##name;  \
  result __wrap_##name(__VA_ARGS__) { __builtin_trap(); }

ABSENT(aom_codec_err_t, aom_film_grain_table_read, aom_film_grain_table_t*, const char*, struct aom_internal_error_info*)
ABSENT(void, av1_build_obmc_inter_predictors_sb, const AV1_COMMON*, MACROBLOCKD*)
ABSENT(void, av1_collect_mv_stats, AV1_COMP*, int)
ABSENT(void, av1_compress_parallel_frames, AV1_PRIMARY*, AV1_COMP_DATA*)
ABSENT(void, av1_compute_gm_for_valid_ref_frames, AV1_COMP*, struct aom_internal_error_info*, YV12_BUFFER_CONFIG**, int, MotionModel*, uint8_t*, int, int)
ABSENT(void, av1_encode_tiles_mt, AV1_COMP*)
ABSENT(void, av1_encode_tiles_row_mt, AV1_COMP*)
ABSENT(void, av1_first_pass, AV1_COMP*, int64_t)
ABSENT(void, av1_get_max_min_partition_features, AV1_COMP*, MACROBLOCK*, int, int, float*)
ABSENT(void, av1_get_one_pass_rt_params, AV1_COMP*, FRAME_TYPE*, const EncodeFrameInput*, unsigned)
ABSENT(int, av1_get_sbq_perceptual_ai, const AV1_COMP*, BLOCK_SIZE, int, int)
ABSENT(void, av1_global_motion_estimation_mt, AV1_COMP*)
ABSENT(void, av1_init_second_pass, AV1_COMP*)
ABSENT(void, av1_ml_early_term_after_split, AV1_COMP*, MACROBLOCK*, SIMPLE_MOTION_DATA_TREE*, int64_t, int64_t, int64_t, int64_t*, PartitionSearchState*)
ABSENT(void, av1_ml_predict_breakout, AV1_COMP*, const MACROBLOCK*, const RD_STATS*, unsigned, int, PartitionSearchState*)
ABSENT(void, av1_ml_prune_rect_partition, AV1_COMP*, const MACROBLOCK*, int64_t, int64_t, const int64_t*, PartitionSearchState*)
ABSENT(void, av1_nonrd_pick_inter_mode_sb, AV1_COMP*, TileDataEnc*, MACROBLOCK*, RD_STATS*, BLOCK_SIZE, PICK_MODE_CONTEXT*)
ABSENT(void, av1_noop_first_pass_frame, AV1_COMP*, int64_t)
ABSENT(BLOCK_SIZE, av1_predict_max_partition, const AV1_COMP*, const MACROBLOCK*, const float*)
ABSENT(void, av1_rd_pick_inter_mode, AV1_COMP*, TileDataEnc*, MACROBLOCK*, RD_STATS*, BLOCK_SIZE, PICK_MODE_CONTEXT*, int64_t)
ABSENT(void, av1_rd_pick_inter_mode_sb_seg_skip, const AV1_COMP*, TileDataEnc*, MACROBLOCK*, int, int, RD_STATS*, BLOCK_SIZE, PICK_MODE_CONTEXT*, int64_t)
ABSENT(void, av1_scale_references, AV1_COMP*, InterpFilter, int, int)
ABSENT(void, av1_set_mb_ur_variance, AV1_COMP*)
ABSENT(void, av1_set_mb_wiener_variance, AV1_COMP*)
ABSENT(void, av1_simple_motion_search_early_term_none, AV1_COMP*, MACROBLOCK*, SIMPLE_MOTION_DATA_TREE*, const RD_STATS*, PartitionSearchState*)
ABSENT(int_mv, av1_simple_motion_search_sse_var, AV1_COMP*, MACROBLOCK*, int, int, BLOCK_SIZE, int, FULLPEL_MV, int, int, unsigned*, unsigned*)
ABSENT(void, av1_superres_post_encode, AV1_COMP*)
ABSENT(void, av1_temporal_filter, AV1_COMP*, int, int, FRAME_DIFF*, YV12_BUFFER_CONFIG*)
ABSENT(int, av1_tpl_setup_stats, AV1_COMP*, int, const EncodeFrameParams*)
ABSENT(void, av1_twopass_postencode_update, AV1_COMP*)
ABSENT(void, av1_update_level_info, AV1_COMP*, size_t, int64_t, int64_t)
