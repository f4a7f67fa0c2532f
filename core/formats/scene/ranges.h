#pragma once

// The values that only the file has, beside those of the table of properties.

#include "core/formats/pose_words.h"
#include "core/scene/properties.h"

namespace throng {

/// Half of the ids below 2^32 stay free for the actors that are added later.
inline PropertyInfo idRange(std::string_view key) {
    return {key, {}, {}, PropertyType::Integer, {}, 1, INT32_MAX};
}

inline PropertyInfo pointRange(std::string_view key) {
    return {key, {}, {}, PropertyType::Point, "m", -largestCoordinate, largestCoordinate};
}

/// Whether a third number may follow the point's two.
inline bool mayHaveHeight(const PropertyInfo& point) {
    return point.key == "position" || point.key == "look_at";
}

inline PropertyInfo coordinateRange(std::string_view key) {
    return {key, {}, {}, PropertyType::Number, "m", -largestCoordinate, largestCoordinate};
}

/// Of a door or a path. It is negative in the pre-roll, and a run that ends by itself may outlast a day.
inline PropertyInfo momentRange(std::string_view key) {
    return {key, {}, {}, PropertyType::Number, "s", -1e6, 1e6};
}

/// Of a path or a place. It may count whole turns.
inline PropertyInfo headingRange(std::string_view key) {
    return {key, {}, {}, PropertyType::Number, "°", -1e9, 1e9};
}

inline PropertyInfo activityRange(std::string_view key) {
    PropertyInfo range{key, {}, {}, PropertyType::Choice};
    range.choices.assign(activityWords.begin(), activityWords.end());
    return range;
}

inline PropertyInfo injuriesRange(std::string_view key) {
    return {key, {}, {}, PropertyType::Integer, {}, 0, 1e9};
}

inline PropertyInfo frameRange(std::string_view key) {
    return {key, {}, {}, PropertyType::Number, {}, 0, 1e8};
}

inline PropertyInfo colourRange(std::string_view key) {
    return {key, {}, {}, PropertyType::Colour, {}, 0, 0xffffff};
}

} // namespace throng
