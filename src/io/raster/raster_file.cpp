#include "io/raster/raster_file.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include <glm/gtc/packing.hpp>

#include "io/raster/formats.hpp"

namespace sward {
namespace {

struct Format {
    std::string_view extension;
    RasterFile (*read)(const RasterInput&);
};

constexpr std::array<Format, 10> kFormats{{{".png", readPng},
                                           {".tif", readTiff},
                                           {".tiff", readTiff},
                                           {".exr", readExr},
                                           {".hgt", readHgt},
                                           {".asc", readAsc},
                                           {".raw", readRaw},
                                           {".r8", readRaw},
                                           {".r16", readRaw},
                                           {".r32", readRaw}}};

const Format* formatOf(const std::filesystem::path& file) {
    const auto* format = std::ranges::find(kFormats, extensionOf(file), &Format::extension);
    return format == kFormats.end() ? nullptr : format;
}

template <class Number>
Number numberAt(const std::byte* numbers, std::size_t index) {
    Number number;
    std::memcpy(&number, numbers + index * sizeof(Number), sizeof(Number));
    return number;
}

/// Numbers that are no whole number of bytes are packed from the highest bit down.
std::uint32_t bitsAt(const std::byte* numbers, std::size_t index, std::uint32_t bits) {
    std::uint32_t number = 0;
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit)
        number = (number << 1U) | (std::to_integer<std::uint32_t>(numbers[bit / 8] >> (7 - bit % 8)) & 1U);
    return number;
}

template <class Value>
void widen(const std::byte* in, std::size_t count, NumberType type, Value* out, std::size_t stride) {
    const auto each = [&](auto number) {
        for (std::size_t i = 0; i < count; ++i) out[i * stride] = static_cast<Value>(number(i));
    };
    const auto integers = [&]<class Unsigned>(Unsigned) {
        if (type.kind == NumberKind::kUnsigned) return each([&](std::size_t i) { return numberAt<Unsigned>(in, i); });
        each([&](std::size_t i) { return static_cast<float>(numberAt<std::make_signed_t<Unsigned>>(in, i)); });
    };
    if (type.kind == NumberKind::kFloat) {
        if (type.bits == 16) each([&](std::size_t i) { return glm::unpackHalf1x16(numberAt<std::uint16_t>(in, i)); });
        if (type.bits == 32) each([&](std::size_t i) { return numberAt<float>(in, i); });
        if (type.bits == 64) each([&](std::size_t i) { return nearestFloat(numberAt<double>(in, i)); });
        return;
    }
    if (type.bits == 8) return integers(std::uint8_t{});
    if (type.bits == 16) return integers(std::uint16_t{});
    if (type.bits == 32) return integers(std::uint32_t{});
    each([&](std::size_t i) { return bitsAt(in, i, type.bits); });
}

}  // namespace

float NumberType::full() const {
    if (kind == NumberKind::kFloat) return 1;
    return static_cast<float>((std::uint64_t{1} << (kind == NumberKind::kSigned ? bits - 1 : bits)) - 1);
}

RasterFile::RasterFile(std::uint64_t width, std::uint64_t height, std::vector<std::string> names, NumberType numbers)
    : columns(static_cast<std::uint32_t>(width)),
      rows(static_cast<std::uint32_t>(height)),
      channels(std::move(names)),
      type(numbers) {
    const std::string size = "it is " + std::to_string(width) + " by " + std::to_string(height) + " samples";
    if (std::min(width, height) == 0) refuse(size);
    if (std::max(width, height) > kMaxFileSide)
        refuse(size + ", and the limit is " + std::to_string(kMaxFileSide) + " a side");
    if (type.kind != NumberKind::kUnsigned || type.bits > 16) {
        values.emplace<std::vector<float>>();
    } else if (type.bits > 8) {
        values.emplace<std::vector<std::uint16_t>>();
    }
    const auto reserve = [&]<class Value>(std::vector<Value>& all) {
        if (pixels() * channels.size() * sizeof(Value) > kMaxDecodedBytes) {
            refuse(size + " of " + std::to_string(channels.size()) + " channels, and the limit is " +
                   std::to_string(kMaxDecodedBytes >> 30U) + " GiB once decoded");
        }
        all.reserve(pixels() * channels.size());
    };
    std::visit(reserve, values);
}

void* RasterFile::growRows(std::uint32_t first, std::uint32_t count) {
    const std::size_t row = columns * channels.size();
    const auto grow = [&](auto& all) -> void* {
        all.resize(std::max(all.size(), (first + count) * row));
        return all.data() + first * row;
    };
    return std::visit(grow, values);
}

void RasterFile::flipRows() {
    const std::size_t row = columns * channels.size();
    const auto flip = [&](auto& all) {
        for (std::size_t i = 0; i < rows / 2; ++i)
            std::swap_ranges(all.data() + i * row, all.data() + (i + 1) * row, all.data() + (rows - 1 - i) * row);
    };
    std::visit(flip, values);
}

void RasterFile::flipColumns() {
    // Reversing a row reverses each pixel's channels too, so those are reversed again.
    const auto reverseRuns = [&](auto& all) {
        for (const std::size_t run : {columns * channels.size(), channels.size()}) {
            for (std::size_t i = 0; i < all.size(); i += run) std::reverse(all.data() + i, all.data() + i + run);
        }
    };
    std::visit(reverseRuns, values);
}

float RasterFile::at(std::size_t pixel, std::size_t channel) const {
    return std::visit([&](const auto& all) -> float { return all[pixel * channels.size() + channel]; }, values);
}

float nearestFloat(double value) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -kLargest, kLargest));
}

void storeNumbers(const std::byte* numbers, std::size_t count, RasterFile& raster, std::size_t first,
                  std::size_t stride) {
    std::visit([&](auto& all) { widen(numbers, count, raster.type, all.data() + first, stride); }, raster.values);
}

bool isRasterFile(const std::filesystem::path& file) {
    return formatOf(file) != nullptr;
}

bool isRawFile(const std::filesystem::path& file) {
    const Format* format = formatOf(file);
    return format != nullptr && format->read == readRaw;
}

std::string rasterExtensions() {
    std::vector<std::string_view> extensions(kFormats.size());
    std::ranges::transform(kFormats, extensions.begin(), &Format::extension);
    return listOf(extensions);
}

RasterFile readRaster(const std::filesystem::path& file, const RasterHints& hints) {
    return readFile(file, [&](std::istream& stream) {
        const Format* format = formatOf(file);
        if (format == nullptr) refuse("its name must end in one of " + rasterExtensions());
        return format->read({file, stream, hints});
    });
}

}  // namespace sward
