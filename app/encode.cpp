#include "encode.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <fmt/format.h>
#include <png.h>

#include "sward/error.hpp"

namespace sward::app {
namespace {

std::string pngOf(std::uint32_t columns, std::uint32_t rows, png_uint_32 format, const void* samples) {
    png_image image{
        .version = PNG_IMAGE_VERSION, .width = columns, .height = rows, .format = format, .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, samples, 0, nullptr) == 0) {
        throw Error(ErrorKind::kSystem, fmt::format("cannot encode a PNG: {}", image.message));
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace

std::string encodePng(const Picture& picture) {
    std::vector<glm::u8vec3> colors;
    colors.reserve(picture.samples.size());
    for (const Pixel& pixel : picture.samples) colors.emplace_back(srgbOf(pixel));
    return pngOf(picture.columns, picture.rows, PNG_FORMAT_RGB, colors.data());
}

std::string encodePng(const ScreenPicture& picture) {
    const std::vector<glm::u8vec3> colors(picture.samples.begin(), picture.samples.end());
    return pngOf(picture.columns, picture.rows, PNG_FORMAT_RGB, colors.data());
}

std::string encodePng(const Mask& mask) {
    return pngOf(mask.columns, mask.rows, PNG_FORMAT_LINEAR_Y, mask.samples.data());
}

std::string encodeExr(const Picture& picture, std::span<const PixelChannels> channels) {
    Imf::Header header(static_cast<int>(picture.columns), static_cast<int>(picture.rows));
    Imf::FrameBuffer slices;
    // The channels lie side by side in each record, from the byte `first`.
    const auto add = [&](std::initializer_list<const char*> names, Imf::PixelType type, const auto* records,
                         std::size_t first) {
        for (const char* name : names) {
            header.channels().insert(name, Imf::Channel(type));
            slices.insert(name, Imf::Slice::Make(type, reinterpret_cast<const char*>(records) + first,
                                                 header.dataWindow(), sizeof(*records)));
            first += type == Imf::HALF ? 2 : 4;
        }
    };
    add({"R", "G", "B"}, Imf::HALF, picture.samples.data(), offsetof(Pixel, redGreen));
    add({"cover"}, Imf::HALF, picture.samples.data(), offsetof(Pixel, blueCover) + 2);
    if (!channels.empty())
        add({"N.X", "N.Y", "N.Z", "Z", "motion.X", "motion.Y", "species", "tier"}, Imf::FLOAT, channels.data(), 0);

    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(slices);
        file.writePixels(static_cast<int>(picture.rows));
    }
    return stream.str();
}

}  // namespace sward::app
