#pragma once

#include "core/shot/body_model.h"
#include "core/shot/cycles.h"
#include "core/shot/shot.h"
#include "core/shot/trails.h"

namespace throng::shot {

/// Where people's looks come from.
class Wardrobe {
public:
    virtual ~Wardrobe() = default;

    /// It has a figure, even for a ball.
    virtual animation::Role roleOf(const CastMember& member, animation::Detail detail) = 0;
    virtual Textures texturesOf(const animation::Figure& figure) = 0;
};

/// Poses and skins those who are in a picture, each at the level of detail that their size in it needs.
class People {
public:
    /// Of a larger crowd, only the nearest are drawn.
    static constexpr std::size_t mostDrawn = 100'000;

    /// Those with no trail are posed by `Cycles`. It adds pieces, which are good until the next call, and
    /// replaces the contacts. Nobody whose feet are above `ceiling` is drawn.
    void add(raster::Subject& subject, const Frame& frame, const Shot& shot, double ceiling,
             Wardrobe& wardrobe, Trails& trails, const animation::Ground& ground);

private:
    struct Outfit {
        std::shared_ptr<const animation::Figure> figure;
        BodyModel model;
        std::optional<Cycles> cycles; ///< Unset for a ball.
    };

    struct Player {
        CastMember member;
        animation::Role role;
        const Outfit* outfit;
    };

    /// Someone in the picture.
    struct Sighting {
        const Pose* pose;
        float pixelSize; ///< In metres, at their distance.
        const Player* player = nullptr;
        const BodyModel::Level* level = nullptr;
        std::size_t firstVertex = 0;
        std::size_t firstPiece = 0;
    };

    static std::vector<Sighting> sightingsIn(const Frame& frame, const Shot& shot, double ceiling);
    static void chooseLevels(std::span<Sighting> sightings, raster::Quality quality);
    void followCast(const std::shared_ptr<const Cast>& cast, Trails& trails);
    const Player& playerOf(std::uint32_t number, Wardrobe& wardrobe);
    void draw(const Sighting& sighting, const animation::BodyPose& pose, const Shot& shot,
              std::span<raster::Piece> pieces, std::span<raster::Contact> contacts);

    std::shared_ptr<const Cast> _cast;
    std::unordered_map<std::uint32_t, Player> _players;
    std::map<const animation::Figure*, Outfit> _outfits;
    std::vector<Vec3> _positions;
    std::vector<Vec3> _normals;
};

} // namespace throng::shot
