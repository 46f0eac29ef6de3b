#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/json.hpp"

namespace sward::app {

void probe(const ProbeOptions& options) {
    const Scene scene = options.scene.load();
    const Probe all = scene.field.probe(options.at);
    Weather weather;
    weather.advance(scene.sky, options.time);
    const Point2 wind = weather.windAt({options.at.x, options.at.z});
    Json json{{"ground", all.ground ? Json(*all.ground) : Json()},
              {"density", shortest(all.density)},
              {"height", shortest(all.height)},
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
