"""Makes the portable archive of a build against a conda environment. `./dev package` calls it.

Usage: bundle.py BUILD ENVIRONMENT OUTPUT_FOLDER
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
NEWEST_GLIBC = (2, 17)
PROGRAMS = ("throng", "throng-headless")
PLUGINS = ("platforms/libqxcb", "platforms/libqoffscreen", "imageformats/libqjpeg", "imageformats/libqsvg",
           "iconengines/libqsvgicon", "platforminputcontexts/libcomposeplatforminputcontextplugin")
DATA = {"share/X11/xkb": "share/xkb", "share/X11/locale": "share/locale",
        "fonts/DejaVuSans.ttf": "share/fonts/DejaVuSans.ttf"}
# conda-forge's packages of these have no licence text, so that of Debian's is taken.
IN_DEBIAN = {"libfreetype6": "libfreetype6", "libgcc": "libgcc-s1", "libsqlite": "libsqlite3-0",
             "libstdcxx": "libstdc++6"}
GLIBC = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util))\.so")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def libraries_of(binary: Path) -> dict[str, Path]:
    """By the name that they are asked for."""
    found = re.findall(r"^\s*(\S+) => (/.*) \(0x", output_of("ldd", binary), re.MULTILINE)
    return {name: Path(path).resolve() for name, path in found if not GLIBC.match(name)}


def refuse_new_glibc(binary: Path) -> None:
    for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", output_of("objdump", "--private-headers", binary)):
        if (int(major), int(minor)) > NEWEST_GLIBC:
            sys.exit(f"{binary} needs glibc {major}.{minor}")


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, dirs_exist_ok=True)
    else:
        shutil.copy(source, target)


def copy_copyright(debian_package: str, folder: Path) -> None:
    copy(Path("/usr/share/doc", debian_package, "copyright"), folder / "copyright")


def add_licences(taken: set[Path], environment: Path, folder: Path) -> None:
    """Of each package that a file was taken from, and of those whose headers are compiled in."""
    index = []
    for record in sorted((environment / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        own = {(environment / file).resolve() for file in package["files"]}
        if package["name"] in ("cli11", "libboost-headers", "nlohmann_json") or any(
                path in own or path.is_dir() and any(path in file.parents for file in own) for path in taken):
            index.append(f"{package['name']} {package['version']}: {package['license']}\n")
            if package["name"] in IN_DEBIAN:
                copy_copyright(IN_DEBIAN[package["name"]], folder / package["name"])
            else:
                copy(Path(package["extracted_package_dir"], "info", "licenses"), folder / package["name"])
    for path in sorted(path for path in taken if environment not in path.parents):
        name = output_of("dpkg-query", "--search", path).split(":")[0]
        index.append(f"{name}: from Debian\n")
        copy_copyright(name, folder / name)
    copy(Path("/usr/share/common-licenses"), folder / "common-licenses")  # to which Debian's files refer
    (folder / "index.txt").write_text("".join(index))


def lay_out(build: Path, environment: Path, top: Path) -> None:
    output_of("cmake", "--install", build, "--prefix", top, "--component", "program", "--strip")
    (top / "bin").rename(top / "libexec")
    (top / "libexec/qt.conf").write_text("[Paths]\nPrefix=..\nPlugins=lib/plugins\n")
    for program in PROGRAMS:
        copy(HERE / "launch.sh", top / "bin" / program)
    copy(HERE / "fonts.conf", top / "share/fonts/fonts.conf")

    plugins = {top / f"lib/plugins/{name}.so": environment / f"lib/qt6/plugins/{name}.so" for name in PLUGINS}
    programs = [top / "libexec" / program for program in PROGRAMS]
    libraries = {top / "lib" / name: path for binary in [*programs, *plugins.values()]
                 for name, path in libraries_of(binary).items()}
    data = {top / target: (environment / source).resolve() for source, target in DATA.items()}
    sources = plugins | libraries | data
    for target, source in sources.items():
        copy(source, target)
    for binary in [*programs, *plugins, *libraries]:
        refuse_new_glibc(binary)
        up = "../" * (len(binary.relative_to(top).parts) - 1)
        # An RPATH, unlike a RUNPATH, comes before the LD_LIBRARY_PATH of a studio's other programs.
        output_of(environment / "bin/patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{up}lib", binary)
    add_licences(set(sources.values()), environment, top / "share/doc/throng/licences")


def main() -> None:
    build, environment, output = (Path(argument).resolve() for argument in sys.argv[1:])
    name = output_of(build / "throng-headless", "--version").strip().replace(" ", "-") + "-linux-x86_64"
    with tempfile.TemporaryDirectory() as stage:
        lay_out(build, environment, Path(stage, name))
        print(shutil.make_archive(str(output / name), "gztar", stage, name, owner="root", group="root"))


if __name__ == "__main__":
    main()
