#include "core/formats/decimals.h"
#include "core/formats/pose_words.h"
#include "core/formats/spatial/body_writer.h"
#include "core/formats/tables/csv.h"
#include "core/formats/writers.h"

#include <fmt/format.h>

namespace throng {
namespace {

class FootfallWriter : public spatial::BodyWriter {
public:
    using BodyWriter::BodyWriter;

    void commit() override {
        _file.write("frame,time,id,name,foot,x,y,z,heading,speed,lift_time\n");
        for (const std::uint32_t number : _bodies.numbers())
            writeRowsOf(*_bodies.appearanceOf(number));
        _file.commit();
    }

private:
    void writeRowsOf(const spatial::Appearance& appearance) {
        static constexpr std::array feet{"left", "right", "left_hind", "right_hind"};
        const std::string name = csvCell(appearance.member.name);
        const double units = _options.unitsPerMetre();
        _bodies.listFootfalls(appearance, [&](const animation::Footfall& footfall) {
            const Vec2 place = _options.placed(footfall.position);
            _file.write(fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n",
                                    static_cast<std::int64_t>(std::ceil(footfall.time * _options.fps)),
                                    decimal<4>(footfall.time), exportIdOf(appearance.number), name,
                                    feet.at(footfall.foot), decimal<4>(place.x), decimal<4>(place.y),
                                    decimal<4>(footfall.z * units), decimal<1>(footfall.heading),
                                    decimal<3>(footfall.speed * units), decimal<4>(footfall.liftTime)));
        });
    }
};

} // namespace

std::unique_ptr<FrameWriter> makeFootfallWriter(const std::filesystem::path& path,
                                                const ExportOptions& options) {
    return std::make_unique<FootfallWriter>(path, options);
}

} // namespace throng
