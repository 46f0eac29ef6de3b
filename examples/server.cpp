// A game server, with no GPU, asks whether players are hidden in the grass that their clients draw.
#include <cstdio>
#include <print>
#include <sward/field.hpp>
#include <sward/sky.hpp>

int main() try {
    sward::Field field({.seed = 7, .species = sward::presets()[2].species});
    field.setClearing(sward::ClearingId{1}, {.shape = sward::Circle{.centre = {50, 50}, .radius = 5}});
    sward::Weather weather;
    weather.advance({}, 12.5);

    int hidden = 0;
    for (const sward::Point2 player : {sward::Point2{50, 50}, {80, 60}}) {
        const sward::Probe grass = field.probe({player.x, player.z});
        const sward::Point2 wind = weather.windAt(player);
        const bool hides = grass.density > 100 && grass.height > 0.3f;
        std::println(
            "At {}, {}: {:.0f} plants a square metre, {:.2f} m tall, wind {:.2f}, {:.2f}. A prone player is {}.",
            player.x, player.z, grass.density, grass.height, wind.x, wind.z, hides ? "hidden" : "seen");
        hidden += hides ? 1 : 0;
    }
    return hidden == 1 ? 0 : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
