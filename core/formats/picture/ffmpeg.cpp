#include "core/formats/picture/film_writer.h"
#include "core/formats/work_file.h"
#include "core/formats/writers.h"

#include <QFile>
#include <QImage>
#include <QProcess>
#include <QStandardPaths>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace throng::picture {
namespace {

/// The options for the best H.264 encoder that this ffmpeg has, or none. Left to itself, one that was built
/// without GPL code takes MPEG-4 Part 2, which browsers do not play.
QString encoderOf(const QString& program) {
    QProcess listing;
    listing.start(program, {"-hide_banner", "-encoders"});
    listing.waitForFinished(-1);
    const QByteArray encoders = listing.readAllStandardOutput();
    if (encoders.contains(" libx264 "))
        return "-c:v libx264 -crf 18 -preset veryfast";
    if (encoders.contains(" libopenh264 "))
        return "-c:v libopenh264 -qmin 18 -qmax 18";
    return {};
}

/// The video that all players take has colour for each two by two pixels.
constexpr int videoGrain = 2;

/// An MP4 file in H.264 that the program ffmpeg makes of pictures. All throw WriteError.
class VideoWriter : public FilmWriter {
public:
    VideoWriter(const std::filesystem::path& path, const ExportOptions& options)
        : FilmWriter(options, usualFilmSide, videoGrain), _file(path) {
        const QString program = QStandardPaths::findExecutable("ffmpeg");
        if (program.isEmpty())
            _file.fail("video needs the program ffmpeg, which is not on the PATH. Install it with \"sudo apt "
                       "install "
                       "ffmpeg\" or from ffmpeg.org, or export a PNG sequence, which does without");

        const QString encoder = encoderOf(program);
        if (encoder.isEmpty())
            _file.fail(
                "video needs H.264, and " + program.toStdString() +
                " lists neither libx264 nor libopenh264 among its encoders. Install an ffmpeg that has "
                "one, or export a PNG sequence, which does without");

        // Players expect HD's colours, in 4:2:0.
        QStringList arguments =
            QString(
                "-v error -y -f rawvideo -pixel_format rgb32 -video_size %1x%2 -framerate %3 -i pipe:0 "
                "-vf scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 -color_primaries bt709 "
                "-color_trc bt709 %4 -movflags +faststart -f mp4")
                .arg(size().width)
                .arg(size().height)
                .arg(options.fps, 0, 'f', 12)
                .arg(encoder)
                .split(' ');
        arguments.append("file:" + QFile(_file.path()).fileName());
#ifdef Q_OS_UNIX
        // Ctrl+C goes to the whole process group, and is for this program to handle.
        _process.setChildProcessModifier([] { setpgid(0, 0); });
#endif
        _process.setStandardOutputFile(QProcess::nullDevice());
        _process.start(program, arguments);
        if (!_process.waitForStarted(-1))
            fail();
    }

    ~VideoWriter() override {
        _process.kill();
        _process.waitForFinished(-1);
    }

protected:
    void write(const QImage& image) override {
        if (_process.state() != QProcess::Running)
            fail();
        _process.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
        while (_process.bytesToWrite() > 0)
            if (!_process.waitForBytesWritten(-1))
                fail();
    }

    void finish() override {
        _process.closeWriteChannel();
        _process.waitForFinished(-1);
        // Some versions tell of a failed last write and still end with status 0.
        _process.setReadChannel(QProcess::StandardError);
        if (_process.exitStatus() != QProcess::NormalExit || _process.exitCode() != 0 ||
            _process.bytesAvailable() > 0)
            fail();
        _file.commit();
    }

private:
    [[noreturn]] void fail() {
        _process.closeWriteChannel();
        _process.waitForFinished();
        const QByteArray said = _process.readAllStandardError().trimmed().split('\n').first();
        _file.fail("ffmpeg failed: " +
                   (said.isEmpty() ? "it ended early and gave no reason" : said.toStdString()));
    }

    WorkFile _file;
    QProcess _process;
};

} // namespace

std::unique_ptr<FrameWriter> makeVideoWriter(const std::filesystem::path& path,
                                             const ExportOptions& options) {
    return std::make_unique<VideoWriter>(path, options);
}

} // namespace throng::picture
