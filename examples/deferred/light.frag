// Lights the G-buffer by a low sun and two lamps, with the block's shadows, and blends it with the frames before.
#version 450

#include "world.glsl"

// The G-buffer, and then the last frame.
layout(set = 0, binding = 0) uniform sampler2D images[5];

layout(location = 0) out vec4 picture;
layout(location = 1) out vec4 history;

const vec3 kToSun = vec3(-3000.0, 1100.0, 800.0);
const vec3 kLampPlaces[2] = vec3[](vec3(1.5, 0.9, 1.0), vec3(-1.3, 1.0, -1.6));
const vec3 kLampColors[2] = vec3[](vec3(3.0, 1.5, 0.4), vec3(0.6, 1.4, 3.0));

vec3 litAt(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), textureSize(images[0], 0) - 1);
    vec4 albedo = texelFetch(images[0], pixel, 0);
    vec4 normal = texelFetch(images[1], pixel, 0);
    vec4 position = texelFetch(images[2], pixel, 0);
    vec3 light = vec3(0.16, 0.2, 0.3) * normal.w;
    for (int i = 0; i < 3; ++i) {
        vec3 way = i < 2 ? kLampPlaces[i] - position.xyz : kToSun;
        vec3 color = i < 2 ? kLampColors[i] * normal.w / (0.2 + dot(way, way)) : vec3(1.3, 1.0, 0.6) * position.w;
        float facing = dot(normal.xyz, normalize(way));
        if (distanceToBlock(position.xyz + 0.01 * normal.xyz, way) > 1.0)
            light += color * max(facing, -facing * albedo.w);
    }
    return albedo.rgb * light;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 now = litAt(pixel);
    vec3 least = now;
    vec3 most = now;
    for (int i = 0; i < 4; ++i) {
        vec3 neighbour = litAt(pixel + ivec2(i & 1, i >> 1) * 2 - 1);
        least = min(least, neighbour);
        most = max(most, neighbour);
    }
    vec2 earlier = (gl_FragCoord.xy + texelFetch(images[3], pixel, 0).xy) / vec2(textureSize(images[4], 0));
    if (historyShare > 0.0) now = mix(now, clamp(texture(images[4], earlier).rgb, least, most), historyShare);
    history = vec4(now, 1.0);
    picture = vec4(1.0 - exp(-2.5 * now), 1.0);
}
