#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace throng {

/// Things that are made once, by the first thread that asks.
template <class Key, class Thing>
class Shelf {
public:
    template <class Make>
    const Thing& get(const Key& key, Make make) {
        std::unique_lock lock(_mutex);
        Slot& slot = _slots[key];
        lock.unlock();
        std::call_once(slot.made, [&] { slot.thing.reset(new const Thing(make())); }); // it may be immovable
        return *slot.thing;
    }

private:
    struct Slot {
        std::once_flag made;
        std::unique_ptr<const Thing> thing;
    };

    std::mutex _mutex;
    std::map<Key, Slot> _slots;
};

} // namespace throng
