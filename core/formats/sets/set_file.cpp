#include "core/formats/sets/set_file.h"

#include "core/formats/errors.h"

namespace throng {

std::shared_ptr<const SetModel> readSet(const Set& set, const std::filesystem::path& /*folder*/) {
    throw InputError("cannot read " + set.file);
}

} // namespace throng
