#include "core/formats/scene/schema.h"
#include "app/command.h"

namespace throng {

Command schemaCommand() {
    return {"schema", "Print the JSON Schema of the scene file", {}, [](Console& console) {
                console.out() << sceneSchema();
                return Done;
            }};
}

} // namespace throng
