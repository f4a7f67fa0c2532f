// throng._native, which the package wraps. python/throng/_native.pyi has its types.

#include "core/analysis/heat_map.h"
#include "core/analysis/meter.h"
#include "core/formats/assignment.h"
#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/report_file.h"
#include "core/formats/scene/schema.h"
#include "core/formats/tables/csv.h"
#include "core/recording/frame_sampler.h"
#include "core/scene/properties.h"
#include "python/native/documents.h"
#include "python/native/joints.h"
#include "python/native/pose_table.h"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <chrono>

namespace py = pybind11;

namespace throng::python {
namespace {

using Unlocked = py::call_guard<py::gil_scoped_release>;

/// For long work without the interpreter's lock. Throws KeyboardInterrupt after a Ctrl+C.
void heedSignals() {
    using Clock = std::chrono::steady_clock;
    thread_local Clock::time_point next;
    if (Clock::now() < next)
        return;
    const py::gil_scoped_acquire lock;
    if (PyErr_CheckSignals() != 0)
        throw py::error_already_set();
    next = Clock::now() + std::chrono::milliseconds(100);
}

/// It takes the vector's memory over.
template <class Value>
py::array arrayOf(std::vector<Value>&& values) {
    auto* kept = new std::vector<Value>(std::move(values));
    const py::capsule owner(kept, [](void* vector) { delete static_cast<std::vector<Value>*>(vector); });
    return py::array_t<Value>(std::ssize(*kept), kept->data(), owner);
}

py::dict columnsOf(PoseTable&& table) {
    PoseTable::Columns columns = std::move(table).take();
    const py::object words =
        py::module_::import("numpy").attr("array")(columns.words, py::arg("dtype") = "object");
    py::dict all;
    for (const char* heading : poseColumns)
        if (columns.numbers.contains(heading))
            all[heading] = arrayOf(std::move(columns.numbers[heading]));
        else if (columns.counts.contains(heading))
            all[heading] = arrayOf(std::move(columns.counts[heading]));
        else
            all[heading] = words[arrayOf(std::move(columns.texts.at(heading)))];
    return all;
}

std::vector<std::string> messagesOf(std::span<const Problem> problems) {
    std::vector<std::string> messages;
    for (const Problem& problem : problems)
        messages.push_back(problem.message);
    return messages;
}

double checked(const char* name, double value, const PropertyInfo& range) {
    if (const auto fault = faultIn(range, value))
        throw InputError(std::string(name) + ' ' + *fault);
    return value;
}

double frameRateOf(const Scene& scene, std::optional<double> fps) {
    return checked("fps", fps.value_or(scene.settings.frameRate),
                   *findProperty(settingsProperties(), "frame_rate"));
}

Simulation started(const Scene& scene) {
    return Simulation(scene, [](const Simulation&) { heedSignals(); });
}

/// A simulation that is measured as it goes.
struct Engine {
    Engine(const LoadedScene& document, std::optional<double> cellSize)
        : simulation(started(document.scene)), meter(document.scene, cellSize) {
        meter.add(simulation);
    }

    void step(std::int64_t count) {
        if (count < 0)
            throw InputError("the count of steps must be 0 or more, not " + std::to_string(count));
        for (; count > 0; --count) {
            simulation.step();
            meter.add(simulation);
            heedSignals();
        }
    }

    py::dict record(std::optional<double> fps) {
        const double rate = frameRateOf(simulation.scene(), fps);
        PoseTable table;
        std::int64_t frames = 0;
        FrameSampler sampler(0, infinity, rate, [&](const Frame& frame) {
            table.add(frames, static_cast<double>(frames) / rate, frame);
            ++frames;
            return true;
        });
        {
            const py::gil_scoped_release unlocked;
            for (sampler.sample(simulation); !simulation.ending(); sampler.sample(simulation))
                step(1);
        }
        return columnsOf(std::move(table));
    }

    /// Looking at a step out of turn would change later measures, so a copy of the meter does.
    Measures measures() const {
        Meter copy = meter;
        copy.catchUp(simulation.frame());
        return copy.measures();
    }

