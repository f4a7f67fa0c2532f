// Prints a hash of every bit of the motion in some scenes. Given a file of those, it fails unless they are
// the same. Usage: fingerprints [FILE]

#include "core/simulation/simulation.h"
#include "tests/support/building_scenes.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/random_floor.h"

#include <bit>
#include <fstream>
#include <iostream>
#include <sstream>

using namespace throng;

namespace {

class Hash {
public:
    void add(std::initializer_list<double> numbers) {
        for (const double number : numbers)
            _bits = std::rotl(_bits ^ std::bit_cast<std::uint64_t>(number), 23) * 0x9e3779b97f4a7c15U;
    }

    std::uint64_t bits() const { return _bits; }

private:
    std::uint64_t _bits = 0;
};

std::uint64_t hashOfMotion(const Scene& scene, double seconds) {
    Hash hash;
    for (Simulation simulation(scene); simulation.time() < seconds; simulation.step())
        for (const Pose& pose : simulation.frameAt(simulation.time() - 0.02).poses)
            hash.add({pose.position.x, pose.position.y, pose.z, pose.velocity.x, pose.velocity.y,
                      pose.heading, pose.walked, static_cast<double>(pose.activity)});
    return hash.bits();
}

/// A hundred of each kind in a yard.
Scene yardOf(const std::vector<std::string>& kinds, CollisionEngine collisions) {
    Sketch sketch;
    sketch.scene.settings.collisions = collisions;
    sketch.area(box(0, 0, 50, 50));
    sketch.obstacle(regularPolygon({25, 25}, 5, 7));
    for (const std::string& kind : kinds)
        sketch.add(Crowd{.region = box(1, 1, 49, 49), .count = 100, .mix = {{kind}}});
    return sketch.scene;
}

/// Friends come in together, and stand about in a region.
Scene party() {
    Sketch sketch;
    const ActorId lawn = sketch.add(Goal{box(8, 0, 16, 8)});
    sketch.add(Source{
        .region = box(0, 0, 3, 8), .rate = 3, .mix = {{"adult"}}, .intent = {{{{lawn}}}}, .groupSize = 3});
    return sketch.scene;
}

std::string fingerprints() {
    std::ostringstream lines;
    const auto add = [&](const std::string& name, const Scene& scene, double seconds) {
        lines << name << ' ' << std::hex << hashOfMotion(scene, seconds) << '\n';
    };
    add("plaza", plaza(1000).scene, 10);
    add("door", roomWithDoor(150, 1).scene, 30);
    add("hall", busyHall(2).scene, 30);
    add("party", party(), 30);
    add("tower", tower(4, 60).scene, 40);
    add("stand", stand(2, 5).scene, 5);
    add("beasts", yardOf({"runner", "bull", "bird"}, CollisionEngine::Stepped), 10);
    add("balls", yardOf({"ball", "adult"}, CollisionEngine::Event), 10);
    for (int seed = 1; seed <= 8; ++seed) {
        add("floor " + std::to_string(seed), randomFloor(seed), 40);
        add("building " + std::to_string(seed), randomBuilding(seed), 40);
    }
    return lines.str();
}

} // namespace

int main(int count, char** arguments) {
    const std::string own = fingerprints();
    std::cout << own;
    return count < 2 || own == std::string(std::istreambuf_iterator(std::ifstream(arguments[1]).rdbuf()), {})
               ? 0
               : 1;
}
