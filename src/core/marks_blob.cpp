// Saved marks are little-endian words: "SWMK", the format, each sheet's number of squares, the squares in order of
// their keys, and a checksum. A square is its x, z, tag and content, where a content of 2 is followed by its page.
// Trails hold their ages in place of their ticks.
#include "core/check.hpp"
#include "core/marks.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr uint kMagic = 0x4b4d5753;
constexpr uint kFormat = 1;
constexpr uint kPageFollows = 2;

[[noreturn]] void refuseBlob(const std::string& cause) {
    Check().refuse("the saved marks", cause);
}

class Writer {
public:
    void put(uint word) {
        for (uint shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<std::byte>(word >> shift));
        sum = swardHash(sum + word);
    }

    std::vector<std::byte> bytes;
    uint sum = 0;
};

class Reader {
public:
    explicit Reader(std::span<const std::byte> bytes) : rest(bytes) {}

    uint get() {
        if (rest.size() < sizeof(uint)) refuseBlob("are cut short");
        uint word = 0;
        for (uint i = 0; i < sizeof(uint); ++i) word |= std::to_integer<uint>(rest[i]) << (8 * i);
        rest = rest.subspan(sizeof(uint));
        sum = swardHash(sum + word);
        return word;
    }

    std::span<const std::byte> rest;
    uint sum = 0;
};

/// From a trail's tick to its age, or back. An untouched sample stays zero.
uvec2 mirroredAbout(uint clock, uvec2 press) {
    return {press.y == 0 ? 0 : clock - press.x, press.y};
}

void readSquare(Reader& reader, uint kind, uint clock, Sheet& sheet) {
    const SquareKey key{{reader.get(), reader.get()}, reader.get()};
    const uint content = reader.get();
    const bool even = kind == kSwardLastingSheet && (content & kSwardEvenSquare) != 0;
    if (key.tag == 0 || sheet.contentOf(key) != 0 || (!even && content != kPageFollows)) refuseBlob("are damaged");
    if (sheet.freeSquares() == 0 || (!even && sheet.freePages() == 0)) {
        refuseBlob(std::string("need more room than MarkBudget::") +
                   (kind == kSwardTrailSheet ? "trailBytes" : "lastingBytes") + " gives");
    }
    if (even) return sheet.setContent(key, content);
    const uint first = sheet.addPage(key);
    for (uint i = 0; i < sheet.layout().pagePairs; ++i) {
        const uvec2 pair{reader.get(), reader.get()};
        sheet.write(first + i, kind == kSwardTrailSheet ? mirroredAbout(clock, pair) : pair);
    }
}

}  // namespace

std::vector<std::byte> Marks::save() const {
    const std::array keys{trails.sheet().keys(), lasting.keys()};
    Writer writer;
    for (const std::size_t word : {std::size_t{kMagic}, std::size_t{kFormat}, keys[0].size(), keys[1].size()})
        writer.put(static_cast<uint>(word));
    for (uint kind = 0; kind < kSwardSheets; ++kind) {
        for (const SquareKey& key : keys[kind]) {
            const uint content = sheet(kind).contentOf(key);
            const uvec2 coord = key.coord;
            for (const uint word : {coord.x, coord.y, key.tag, isPage(content) ? kPageFollows : content})
                writer.put(word);
            if (!isPage(content)) continue;
            for (uvec2 pair : sheet(kind).pairs().subspan(content / 2, sheet(kind).layout().pagePairs)) {
                if (kind == kSwardTrailSheet) pair = mirroredAbout(ticksOf(trails.time()), pair);
                writer.put(pair.x);
                writer.put(pair.y);
            }
        }
    }
    writer.put(writer.sum);
    return std::move(writer.bytes);
}

void Marks::load(std::span<const std::byte> blob) {
    Reader reader(blob);
    if (reader.get() != kMagic) refuseBlob("are not Sward's: they do not start with SWMK");
    if (const uint format = reader.get(); format != kFormat)
        refuseBlob("are format " + std::to_string(format) + ", and this version reads format " +
                   std::to_string(kFormat));
    const std::array counts{reader.get(), reader.get()};
    std::array sheets{Sheet(trails.sheet().layout()), Sheet(lasting.layout())};
    for (uint kind = 0; kind < kSwardSheets; ++kind) {
        for (uint i = 0; i < counts[kind]; ++i) readSquare(reader, kind, ticksOf(trails.time()), sheets[kind]);
    }
    const uint sum = reader.sum;
    if (reader.get() != sum || !reader.rest.empty()) refuseBlob("are damaged");
    trails.replace(std::move(sheets[kSwardTrailSheet]), trails.time());
    lasting.replace(std::move(sheets[kSwardLastingSheet]));
}

}  // namespace sward
