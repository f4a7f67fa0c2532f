#pragma once

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace throng {

/// Reads and plays a GLB by the specification.
class GlbPlayer {
public:
    explicit GlbPlayer(std::string bytes) : _bytes(std::move(bytes)) {
        const auto jsonSize = wordsAt<std::uint32_t>(12, 1)[0];
        json = QJsonDocument::fromJson(QByteArray(_bytes.data() + 20, jsonSize));
        _buffer = 20 + jsonSize + 8;
    }

    bool isWhole() const {
        return _bytes.starts_with("glTF") && wordsAt<std::uint32_t>(8, 1)[0] == _bytes.size();
    }

    int nodeNamed(const std::string& name) const {
        const QJsonArray nodes = json["nodes"].toArray();
        for (int node = 0; node < nodes.size(); ++node)
            if (nodes.at(node)["name"].toString().toStdString() == name)
                return node;
        return -1;
    }

    QJsonValue partsOf(int node) const {
        return json["meshes"][json["nodes"][node]["mesh"].toInt(-1)]["primitives"];
    }

    template <class Word = float>
    std::vector<Word> accessor(const QJsonValue& number) const {
        const QJsonValue item = json["accessors"][number.toInt()];
        const int width = item["type"] == "SCALAR" ? 1 : item["type"] == "VEC3" ? 3 : 4;
        const int view = json["bufferViews"][item["bufferView"].toInt()]["byteOffset"].toInt();
        return wordsAt<Word>(_buffer + view + item["byteOffset"].toInt(), item["count"].toInt() * width);
    }

    std::vector<double> valueAt(int node, const QString& path, double time) const {
        const QJsonValue animation = json["animations"][0];
        for (const QJsonValue channel : animation["channels"].toArray())
            if (channel["target"]["node"] == node && channel["target"]["path"] == path)
                return sample(animation["samplers"][channel["sampler"].toInt()], time);
        std::vector<double> value;
        for (const QJsonValue number : json["nodes"][node][path].toArray())
            value.push_back(number.toDouble());
        value.resize(4);
        return value;
    }

    QJsonDocument json;

private:
    template <class Word>
    std::vector<Word> wordsAt(std::size_t offset, std::size_t count) const {
        std::vector<Word> words(count);
        const std::string bytes = _bytes.substr(offset, count * sizeof(Word));
        std::memcpy(words.data(), bytes.data(), bytes.size());
        return words;
    }

    std::vector<float> keysOf(const QJsonValue& number) const {
        if (!json["accessors"][number.toInt()]["normalized"].toBool())
            return accessor(number);
        std::vector<float> keys;
        for (const std::int16_t key : accessor<std::int16_t>(number))
            keys.push_back(static_cast<float>(key) / INT16_MAX);
        return keys;
    }

    std::vector<double> sample(const QJsonValue& sampler, double time) const {
        const std::vector<float> times = accessor(sampler["input"]);
        const std::vector<float> values = keysOf(sampler["output"]);
        const std::size_t width = values.size() / times.size();
        const std::size_t after = std::upper_bound(times.begin(), times.end(), time) - times.begin();
        const std::size_t from = std::max<std::size_t>(after, 1) - 1;
        const std::size_t to = sampler["interpolation"] == "STEP" ? from : std::min(after, times.size() - 1);
        const double share = from == to ? 0 : (time - times[from]) / (times[to] - times[from]);
        std::vector<double> value(width);
        for (std::size_t i = 0; i < width; ++i)
            value[i] = std::lerp(values[from * width + i], values[to * width + i], share);
        return value;
    }

    std::string _bytes;
    std::size_t _buffer;
};

} // namespace throng
