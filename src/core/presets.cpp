#include "sward/species.hpp"

namespace sward {
namespace {

std::vector<Species> lawn() {
    return {{.name = "ryegrass",
             .density = 9000,
             .range = 28,
             .height = {0.045f, 0.085f},
             .width = {0.0025f, 0.0045f},
             .tipWidth = 0.45f,
             .fullness = 0.9f,
             .lean = 20,
             .droop = 32,
             .stiffness = 5,
             .recovery = 4,
             .clumpSize = 0.14f,
             .clumping = 0.45f,
             .rootColor = {0.05f, 0.11f, 0.015f},
             .tipColor = {0.11f, 0.24f, 0.025f},
             .dryColor = {0.24f, 0.28f, 0.05f},
             .dryness = 0.55f}};
}

Species flower(const char* name, float density, Interval height, const Head& head) {
    return {.name = name,
            .density = density,
            .height = height,
            .width = {0.002f, 0.003f},
            .tipWidth = 0.7f,
            .lean = 6,
            .droop = 14,
            .stiffness = 1.6f,
            .clumpSize = 2.2f,
            .clumping = 0.25f,
            .tufts = 0.3f,
            .dryness = 0,
            .tint = 0.1f,
            .head = head};
}

std::vector<Species> meadow() {
    return {{.name = "fescue", .density = 1000, .height = {0.16f, 0.5f}, .width = {0.004f, 0.009f}, .clumpSize = 0.45f},
            flower("daisy", 3, {0.32f, 0.52f}, {.ribbons = 8, .length = 0.022f, .width = 0.008f, .spread = 80}),
            flower("buttercup", 3, {0.3f, 0.55f},
                   {.ribbons = 5,
                    .length = 0.014f,
                    .width = 0.012f,
                    .spread = 58,
                    .colors = {{0.9f, 0.62f, 0.02f}, {0.9f, 0.62f, 0.02f}, {0.3f, 0.16f, 0.7f}},
                    .baseColor = {0.5f, 0.4f, 0.03f}})};
}

std::vector<Species> prairie() {
    return {{.name = "bluestem",
             .density = 1500,
             .height = {0.28f, 0.9f},
             .width = {0.003f, 0.008f},
             .lean = 9,
             .droop = 62,
             .clumpSize = 0.7f,
             .clumping = 0.75f,
             .rootColor = {0.055f, 0.1f, 0.018f},
             .tipColor = {0.2f, 0.3f, 0.05f},
             .dryColor = {0.5f, 0.38f, 0.11f},
             .dryness = 0.8f,
             .sheen = 0.6f},
            {.name = "plume",
             .density = 5,
             .height = {0.75f, 1.1f},
             .width = {0.0018f, 0.0026f},
             .tipWidth = 0.5f,
             .lean = 5,
             .droop = 24,
             .stiffness = 1.3f,
             .clumpSize = 3,
             .clumping = 0.3f,
             .tufts = 0.55f,
             .tipColor = {0.36f, 0.33f, 0.09f},
             .dryness = 0,
             .tint = 0.15f,
             .translucency = 0.9f,
             .head = {.ribbons = 3,
                      .length = 0.13f,
                      .width = 0.005f,
                      .spread = 11,
                      .colors = {{0.62f, 0.47f, 0.26f}, {0.5f, 0.32f, 0.2f}},
                      .baseColor = {0.36f, 0.33f, 0.09f}}},
            flower("coneflower", 2, {0.6f, 0.88f},
                   {.ribbons = 7,
                    .length = 0.032f,
                    .width = 0.016f,
                    .spread = 72,
                    .colors = {{0.85f, 0.85f, 0.78f}, {0.9f, 0.55f, 0.02f}, {0.55f, 0.16f, 0.6f}, {0.8f, 0.05f, 0.02f}},
                    .baseColor = {0.2f, 0.09f, 0.01f}})};
}

std::vector<Species> wheat() {
    const Species leaves{
        .name = "wheat leaf",
        .density = 420,
        .range = 65,
        .height = {0.35f, 0.72f},
        .width = {0.006f, 0.011f},
        .lean = 6,
        .droop = 60,
        .stiffness = 1.6f,
        .recovery = 120,
        .clumping = 0.25f,
        .rootColor = {0.26f, 0.19f, 0.05f},
        .tipColor = {0.42f, 0.32f, 0.11f},
        .dryColor = {0.36f, 0.33f, 0.08f},
        .translucency = 0.55f,
    };
    Species ears = leaves;
    ears.name = "wheat";
    ears.density = 300;
    ears.height = {0.62f, 0.9f};
    ears.width = {0.003f, 0.004f};
    ears.tipWidth = 0.6f;
    ears.lean = 2.5f;
    ears.droop = 17;
    ears.clumpSize = 1.4f;
    ears.clumping = 0.4f;
    ears.head = {.ribbons = 1,
                 .length = 0.1f,
                 .width = 0.013f,
                 .colors = {{0.58f, 0.43f, 0.18f}, {0.55f, 0.39f, 0.15f}},
                 .baseColor = {0.38f, 0.26f, 0.08f}};
    return {ears, leaves};
}

std::vector<Species> reeds() {
    return {{.name = "reed",
             .density = 150,
             .range = 160,
             .height = {1.1f, 2.3f},
             .width = {0.012f, 0.024f},
             .lean = 4,
             .droop = 32,
             .stiffness = 1.8f,
             .clumpSize = 1.1f,
             .clumping = 0.7f,
             .rootColor = {0.09f, 0.11f, 0.025f},
             .tipColor = {0.12f, 0.24f, 0.06f},
             .sheen = 0.7f},
            {.name = "bulrush",
             .density = 3,
             .range = 160,
             .height = {1.6f, 2.2f},
             .width = {0.007f, 0.01f},
             .tipWidth = 0.6f,
             .lean = 2.5f,
             .droop = 6,
             .stiffness = 3,
             .clumpSize = 2,
             .clumping = 0.4f,
             .tufts = 0.6f,
             .tipColor = {0.2f, 0.24f, 0.06f},
             .translucency = 0.2f,
             .head = {.ribbons = 1,
                      .length = 0.24f,
                      .width = 0.032f,
                      .colors = {{0.11f, 0.05f, 0.02f}},
                      .baseColor = {0.08f, 0.04f, 0.015f}}}};
}

std::vector<Species> savanna() {
    const Species tussock{.name = "red oat grass",
                          .density = 520,
                          .height = {0.3f, 0.85f},
                          .width = {0.003f, 0.006f},
                          .lean = 15,
                          .droop = 42,
                          .stiffness = 1.4f,
                          .clumpSize = 0.4f,
                          .clumping = 0.9f,
                          .tufts = 0.45f,
                          .rootColor = {0.2f, 0.16f, 0.05f},
                          .tipColor = {0.5f, 0.38f, 0.14f},
                          .dryColor = {0.5f, 0.27f, 0.11f},
                          .dryness = 0.8f,
                          .sheen = 0.4f,
                          .selfShadow = 0.8f};
    Species thatch = tussock;
    thatch.name = "thatch";
    thatch.density = 450;
    thatch.height = {0.08f, 0.25f};
    thatch.lean = 28;
    thatch.clumping = 0.4f;
    thatch.tufts = 1;
    thatch.tipColor = {0.36f, 0.32f, 0.11f};
    return {tussock, thatch};
}

}  // namespace

std::vector<Preset> presets() {
    return {{"lawn", lawn()},   {"meadow", meadow()}, {"prairie", prairie()},
            {"wheat", wheat()}, {"reeds", reeds()},   {"savanna", savanna()}};
}

}  // namespace sward
