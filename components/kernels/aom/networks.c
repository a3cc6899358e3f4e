// The small neural networks that prune the search. Each lane adds its terms in the order of the C, so the floats are the same.

#include "components/kernels/aom/library.h"

#include "av1/encoder/cnn.h"
#include "av1/encoder/ml.h"

ALWAYS_INLINE v128_t plus_product(v128_t sum, v128_t a, v128_t b) { return wasm_f32x4_add(sum, wasm_f32x4_mul(a, b)); }

// A lane is one channel of the output.
ALWAYS_INLINE void convolve_at(const float** input, int at, int stride, const CNN_LAYER_CONFIG* layer, float** output, int out_at, int first, int step, int vectors) {
  v128_t sums[5];
  UNROLLED for (int i = 0; i < vectors; ++i) sums[i] = wasm_v128_load(layer->bias + first + 4 * i);
  ROLLED for (int channel = 0; channel < layer->in_channels; ++channel) {
    const float *weights = layer->weights + channel * layer->out_channels + first, *row = input[channel] + at;
    ROLLED for (int y = 0; y < layer->filter_height; ++y, row += stride) {
      ROLLED for (int x = 0; x < layer->filter_width; ++x, weights += step) {
        const v128_t sample = wasm_v128_load32_splat(row + x);
        UNROLLED for (int i = vectors - 1; i >= 0; --i) sums[i] = plus_product(sums[i], wasm_v128_load(weights + 4 * i), sample);
      }
    }
  }
  UNROLLED for (int i = 0; i < 4 * vectors; ++i) output[first + i][out_at] = ((float*)sums)[i];
}

// The one network that calls this has 4 or 20 channels in each layer, and no threads to share them.
void av1_cnn_convolve_no_maxpool_padding_valid_simd128(const float** input, int width, int height, int stride, const CNN_LAYER_CONFIG* layer, float** output, int out_stride, int first,
                                                       int step, int threads) {
  if (first || threads != 1 || (layer->out_channels != 4 && layer->out_channels != 20)) __builtin_trap();
  for (int y = 0, out_row = 0; y + layer->filter_height <= height; y += layer->skip_height, out_row += out_stride) {
    for (int x = 0, out_at = out_row; x + layer->filter_width <= width; x += layer->skip_width, ++out_at) {
      if (layer->out_channels == 4) {
        convolve_at(input, y * stride + x, stride, layer, output, out_at, 0, step, 1);
      } else {
        convolve_at(input, y * stride + x, stride, layer, output, out_at, 0, step, 5);
      }
    }
  }
}

// A lane is one node. The last node stands in for any that a vector lacks.
NEVER_INLINE static void pass_layer(float* to, int nodes, const float* from, int inputs, const float* weights, const float* biases) {
  ROLLED for (int first = 0; first < nodes; first += 4) {
    int node[4];
    UNROLLED for (int i = 0; i < 4; ++i) node[i] = AOMMIN(first + i, nodes - 1);
    const float* const rows[4] = {weights + node[0] * inputs, weights + node[1] * inputs, weights + node[2] * inputs, weights + node[3] * inputs};
    v128_t sums = wasm_f32x4_make(biases[node[0]], biases[node[1]], biases[node[2]], biases[node[3]]);
    int at = 0;
    ROLLED for (; at + 4 <= inputs; at += 4) {
      v128_t terms[4];
      UNROLLED for (int i = 0; i < 4; ++i) terms[i] = wasm_f32x4_mul(wasm_v128_load(rows[i] + at), wasm_v128_load(from + at));
      transpose_4x4(terms);
      UNROLLED for (int i = 0; i < 4; ++i) sums = wasm_f32x4_add(sums, terms[i]);
    }
    ROLLED for (; at < inputs; ++at) sums = plus_product(sums, wasm_f32x4_make(rows[0][at], rows[1][at], rows[2][at], rows[3][at]), wasm_f32x4_splat(from[at]));
    wasm_v128_store(to + first, sums);
  }
}

void av1_nn_predict_simd128(const float* input, const NN_CONFIG* const network, int is_rounded, float* const output) {
  float layers[2][NN_MAX_NODES_PER_LAYER];
  int inputs = network->num_inputs, layer = 0;
  for (; layer < network->num_hidden_layers; ++layer) {
    float* const nodes = layers[layer % 2];
    pass_layer(nodes, network->num_hidden_nodes[layer], input, inputs, network->weights[layer], network->bias[layer]);
    input = nodes, inputs = network->num_hidden_nodes[layer];
    ROLLED for (int i = 0; i < inputs; i += 4) wasm_v128_store(nodes + i, wasm_f32x4_pmax(wasm_f32x4_splat(0), wasm_v128_load(nodes + i)));
  }
  pass_layer(layers[layer % 2], network->num_outputs, input, inputs, network->weights[layer], network->bias[layer]);
  ROLLED for (int i = 0; i < network->num_outputs; ++i) output[i] = layers[layer % 2][i];
  if (is_rounded) av1_nn_output_prec_reduce(output, network->num_outputs);
}
