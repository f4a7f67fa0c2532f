// A program written against release 1.0. Every 1.x must build and pass it as it stands.

#include "expect.h"

#include <throng/geometry.h>

using namespace throng;

int main() {
    const std::vector<Polygon> squares{rectangle({{0, 0}, {2, 2}}), rectangle({{1, 1}, {3, 3}})};
    const std::vector<Polygon> both = merged(squares);
    expect(both.size() == 1 && areaOf(both[0]) == 7, "merged");
    expect(areaOf(subtracted(both, std::span(squares).first(1)).at(0)) == 3, "subtracted");
    expect(contains(both[0], {2.5, 2.5}) && !crossesItself(both[0].outline), "contains");
    expect(boundsOf(both[0].outline).centre() == Vec2{1.5, 1.5}, "boundsOf");
    expect(distance(Segment{{0, 0}, {4, 0}}, Vec2{1, 3}) == 3 && length(Vec2{3, 4}) == 5, "distance");
}
