#include "core/shot/people.h"

#include "geometry/portable_math.h"

#include <utility>

namespace throng::shot {
namespace {

/// In metres for a body of the usual radius: it holds a bird in flight, and the shadow of someone out of the
/// picture.
constexpr double bodyReach = 2.2;
constexpr double usualRadius = 0.2;

/// In metres. A trail that is further from someone is of another run.
constexpr double trailTolerance = 0.3;

constexpr std::size_t peopleInTask = 16;

/// One under the body, and one under each of a person's feet.
constexpr std::size_t contactsOfEach = 3;

/// In metres. A foot that is so far off the ground leaves no shade of its own.
constexpr float highestShadingFoot = 0.35F;

/// How far a level of detail may stray, in pixels, and how many triangles all bodies may have together.
struct Allowance {
    float error;
    std::size_t triangles;
};

constexpr Allowance draftAllowance{1.4F, 1'000'000};
constexpr Allowance finalAllowance{0.25F, 6'000'000};

} // namespace

void People::add(raster::Subject& subject, const Frame& frame, const Shot& shot, double ceiling,
                 Wardrobe& wardrobe, Trails& trails, const animation::Ground& ground) {
    followCast(frame.cast, trails);
    std::vector<Sighting> sightings = sightingsIn(frame, shot, ceiling);
    for (Sighting& sighting : sightings)
        sighting.player = &playerOf(sighting.pose->member, wardrobe);
    chooseLevels(sightings, shot.quality);
    std::size_t vertices = 0;
    std::size_t count = subject.pieces.size();
    for (Sighting& sighting : sightings) {
        sighting.firstVertex = std::exchange(vertices, vertices + sighting.level->vertices);
        sighting.firstPiece = std::exchange(count, count + sighting.level->parts.size());
    }
    _positions.resize(std::max(_positions.size(), vertices));
    _normals.resize(_positions.size());
    subject.pieces.resize(count);
    subject.contacts.assign(contactsOfEach * sightings.size(), {});

    raster::forEachTask((sightings.size() + peopleInTask - 1) / peopleInTask, [&](std::size_t task) {
        animation::BodyPose simple;
        const auto rest = std::span(sightings).subspan(task * peopleInTask);
        for (const Sighting& sighting : rest.first(std::min(rest.size(), peopleInTask))) {
            const Pose& now = *sighting.pose;
            const Player& player = *sighting.player;
            Trails::Trail* trail =
                player.outfit->cycles && !trails.isBehind() ? trails.find(now.member) : nullptr;
            const animation::BodyPose* pose =
                trail ? trail->poseAt(frame.time, player.role, ground) : nullptr;
            if (pose == nullptr || distance(pose->position, now.position) > trailTolerance) {
                simple.position = now.position;
                simple.z = now.z;
                simple.heading = now.heading;
                if (player.outfit->cycles)
                    player.outfit->cycles->pose(player.role, now, frame.time, simple.joints);
                else
                    simple.joints = restPoseOf(player.role.figure->joints);
                pose = &simple;
            }
            draw(sighting, *pose, shot, std::span(subject.pieces).subspan(sighting.firstPiece),
                 std::span(subject.contacts).subspan(contactsOfEach * (&sighting - sightings.data())));
        }
    });
}

std::vector<People::Sighting> People::sightingsIn(const Frame& frame, const Shot& shot, double ceiling) {
    const raster::Projection projection = shot.projection();
    std::vector<Sighting> sightings;
    for (const Pose& pose : frame.poses) {
        const CastMember& member = (*frame.cast)[pose.member];
        const auto reach = static_cast<float>(bodyReach * std::max(member.radius / usualRadius, 1.0));
        const Vec3 middle = shot.placeOf({pose.position, pose.z + reach / 2});
        if (pose.z < ceiling &&
            projection.maySee({{-reach, -reach, -reach}, {reach, reach, reach}}, middle) &&
            shot.shows(member.id))
            sightings.push_back({&pose, length(middle - projection.origin) / projection.focal});
    }
    if (sightings.size() > mostDrawn) {
        std::ranges::nth_element(sightings, sightings.begin() + mostDrawn, {}, &Sighting::pixelSize);
        sightings.resize(mostDrawn);
    }
    return sightings;
}

void People::chooseLevels(std::span<Sighting> sightings, raster::Quality quality) {
    constexpr int mostTries = 12;
    Allowance allowance = quality == raster::Quality::Final ? finalAllowance : draftAllowance;
    for (int tries = 0; tries < mostTries; ++tries, allowance.error *= 1.6F) {
        std::size_t triangles = 0;
        for (Sighting& sighting : sightings) {
            const Player& player = *sighting.player;
            sighting.level = &player.outfit->model.levelWithin(allowance.error * sighting.pixelSize /
                                                               static_cast<float>(player.role.scale));
            triangles += sighting.level->triangles;
        }
        if (triangles <= allowance.triangles)
            return;
    }
}

void People::followCast(const std::shared_ptr<const Cast>& cast, Trails& trails) {
    if (std::exchange(_cast, cast) == cast)
        return;
    std::erase_if(_players, [&](const auto& entry) {
        const bool isSame = entry.first < cast->size() && (*cast)[entry.first] == entry.second.member;
        if (Trails::Trail* trail = isSame ? nullptr : trails.find(entry.first))
            trail->recast();
        return !isSame;
    });
}

const People::Player& People::playerOf(std::uint32_t number, Wardrobe& wardrobe) {
    if (const auto known = _players.find(number); known != _players.end())
        return known->second;
    const CastMember& member = (*_cast)[number];
    animation::Role role = wardrobe.roleOf(member, animation::Detail::Near);
    const animation::Figure& figure = *role.figure;
    if (!_outfits.contains(&figure)) {
        const animation::Role far = wardrobe.roleOf(member, animation::Detail::Far);
        // Not their own, or everyone's cycles would depend on who was seen first.
        const animation::Role usual{role.figure};
        _outfits.emplace(
            &figure, Outfit{role.figure, BodyModel(figure, *far.figure, wardrobe.texturesOf(figure)),
                            figure.likeness == Likeness::Ball ? std::nullopt : std::optional(Cycles(usual))});
    }
    return _players[number] = {member, std::move(role), &_outfits.at(&figure)};
}

void People::draw(const Sighting& sighting, const animation::BodyPose& pose, const Shot& shot,
                  std::span<raster::Piece> pieces, std::span<raster::Contact> contacts) {
    const Player& player = *sighting.player;
    const BodyModel& model = player.outfit->model;
    // Unturned, a figure faces +z, which is south.
    const auto joints =
        model.skin(*sighting.level, pose.joints,
                   animation::yawBy(static_cast<float>(wrapped(toRadians(pose.heading + 90)))),
                   static_cast<float>(player.role.scale), std::span(_positions).subspan(sighting.firstVertex),
                   std::span(_normals).subspan(sighting.firstVertex), pieces);
    const Vec3 place = shot.placeOf({pose.position, pose.z});
    const auto scale = static_cast<float>(player.role.scale);
    if (player.member.likeness != Likeness::Bird)
        contacts[0] = {place, 3.5F * static_cast<float>(player.member.radius), 0.25F};
    for (int side = 0; side < 2; ++side)
        if (const int joint = player.role.figure->bones[onSide(animation::LeftFoot, side)];
            joint != animation::noJoint) {
            const Vec3 foot = joints[joint].translation * scale;
            contacts[1 + side] = {place + Vec3{foot.x, 0, foot.z}, 0.3F,
                                  0.5F * (1 - std::abs(foot.y) / highestShadingFoot)};
        }
    const bool isSelected = shot.isSelected(player.member.id);
    for (std::size_t i = 0; i < sighting.level->parts.size(); ++i) {
        const BodyModel::Part& part = sighting.level->parts[i];
        pieces[i].shift = place;
        pieces[i].surface = model.surfaceOf(part);
        if (part.material < std::ssize(player.role.tints))
            pieces[i].surface.colour *= raster::linearOf(0xff000000 | player.role.tints[part.material]);
        assignTo(pieces[i], player.member.id, isSelected);
    }
}

} // namespace throng::shot
