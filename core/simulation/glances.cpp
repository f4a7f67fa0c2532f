#include "core/simulation/glances.h"

#include "core/levels/building.h"
#include "core/scene/random_stream.h"
#include "geometry/disk_grid.h"
#include "geometry/portable_math.h"

#include <algorithm>

namespace throng {
namespace {

// In metres.
constexpr double noticeRange = 4;
constexpr double friendsRange = 2.5;
constexpr double talkingRange = 1.6;

/// In seconds: how long someone has the word.
constexpr double turnToSpeak = 3.7;

/// In degrees. A gaze changes only by so much, which keeps a pinned path short.
constexpr double gazeStep = 4;

/// What is needed of each person for every pair.
struct Onlooker {
    const Pose& pose;
    const CastMember& member;
    std::uint64_t seed = seedOf(member.name);
    Vec2 ahead = directionAt(toRadians(pose.heading));
    double speed = length(pose.velocity);

    bool stands() const { return speed < 0.3 || pose.activity == Activity::Seated; }
    bool isAtEase() const {
        return member.likeness == Likeness::Person && pose.activity != Activity::Dead && speed < 2.2;
    }
};

/// From 0 to 1. It is the same for the same keys throughout a spell of time, which starts at a time of its
/// own.
double chanceOf(std::uint64_t owner, std::uint64_t subject, double time, double spell) {
    const double spells = std::floor(time / spell + RandomStream(owner).uniform());
    return RandomStream(owner, subject, static_cast<std::uint64_t>(static_cast<std::int64_t>(spells)))
        .uniform();
}

/// Friends are, and so are any two who stand and face each other.
bool areInCompany(const Onlooker& self, const Onlooker& other, Vec2 way, double gap) {
    if (!other.isAtEase())
        return false;
    if (!self.member.group.empty() && self.member.group == other.member.group)
        return gap < friendsRange;
    const auto lingers = [](const Onlooker& one) {
        return one.stands() && one.pose.activity != Activity::Walking &&
               one.pose.activity != Activity::GivingWay;
    };
    return gap < talkingRange && lingers(self) && lingers(other) && dot(self.ahead, way) > 0.45 &&
           dot(other.ahead, way) < -0.45;
}

bool catchesTheEye(const Onlooker& self, const Onlooker& other, Vec2 way, double gap) {
    if (self.stands() && other.stands()) // someone whom they face
        return gap < talkingRange && dot(self.ahead, way) > 0.8 && dot(other.ahead, way) < 0.3;
    const bool nears = dot(other.pose.velocity - self.pose.velocity, way) < -0.5 && !other.stands();
    return nears && gap > 1.3 && dot(self.ahead, way) > 0.5 &&
           RandomStream(self.seed, other.seed).uniform() < 0.35;
}

/// One of a knot speaks at a time, and looks from one to another. The rest look at the speaker.
const Onlooker* converse(const Onlooker& self, std::span<const Onlooker* const> company, double time,
                         Glance& glance) {
    const std::uint64_t knot = std::min(self.seed, std::ranges::min(company, {}, &Onlooker::seed)->seed);
    const auto urgeOf = [&](const Onlooker* one) { return chanceOf(knot, one->seed, time, turnToSpeak); };
    const Onlooker* speaker = std::ranges::max(company, {}, urgeOf);
    glance.hasCompany = true;
    glance.speaks =
        urgeOf(&self) > urgeOf(speaker) && (self.stands() || chanceOf(knot, 0, time, turnToSpeak) < 0.4);
    if (chanceOf(self.seed, 0, time, 1.4) > (self.stands() ? 0.88 : 0.3))
        return nullptr;
    return glance.speaks ? std::ranges::max(
                               company, {},
                               [&](const Onlooker* one) { return chanceOf(self.seed, one->seed, time, 1.8); })
                         : speaker;
}

} // namespace

std::vector<Glance> glancesIn(const Frame& frame) {
    std::vector<Onlooker> everyone;
    DiskGrid grid(noticeRange);
    for (const Pose& pose : frame.poses) {
        everyone.push_back({pose, (*frame.cast)[pose.member]});
        grid.add({pose.position, 0});
    }

    std::vector<Glance> glances;
    std::vector<const Onlooker*> company;
    for (const Onlooker& self : everyone) {
        Glance& glance = glances.emplace_back(Glance{frame.time});
        if (const Path& path = self.member.path;
            !path.glances().empty() && frame.time <= path.end() + sameMoment) {
            glance = path.glanceAt(frame.time);
            continue;
        }
        if (!self.isAtEase())
            continue;
        company.clear();
        const Onlooker* seen = nullptr;
        double nearest = noticeRange;
        grid.forEachNear(self.pose.position, [&](const Disk& disk) {
            const Vec2 offset = disk.centre - self.pose.position;
            const Onlooker& other = everyone[&disk - grid.disks().data()];
            if (&other == &self || std::abs(other.pose.z - self.pose.z) > headroom ||
                lengthSquared(offset) > squared(std::max(nearest, friendsRange)))
                return;
            const double gap = length(offset);
            if (areInCompany(self, other, unit(offset), gap)) {
                company.push_back(&other);
            } else if (gap < nearest && catchesTheEye(self, other, unit(offset), gap)) {
                seen = &other;
                nearest = gap;
            }
        });
        if (!company.empty())
            seen = converse(self, company, frame.time, glance);
        else if (seen != nullptr && chanceOf(self.seed, 1, frame.time, 2.5) > 0.6)
            seen = nullptr;
        if (seen != nullptr)
            glance.gaze = gazeStep *
                          std::round(toDegrees(angleOf(seen->pose.position - self.pose.position)) / gazeStep);
    }
    return glances;
}

} // namespace throng
