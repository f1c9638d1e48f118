"""Has CMake build the Python package's extension module. pyproject.toml says the rest."""

import os
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        # ARCUT_BUILD_FOLDER names a CMake folder whose library is built already.
        folder = os.environ.get("ARCUT_BUILD_FOLDER", self.build_temp)
        options = [
            "-DARCUT_PYTHON=ON",
            f"-DPython_EXECUTABLE={sys.executable}",
            f"-Dpybind11_DIR={pybind11.get_cmake_dir()}",
        ]
        if folder == self.build_temp:
            Path(folder, "CMakeCache.txt").unlink(missing_ok=True)  # it names the tools of pip's last build
            options += ["-DARCUT_COMMAND=OFF", "-DARCUT_INSTALL=OFF"]
        package = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        os.environ.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
        subprocess.check_call(["cmake", "-S", ".", "-B", folder, *options])
        subprocess.check_call(["cmake", "--build", folder, "--target", "arcut_python"])
        subprocess.check_call(["cmake", "--install", folder, "--component", "python", "--prefix", package])


def build_inputs() -> list[str]:
    """CMake finds these by itself. Listing them puts them in the source distribution."""
    folders = ("cmake", "core", "native/include", "native/support", "native/python/bindings")
    files = [path.as_posix() for folder in folders for path in Path(folder).rglob("*") if path.is_file()]
    return ["CMakeLists.txt", "native/CMakeLists.txt", "native/python/CMakeLists.txt", *sorted(files)]


setup(
    ext_modules=[Extension("arcut._core", sources=build_inputs())],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build/setuptools"}},
)
