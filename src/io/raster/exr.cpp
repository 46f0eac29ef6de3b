#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <Iex.h>

#include <algorithm>

#include "io/raster/formats.hpp"

namespace sward {
namespace {

/// A file can hold any number of channels under any names, so only those that could be meant are decoded.
std::vector<std::string> chooseChannels(const Imf::ChannelList& list, const RasterHints& hints) {
    std::vector<std::string> all;
    for (auto channel = list.begin(); channel != list.end(); ++channel) all.emplace_back(channel.name());
    const auto named = [&](const std::vector<std::string>& wanted) {
        std::vector<std::string> found;
        for (const std::string& name : wanted) {
            const auto match = std::ranges::find(all, name, lowerCase);
            if (match != all.end()) found.push_back(*match);
        }
        return found;
    };
    const std::string wanted = lowerCase(hints.channel);
    std::vector<std::vector<std::string>> choices{named({wanted})};
    // Grey stands for each of the three colours.
    if (wanted == "r" || wanted == "g" || wanted == "b") choices.push_back(named({"y"}));
    if (wanted.empty()) choices = {named({"r", "g", "b"}), named({"y"}), named({"z"})};
    if (wanted.empty() && all.size() == 1) return all;
    for (const std::vector<std::string>& choice : choices) {
        if (!choice.empty()) return choice;
    }
    refuse(hints.keyPrefix + "channel must name one of its channels: " + listOf(all));
}

RasterFile decode(const RasterInput& input) {
    Imf::InputFile file(input.file.string().c_str(), 0);
    const Imath::Box2i window = file.header().dataWindow();
    const std::vector<std::string> names = chooseChannels(file.header().channels(), input.hints);
    const auto side = [](std::int64_t first, std::int64_t last) {
        return static_cast<std::uint64_t>(last - first + 1);
    };
    RasterFile raster(side(window.min.x, window.max.x), side(window.min.y, window.max.y), names,
                      {NumberKind::kFloat, 32});
    if (!file.isComplete()) refuse("it ends too soon");
    const auto* values = static_cast<float*>(raster.growRows(0, raster.rows));
    const std::size_t pixelBytes = names.size() * sizeof(float);
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frame.insert(names[i],
                     Imf::Slice::Make(Imf::FLOAT, values + i, window, pixelBytes, pixelBytes * raster.columns));
        raster.channels[i] = lowerCase(names[i]);
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    return raster;
}

}  // namespace

RasterFile readExr(const RasterInput& input) {
    try {
        return decode(input);
    } catch (const Iex::BaseExc& error) {
        refuse(error.what());
    }
}

}  // namespace sward
