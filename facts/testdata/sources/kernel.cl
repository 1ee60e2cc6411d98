kernel void smooth(read_only image2d_t image, global float4 *out, local half *scratch, constant int *weights) {
  private int slots[4] = {weights[0], weights[1]};
  out[slots[weights[2]]] = read_imagef(image, (int2)(slots[0], slots[1]));
}
