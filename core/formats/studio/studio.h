#pragma once

// Makes 3-D pictures of a run, for the editor's view and for exports alike:
//
//     Studio studio(sceneFolder, 200);
//     studio.build(scene, scene->set, scene->characters);
//     studio.trails().catchUp(take, frame.time, goOn);
//     const raster::Picture picture = studio.shoot(frame, shot);

#include "core/formats/rigs/troupe.h"
#include "core/formats/sets/footholds.h"
#include "core/formats/studio/backdrop.h"
#include "core/shot/people.h"

#include <stop_token>

namespace throng::studio {

class Studio : private shot::Wardrobe {
public:
    /// With more than `mostPlanned` people present, they walk by cycles and not by planned footsteps.
    Studio(const std::filesystem::path& sceneFolder, std::size_t mostPlanned);

    /// Comes before the first picture. It reads the set and makes the scenery, as far as they have changed.
    void build(const Scene& scene, const Set& set, const std::vector<Character>& characters,
               const std::stop_token& stop = {});

    shot::Trails& trails() { return _trails; }

    /// As `Renderer::draw`.
    raster::Picture shoot(const Frame& frame, const shot::Shot& shot,
                          const std::atomic<bool>& isCancelled = false);

    /// Of the last picture. Its owners are actors and members.
    raster::PickMap pickMap() const { return _renderer.pickMap(_subject.pieces); }

    /// Of the set, and of the characters that have been seen.
    std::vector<std::string> warnings() const;

private:
    animation::Role roleOf(const CastMember& member, animation::Detail detail) override;
    shot::Textures texturesOf(const animation::Figure& figure) override;

    void showSet(const std::stop_token& stop);

    std::filesystem::path _folder;
    std::vector<Character> _characters;
    Troupe _troupe;
    Footholds _footholds;
    Set _setChoice;
    std::optional<ShownSet> _set;
    std::string _setFault;
    std::shared_ptr<const Scene> _scenery; ///< The scene without its people.
    std::optional<Backdrop> _backdrop;
    std::unique_ptr<animation::Ground> _ground;
    shot::Trails _trails;
    shot::People _people;
    raster::Subject _subject;
    raster::Renderer _renderer;
};

/// Whether a studio has any use for the actor.
bool isScenery(const Actor& actor);

} // namespace throng::studio
