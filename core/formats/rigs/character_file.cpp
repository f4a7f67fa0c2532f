#include "core/formats/rigs/character_file.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/models/model.h"
#include "core/formats/rigs/motion_file.h"
#include "core/formats/rigs/rig.h"
#include "core/scene/clip_states.h"

#include <fmt/format.h>

#include <algorithm>

namespace throng {
namespace {

/// Raises the arms of a slimmer actor until they clear the figure's hips.
void makeRoomForArms(animation::Clip& clip, float spread) {
    for (animation::Posture& posture : clip.postures)
        for (int side = 0; side < 2; ++side)
            posture.arms[side][1] =
                animation::rollBy(animation::signOf(side) * spread) * posture.arms[side][1];
}

class ClipLoader {
public:
    ClipLoader(LoadedCharacter& loaded, const std::shared_ptr<const aiScene>& own,
               std::filesystem::path folder)
        : _loaded(loaded), _folder(std::move(folder)),
          _proportions(animation::Humanoid(loaded.figure).proportions()) {
        _loaded.repertoire.leg = _proportions.legs[0].thigh + _proportions.legs[0].shin;
        _loaded.clipNames[""] = _files.try_emplace("", own).first->second.names();
    }

    void addListed(const ClipChoice& choice) {
        if (const std::optional<std::string> fault = add(choice))
            _loaded.clipFaults.push_back(fmt::format(
                "{}{}{} for \"{}\": {}", choice.clip.empty() ? "the first" : inQuotes(choice.clip),
                choice.file.empty() ? "" : " in ", choice.file, wordFor(choice.state), *fault));
    }

    /// Nobody asked for these, so one that is not what its name says is no fault.
    void addByName(std::span<const ClipChoice> listed) {
        for (const ClipChoice& choice : rigs::clipsByName(_loaded.clipNames[""]))
            if (std::ranges::count(listed, choice.state, &ClipChoice::state) == 0 &&
                _loaded.clipsByName.size() + listed.size() < mostClips && !add(choice))
                _loaded.clipsByName.push_back(choice);
    }

private:
    /// Returns why it cannot.
    std::optional<std::string> add(const ClipChoice& choice) {
        try {
            const rigs::MotionFile& file =
                _files.try_emplace(choice.file, _folder / choice.file).first->second;
            _loaded.clipNames[choice.file] = file.names();
            if (choice.weight > 0)
                _loaded.repertoire.of(choice.state)
                    .push_back(
                        {clipOf(file.record(choice.clip, _loaded.figure), choice.state), choice.weight});
            return {};
        } catch (const InputError& error) {
            return error.what();
        }
    }

    animation::Clip clipOf(const animation::Recording& recording, ClipState state) const {
        std::optional<animation::Clip> clip = state == ClipState::Walk || state == ClipState::Run
                                                  ? strideOf(recording)
                                                  : loopOf(recording, state == ClipState::Sit);
        if (!clip)
            throw InputError("its feet take no steps forward, so it cannot be timed to a path");
        makeRoomForArms(*clip, std::max(_proportions.armSpread - recording.proportions.armSpread, 0.F));
        return std::move(*clip);
    }

    LoadedCharacter& _loaded;
    std::filesystem::path _folder;
    animation::Proportions _proportions;
    std::map<std::string, rigs::MotionFile> _files;
};

void findBones(animation::Figure& figure, const Character& character, std::vector<BoneChoice> declared) {
    try {
        rigs::standUp(figure, character.bones, std::move(declared));
    } catch (const InputError& error) {
        std::vector<std::string> joints;
        joints.reserve(figure.joints.size());
        for (const animation::Joint& joint : figure.joints)
            joints.push_back(joint.name);
        throw BoneError(error.what(), std::move(joints));
    }
}

} // namespace

LoadedCharacter loadCharacter(const Character& character, const std::filesystem::path& sceneFolder) {
    ModelFiles files(sceneFolder / character.file, rigs::mostBytes);
    const std::optional<ModelFormat> format = formatByContent(files.content());
    if (!format)
        throw InputError("it is no glTF, GLB, VRM or FBX file");
    std::vector<BoneChoice> declared = rigs::inspectGltf(jsonIn(files.content()));
    const auto scene = readModel(files, *format, true);

    LoadedCharacter loaded{rigs::skinOf(*scene), {}};
    loaded.figure.name = character.name;
    findBones(loaded.figure, character, std::move(declared));
    rigs::adoptStrays(loaded.figure);
    rigs::relax(loaded.figure);
    MaterialReader materials(*scene, files, loaded.figure.materials, loaded.figure.images);
    for (animation::SkinnedMesh& mesh : loaded.figure.meshes)
        mesh.material = materials.add(mesh.material);
    loaded.warnings = materials.faults();

    ClipLoader clips(loaded, scene, (sceneFolder / character.file).parent_path());
    for (const ClipChoice& choice : character.clips)
        clips.addListed(choice);
    clips.addByName(character.clips);
    return loaded;
}

} // namespace throng
