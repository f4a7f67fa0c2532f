// Any bytes are refused with an InputError, or give a character whose skin lies somewhere.

#include "core/formats/rigs/character_file.h"
#include "tests/fuzz/read_or_refuse.h"

using namespace throng;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    return readOrRefuse("a.glb", {bytes, size}, [](const std::string& path) {
        for (const animation::SkinnedMesh& mesh : loadCharacter({"A", path}, {}).figure.meshes)
            for (const animation::Vertex& vertex : mesh.vertices)
                if (!std::isfinite(vertex.position.x + vertex.position.y + vertex.position.z))
                    qFatal("a vertex is nowhere");
    });
}
