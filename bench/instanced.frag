// One filtered texel, and an alpha test.
#version 450

layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) centroid in vec3 lit;
layout(location = 1) centroid in vec3 haze;
layout(location = 2) in vec2 uv;

layout(location = 0) out vec4 color;

void main() {
    vec4 texel = texture(picture, uv);
    if (texel.a < 0.5) discard;
    color = vec4(lit * texel.rgb * texel.rgb + haze, 1.0);
}
