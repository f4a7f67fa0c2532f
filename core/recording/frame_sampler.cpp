#include "core/recording/frame_sampler.h"

namespace throng {

FrameSampler::FrameSampler(double from, double to, double fps, FrameSink sink)
    : _from(from), _to(to), _fps(fps), _sink(std::move(sink)) {}

bool FrameSampler::sample(const Simulation& simulation) {
    if (!samplePast(simulation))
        return false;
    if (done() || nextTime() > simulation.time() + sameMoment)
        return true;
    ++_handedOn;
    return _sink(simulation.frame());
}

bool FrameSampler::samplePast(const Simulation& simulation) {
    while (!done() && nextTime() < simulation.time() - sameMoment) {
        const Frame frame = simulation.frameAt(nextTime());
        ++_handedOn;
        if (!_sink(frame))
            return false;
    }
    return true;
}

bool FrameSampler::done() const {
    return nextTime() > _to + sameMoment;
}

double FrameSampler::nextTime() const {
    return _from + static_cast<double>(_handedOn) / _fps;
}

} // namespace throng
