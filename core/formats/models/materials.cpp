#include "core/formats/errors.h"
#include "core/formats/models/model.h"
#include "core/formats/text_file.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <algorithm>
#include <map>

namespace throng {
namespace {

using namespace animation;

float withinOne(float value) {
    return value > 0 ? std::min(value, 1.F) : 0;
}

} // namespace

int MaterialReader::add(unsigned number) {
    const auto [entry, isNew] = _places.try_emplace(number, _materials.size());
    if (isNew)
        _materials.push_back(number < _scene.mNumMaterials ? read(*_scene.mMaterials[number]) : Material{});
    return entry->second;
}

Material MaterialReader::read(const aiMaterial& source) {
    Material material{decodeText(source.GetName().C_Str()).utf8};
    material.colourImage = imageFor(source, aiTextureType_BASE_COLOR);
    if (!material.colourImage)
        material.colourImage = imageFor(source, aiTextureType_DIFFUSE);
    material.normalImage = imageFor(source, aiTextureType_NORMALS);
    material.emissionImage = imageFor(source, aiTextureType_EMISSIVE);
    int doubleSided = 0;
    source.Get(AI_MATKEY_TWOSIDED, doubleSided);
    material.doubleSided = doubleSided != 0;

    aiColor4D colour(1, 1, 1, 1);
    if (aiString alpha; source.Get(AI_MATKEY_GLTF_ALPHAMODE, alpha) == AI_SUCCESS) {
        source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
        readGltfParts(source, alpha.C_Str(), material);
    } else if (!material.colourImage) { // in FBX a picture replaces the colour
        source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    } else if (source.GetTextureCount(aiTextureType_OPACITY) > 0) {
        material.alpha = Material::Alpha::Mask;
    }
    material.colour = {withinOne(colour.r), withinOne(colour.g), withinOne(colour.b), withinOne(colour.a)};
    return material;
}

void MaterialReader::readGltfParts(const aiMaterial& source, std::string_view alpha, Material& material) {
    const auto read = [&](const char* key, unsigned type, unsigned index, float& value) {
        source.Get(key, type, index, value);
        value = withinOne(value);
    };
    read(AI_MATKEY_METALLIC_FACTOR, material.metallic);
    read(AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
    read(AI_MATKEY_GLTF_ALPHACUTOFF, material.alphaCutoff);
    material.alpha = alpha == "MASK"    ? Material::Alpha::Mask
                     : alpha == "BLEND" ? Material::Alpha::Blend
                                        : Material::Alpha::Opaque;
    aiColor3D emission;
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
    material.emission = {withinOne(emission.r), withinOne(emission.g), withinOne(emission.b)};
    material.occlusionImage = imageFor(source, aiTextureType_LIGHTMAP);
    material.metallicRoughnessImage = imageFor(source, aiTextureType_METALNESS);
    if (!material.metallicRoughnessImage) // where older releases of assimp have it
        material.metallicRoughnessImage = imageFor(source, aiTextureType_UNKNOWN);
}

std::optional<int> MaterialReader::imageFor(const aiMaterial& source, int use) {
    aiString name;
    if (source.GetTexture(static_cast<aiTextureType>(use), 0, &name) != AI_SUCCESS)
        return {};
    const auto [entry, isNew] = _numbers.try_emplace(name.C_Str());
    if (isNew)
        try {
            _images.push_back(load(entry->first));
            entry->second = static_cast<int>(_images.size() - 1);
        } catch (const InputError& error) {
            _faults.emplace_back(error.what());
        }
    return entry->second;
}

Image MaterialReader::load(const std::string& name) {
    const aiTexture* inside = _scene.GetEmbeddedTexture(name.c_str());
    if (!inside || !inside->pcData || inside->mHeight != 0) // with no height, the width counts bytes
        return _files.picture(name);
    return imageOf(inside->mFilename.length > 0 ? aiScene::GetShortFilename(inside->mFilename.C_Str())
                                                : "picture",
                   {reinterpret_cast<const char*>(inside->pcData), inside->mWidth});
}

} // namespace throng
