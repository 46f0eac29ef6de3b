#include "io/scene_raster.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include "io/files.hpp"

namespace sward {
namespace {

constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();

/// Tells no data from data. SRTM's -32768 and the largest floats are voids whether or not the file says so.
struct VoidTest {
    float noData;

    explicit VoidTest(const RasterFile& file) : noData(file.noData.value_or(kVoid)) {}
    bool operator()(float stored) const {
        return std::isnan(stored) || std::abs(stored) > 1e30f || stored == -32768 || stored == noData;
    }
};

/// Gives `convert(stored)` for one stored channel. Integers go through a table, and a lone float channel stays where it
/// is, since a large heightmap's time goes into touching memory.
template <class Out, class Convert>
Raster<Out> convertChannel(RasterFile& file, std::size_t channel, Convert convert) {
    Raster<Out> out{file.columns, file.rows, {}};
    const std::size_t stride = file.channels.size();
    const auto fill = [&](const auto& values, auto of) {
        out.samples.reserve(file.pixels());
        for (std::size_t first = 0; first < file.pixels(); first += file.columns) {
            out.samples.resize(first + file.columns);
            for (std::size_t i = first; i < first + file.columns; ++i)
                out.samples[i] = of(values[i * stride + channel]);
        }
    };
    const auto run = [&]<class Value>(std::vector<Value>& values) {
        if constexpr (std::is_integral_v<Value>) {
            std::vector<Out> table(std::size_t{1} << file.type.bits);
            for (std::size_t i = 0; i < table.size(); ++i) table[i] = convert(static_cast<float>(i));
            fill(values, [&](Value value) { return table[value]; });
        } else if constexpr (std::is_same_v<Value, Out>) {
            if (stride > 1) return fill(values, convert);
            std::ranges::transform(values, values.begin(), convert);
            out.samples = std::move(values);
        } else {
            fill(values, convert);
        }
    };
    std::visit(run, file.values);
    return out;
}

/// Gives `convert(shade)` for one channel as it looks: 0 for black, 1 for white and NaN for no data.
template <class Out, class Convert>
Raster<Out> convertShades(RasterFile& file, std::size_t channel, Convert convert) {
    const VoidTest isVoid(file);
    if (!file.palette.empty()) {
        return convertChannel<Out>(file, 0, [&](float index) {
            const float shade = file.palette[static_cast<std::size_t>(index)][channel];
            return convert(isVoid(index) ? kVoid : shade / 65535);
        });
    }
    const float full = file.type.full();
    const bool inverted = file.zeroIsWhite && file.channels[channel] != "a";
    return convertChannel<Out>(file, channel, [=](float stored) {
        return convert(isVoid(stored) ? kVoid : (inverted ? full - stored : stored) / full);
    });
}

/// NaN becomes 0.
float saturate(float shade) {
    return shade > 0 ? std::min(shade, 1.0f) : 0;
}

std::vector<std::string> channelNames(const RasterFile& file, bool throughPalette) {
    if (!throughPalette) return file.channels;
    std::vector<std::string> names{"r", "g", "b", "a"};
    names.resize(file.paletteHasAlpha ? 4 : 3);
    return names;
}

bool channelsAgree(const RasterFile& file, std::size_t channel, bool throughPalette) {
    const auto agree = [&](const auto& values) {
        for (std::size_t i = 0; i < values.size(); i += file.channels.size()) {
            if (throughPalette) {
                const auto& color = file.palette[static_cast<std::size_t>(values[i])];
                if (color[0] != color[channel]) return false;
            } else if (values[i] != values[i + channel] &&
                       !(std::isnan(values[i]) && std::isnan(values[i + channel]))) {
                return false;
            }
        }
        return true;
    };
    return std::visit(agree, file.values);
}

}  // namespace

RasterSource::RasterSource(SceneTable& table, std::string_view key, std::filesystem::path folder)
    : table_(table),
      key_(key),
      prefix_(key == "file" || key == "heightmap" ? "" : key_ + "_"),
      folder_(std::move(folder)) {
    hints_.keyPrefix = table.path() + prefix_;
    table.read(key, name_);
    table.read(prefix_ + "channel", hints_.channel);
    if (float value = 0; table.read(prefix_ + "no_data", value)) noData_ = value;
    readRawKeys(table);
    if (!rawKey_.empty() && !isRawFile(name_))
        refuseKey(rawKey_, "is only for raw files, and " + table.path() + key_ + " does not name one");
}

void RasterSource::readRawKeys(SceneTable& table) {
    struct Named {
        std::string_view name;
        NumberType type;
    };
    constexpr std::array<Named, 4> kTypes{{{"uint8", {NumberKind::kUnsigned, 8}},
                                           {"uint16", {NumberKind::kUnsigned, 16}},
                                           {"int16", {NumberKind::kSigned, 16}},
                                           {"float32", {NumberKind::kFloat, 32}}}};
    if (std::string name; table.read(prefix_ + "sample_type", name)) {
        rawKey_ = "sample_type";
        hints_.type = table.pick(prefix_ + rawKey_, name, kTypes, "types").type;
    }
    if (std::string order; table.read(prefix_ + "byte_order", order)) {
        rawKey_ = "byte_order";
        if (order != "little" && order != "big") refuseKey(rawKey_, R"(must be "little" or "big")");
        hints_.bigEndian = order == "big";
    }
    if (Point2 samples; table.read(prefix_ + "samples", samples)) {
        rawKey_ = "samples";
        for (const double side : {samples.x, samples.z}) {
            if (side < 1 || side > kMaxFileSide || side != std::floor(side))
                refuseKey(rawKey_, "must be two whole numbers from 1 to the limit of " + std::to_string(kMaxFileSide));
        }
        hints_.samples = {static_cast<std::uint32_t>(samples.x), static_cast<std::uint32_t>(samples.z)};
    }
}

void RasterSource::refuseKey(std::string_view key, const std::string& cause) const {
    table_.refuse(prefix_ + std::string(key), cause);
}

RasterFile RasterSource::read() const {
    try {
        RasterFile file = readRaster(findFile(folder_, name_), hints_);
        if (noData_) file.noData = noData_;
        return file;
    } catch (const Error& error) {
        table_.refuse(key_, std::string("is unusable: ") + error.what());
    }
}

std::size_t RasterSource::chooseChannel(const RasterFile& file, bool throughPalette) const {
    const std::vector<std::string> names = channelNames(file, throughPalette);
    const std::string wanted = lowerCase(hints_.channel);
    if (wanted.empty()) {
        for (std::size_t i = 1; i < names.size(); ++i) {
            if (names[i] != "a" && !channelsAgree(file, i, throughPalette))
                refuseKey("channel", "is needed: the channels of " + name_ + " differ; choose one of " + listOf(names));
        }
        return 0;
    }
    const auto found = std::ranges::find(names, wanted);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    // Grey stands for each of the three colours.
    if (names[0] == "y" && file.palette.empty() && (wanted == "r" || wanted == "g" || wanted == "b")) return 0;
    if (!throughPalette && !file.palette.empty())
        refuseKey("channel", "does not apply: the palette indices of " + name_ + " are read, and not their colours");
    refuseKey("channel", "is \"" + hints_.channel + "\", but the channels of " + name_ + " are: " + listOf(names));
}

Raster<float> RasterSource::shades(RasterFile file, Interval span) const {
    return convertShades<float>(file, chooseChannel(file, !file.palette.empty()),
                                [span](float shade) { return span.min + shade * (span.max - span.min); });
}

Raster<float> RasterSource::numbers(RasterFile file, double scale, double offset) const {
    const VoidTest isVoid(file);
    return convertChannel<float>(file, chooseChannel(file, false), [=](float stored) {
        return isVoid(stored) ? kVoid : static_cast<float>(stored * scale + offset);
    });
}

Mask RasterSource::amounts() const {
    RasterFile file = read();
    return convertShades<std::uint16_t>(file, chooseChannel(file, !file.palette.empty()), [](float shade) {
        return static_cast<std::uint16_t>(std::lrint(saturate(shade) * 65535));
    });
}

Mask RasterSource::classes() const {
    RasterFile file = read();
    const VoidTest isVoid(file);
    return convertChannel<std::uint16_t>(file, chooseChannel(file, false), [&](float stored) {
        if (isVoid(stored)) return kNoClass;
        if (stored < 0 || stored > kNoClass || stored != std::floor(stored)) {
            table_.refuse(key_, "is unusable: classes are whole numbers from 0 to 65534, but " + name_ + " holds " +
                                    textOf(stored));
        }
        return static_cast<std::uint16_t>(stored);
    });
}

Raster<Color> RasterSource::colors() const {
    RasterFile file = read();
    // Floats are linear by convention.
    const bool linear = file.type.kind == NumberKind::kFloat;
    const auto decode = [linear](float shade) {
        return linear ? saturate(shade) : saturate(convertSRGBToLinear(glm::vec3(saturate(shade))).r);
    };
    const bool throughPalette = !file.palette.empty();
    const bool grey = !hints_.channel.empty() || channelNames(file, throughPalette).size() < 3;
    std::vector<Raster<float>> planes(grey ? 1 : 3);
    for (std::size_t i = 0; i < planes.size(); ++i)
        planes[i] = convertShades<float>(file, grey ? chooseChannel(file, throughPalette) : i, decode);
    Raster<Color> colors{file.columns, file.rows, std::vector<Color>(file.pixels())};
    for (std::size_t i = 0; i < colors.samples.size(); ++i)
        colors.samples[i] = {planes.front().samples[i], planes[grey ? 0 : 1].samples[i], planes.back().samples[i]};
    return colors;
}

}  // namespace sward