    py::tuple heatMap(const std::string& key, const std::optional<std::string>& level) const {
        const auto kind = std::ranges::find(heatKinds(), key, &HeatKind::key);
        if (kind == heatKinds().end())
            throw InputError("there is no map of " + inQuotes(key));
        const Measures all = measures();
        const auto chosen =
            level ? std::ranges::find(all.levels, *level, &LevelMeasures::name) : all.levels.begin();
        if (chosen == all.levels.end())
            throw InputError("no level is called " + inQuotes(level.value_or("")));
        HeatMap map = heatMapOf(all, *kind, chosen->id);
        const Vec2 far = map.corner + Vec2{1.0 * map.columns, 1.0 * map.rows} * map.cellSize;
        return py::make_tuple(arrayOf(std::move(map.values)).attr("reshape")(map.rows, map.columns),
                              py::make_tuple(map.corner.x, far.x, map.corner.y, far.y));
    }

    Simulation simulation;
    Meter meter;
};

/// A path in a message need not be UTF-8.
void translateErrors(py::module_& module) {
    static const py::handle error = py::exception<InputError>(module, "Error").release();
    error.attr("__module__") = "throng";
    // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the type
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        const auto raise = [](const std::exception& cause) {
            PyErr_SetObject(error.ptr(), py::bytes(cause.what()).attr("decode")("utf-8", "replace").ptr());
        };
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const InputError& cause) {
            raise(cause);
        } catch (const WriteError& cause) {
            raise(cause);
        } catch (const std::invalid_argument& cause) {
            raise(cause);
        }
    });
}

void bindDocument(py::module_& module) {
    py::class_<LoadedScene>(module, "Document")
        .def(py::init<>())
        .def_static("open", openDocument, Unlocked())
        .def_static("from_json", documentFrom, Unlocked())
        .def("save", saveDocument, Unlocked())
        .def(
            "json", [](const LoadedScene& document) { return sceneText(document.scene); }, Unlocked())
        .def("assign", [](LoadedScene& document,
                          std::string_view assignment) { applyAssignment(document.scene, assignment); })
        .def("warnings", [](const LoadedScene& document) { return messagesOf(document.warnings); })
        .def("joints", [](const LoadedScene& document, const std::string& name, std::optional<double> fps,
                          const std::filesystem::path& workFolder) {
            JointPaths paths;
            {
                const py::gil_scoped_release unlocked;
                paths = jointPathsOf(started(document.scene), name, frameRateOf(document.scene, fps),
                                     workFolder, heedSignals);
            }
            return py::make_tuple(
                paths.names, paths.parents, paths.firstFrame,
                arrayOf(std::move(paths.places)).attr("reshape")(-1, paths.names.size(), 3));
        });
}

void bindEngine(py::module_& module) {
    py::class_<Engine>(module, "Engine")
        .def(py::init([](const LoadedScene& document, std::optional<double> cell) {
            if (cell && !(*cell >= HeatGrid::leastCellSize && *cell <= HeatGrid::mostCellSize))
                throw InputError("cell must be from " + jsonNumber(HeatGrid::leastCellSize) + " to " +
                                 jsonNumber(HeatGrid::mostCellSize));
            const py::gil_scoped_release unlocked;
            return std::make_unique<Engine>(document, cell);
        }))
        .def("step", &Engine::step, Unlocked())
        .def("record", &Engine::record)
        .def("heat_map", &Engine::heatMap)
        .def("time", [](const Engine& engine) { return engine.simulation.time(); })
        .def("has_ended", [](const Engine& engine) { return engine.simulation.ending().has_value(); })
        .def(
            "problems", [](const Engine& engine) { return messagesOf(engine.simulation.problems()); },
            Unlocked())
        .def(
            "report",
            [](const Engine& engine) { return reportText(engine.simulation.report(), engine.measures()); },
            Unlocked())
        .def(
            "json", [](const Engine& engine) { return sceneText(engine.simulation.scene()); }, Unlocked())
        .def(
            "adopt",
            [](Engine& engine, const LoadedScene& edited) {
                engine.simulation.apply(editOf(engine.simulation.scene(), edited.scene));
            },
            Unlocked())
        .def("frame", [](const Engine& engine) {
            PoseTable table;
            table.add(engine.simulation.steps(), engine.simulation.time(), engine.simulation.frame());
            return columnsOf(std::move(table));
        });
}

} // namespace
} // namespace throng::python

PYBIND11_MODULE(_native, module) {
    using namespace throng;
    python::translateErrors(module);
    python::bindDocument(module);
    python::bindEngine(module);
    module.attr("version") = THRONG_VERSION;
    module.attr("step_seconds") = Simulation::stepSeconds;
    module.attr("most_threads") = mostThreads;
    module.attr("most_warnings") = mostProblemsTold;
    module.def("schema", sceneSchema);
    module.def("use_threads", useThreads);
}
