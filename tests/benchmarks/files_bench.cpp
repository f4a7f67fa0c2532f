// How fast large scenes are read and written, and motion is exported.

#include "core/formats/export.h"
#include "core/formats/scene_file.h"
#include "core/scene/crowd_members.h"
#include "core/scene/random_stream.h"
#include "geometry/portable_math.h"
#include "tests/benchmarks/stopwatch.h"

#include <QTemporaryDir>
#include <fmt/format.h>

#include <malloc.h>

using namespace throng;

namespace {

constexpr int people = 100'000;
constexpr double side = 316;

double cpuSeconds(const std::function<void()>& work) {
    return costOf(work).processor;
}

/// Everyone has a goal of their own.
Scene plaza() {
    Scene scene;
    RandomStream random(1);
    const auto anywhere = [&] { return Vec2{random.uniform(0, side), random.uniform(0, side)}; };
    for (ActorId id = 1; id <= people; ++id)
        scene.actors.push_back({id, fmt::format("Goal {}", id), Goal{Circle{anywhere()}}});
    for (ActorId id = 1; id <= people; ++id)
        scene.actors.push_back({people + id, fmt::format("Person {}", id),
                                Agent{.position = anywhere(), .intent = {{StackEntry{{id}}}}}});
    return scene;
}

Frame busyFrame(std::uint32_t count) {
    RandomStream random(2);
    const auto pair = [&](double most) {
        return Vec2{random.uniform(-most, most), random.uniform(-most, most)};
    };
    Cast cast;
    Frame frame;
    for (std::uint32_t i = 0; i < count; ++i) {
        cast.add({i + 1, fmt::format("Person {}", i + 1), {}, 0.2});
        frame.poses.push_back({i,
                               Activity::Walking,
                               pair(side),
                               pair(1),
                               {},
                               random.uniform(-180, 180),
                               1,
                               random.uniform(0, 80)});
    }
    frame.cast = std::make_shared<const Cast>(std::move(cast));
    frame.scene = std::make_shared<const Scene>(Scene{{}, {}, {{1, "North exit", Goal{}}}});
    return frame;
}

/// What the heap grows by while an export of 100 people, who never go straight, gets ten times as long.
double megabytesGained(const std::filesystem::path& path) {
    constexpr int shortRun = 500;
    const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6; };
    Frame frame = busyFrame(100);
    Export file(path, {.size = PixelSize{32, 32}});
    double before = 0;
    for (int number = 0; number < 10 * shortRun; ++number) {
        before = number == shortRun ? heap() : before;
        for (Pose& pose : frame.poses) {
            pose.velocity = leftOf(pose.velocity);
            pose.position += pose.velocity / 30;
        }
        file.add(frame);
    }
    return heap() - before;
}

/// In millions for each second of the export alone. Everyone walks a curve, and turns the other way each
/// second.
double posesWritten(const std::filesystem::path& path, std::uint32_t count, int frames) {
    Frame frame = busyFrame(count);
    Export file(path, {});
    double seconds = 0;
    for (int number = 0; number < frames; ++number) {
        for (Pose& pose : frame.poses) {
            const double turn = (number + pose.member) / 30 % 2 == 0 ? 0.01 : -0.01;
            pose.velocity += leftOf(pose.velocity) * turn;
            pose.heading = std::remainder(pose.heading + toDegrees(turn), 360);
            pose.position += pose.velocity / 30;
            pose.walked += length(pose.velocity) / 30;
        }
        seconds += cpuSeconds([&] { file.add(frame); });
    }
    seconds += cpuSeconds([&] { file.commit(); });
    return count / 1e6 * frames / seconds;
}

void print(std::string_view work, double figure, std::string_view unit) {
    fmt::print("{:<52}{:8.2f} {}\n", work, figure, unit);
}

} // namespace

int main() {
    const QTemporaryDir temporary;
    const std::filesystem::path folder = temporary.path().toStdString();

    const Scene scene = plaza();
    print("Save 100,000 people and 100,000 goals",
          cpuSeconds([&] { saveScene(scene, folder / "plaza.throng"); }), "s");
    print("Open them", cpuSeconds([&] { loadScene(folder / "plaza.throng"); }), "s");

    for (const double density : {1, 5}) {
        const double width = std::sqrt(people / density);
        const Actor crowd{1, "Crowd", Crowd{rectangle({{0, 0}, {width, width}}), people}};
        print(fmt::format("Place a crowd of 100,000, {} to the square metre", density),
              cpuSeconds([&] { membersOf(crowd, {}, [](Vec2, double) { return true; }); }), "s");
    }

    print("Write CSV", posesWritten(folder / "plaza.csv", people, 40), "million rows a second");
    print("Write glTF of 10,000 people for 20 s", posesWritten(folder / "plaza.glb", 10'000, 600),
          "million poses a second");

    for (const char* suffix : {".csv", ".txt", ".sqlite", ".usda", ".svg", ".png", ".mp4", ".glb"})
        print(fmt::format("Memory that a {} ten times as long adds", suffix),
              megabytesGained(folder / fmt::format("long{}", suffix)), "MB");
}
