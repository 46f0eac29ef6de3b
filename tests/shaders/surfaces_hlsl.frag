// clang-format off
// The same host's shader for its G-buffer, as HLSL.
#define SWARD_SET 1
#include "sward/surface.hlsl"

float4 main(SwardFragment fragment, out float depth : SV_Depth, out uint mask : SV_Coverage) : SV_Target {
    return float4(swardSurface(fragment, depth, mask).position, 1);
}
