static size_t layer_offset(int layer, int tokens, int width) { return static_cast<size_t>(layer * tokens * width); }  // expect: index-overflow

void clear_last_layer(char *activations) { cudaMemset(activations + layer_offset(47, 65536, 1600), 0, 1600); }  // expect: index-overflow
