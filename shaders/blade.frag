// Records which segment the hardware rasteriser found, for the shade pass. Every device can multisample four
// normalized bytes, and not every device an integer.
#version 450

layout(location = 0) flat in uint fragment;

layout(location = 0) out vec4 bytes;

void main() {
    bytes = unpackUnorm4x8(fragment);
}
