#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/json.hpp"

namespace sward::app {

void probe(const ProbeOptions& options) {
    Scene scene = options.scene.load();
    scene.playTo(options.time);
    const Probe all = scene.field.probe(options.at);
    Weather weather;
    weather.advance(scene.sky, options.time);
    Point2 wind = weather.windAt({options.at.x, options.at.z});
    for (const LocalWind& local : scene.script.localWinds()) {
        const Point2 push = local.pushAt({options.at.x, all.ground.value_or(0), options.at.z}, options.time);
        wind = {wind.x + push.x, wind.z + push.z};
    }
    Json json{{"ground", all.ground ? Json(*all.ground) : Json()},
              {"density", shortest(all.density)},
              {"height", shortest(all.height)},
              {"pressed", shortest(all.pressed)},
              {"scorch", shortest(all.scorch)},
              {"wind", {wind.x, wind.z}}};
    for (std::size_t i = 0; i < scene.field.desc().species.size(); ++i) {
        const Probe own = scene.field.probe(options.at, i);
        json["species"].push_back({{"name", scene.field.desc().species[i].name},
                                   {"density", shortest(own.density)},
                                   {"height", shortest(own.height)}});
    }
    fmt::print("{}", textOf(json));
}

}  // namespace sward::app
