"""Joins the client's modules into one script, and its style sheets into one, as the server starts.

Over HTTP/1.1 a browser fetches six files at a time, so a hundred modules cost a phone some sixteen round trips.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";$', re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)(?!\.[A-Z])')  # not a type in a comment
_EXPORT = re.compile(r"^export (?:\{\};|((?:const|class|(?:async )?function\*?) ([\w$]+)))", re.MULTILINE)
_ANY_OTHER = re.compile(r"^(?:import|export)\b.*|^.*\bimport\.meta\b.*", re.MULTILINE)
_RELATIVE_URL = re.compile(r'url\("([\w./-]+)"\)')
_LOADER = """const $loaded = {};
const $load = (path) => ($loaded[path] ??= $modules[path]());
"""


def join_modules(sources: Mapping[str, str], entry: str) -> str:
    """Each module becomes a function that runs when it is first imported, and returns its exports.

    That is what a browser does too, given that imports make no circle and that no export is assigned again.
    """
    functions: dict[str, str] = {}
    waiting = [entry]
    while waiting:
        if (path := waiting.pop()) not in functions:
            functions[path], imported = _as_function(path, sources[path])
            waiting += imported
    table = "".join(f'"{path}": {functions[path]},\n' for path in sorted(functions))
    return f'const $modules = {{\n{table}}};\n{_LOADER}$load("{entry}");\n'


def join_styles(sources: Mapping[str, str], paths: Iterable[str]) -> str:
    return "".join(_from_the_root(path, sources[path]) for path in paths)


def _as_function(path: str, source: str) -> tuple[str, list[str]]:
    imported: list[str] = []

    def load(relative: str) -> str:
        imported.append(_beside(path, relative))
        return f'$load("{imported[-1]}")'

    def bind(match: re.Match[str]) -> str:
        names = (match[1] or "{}").replace(" as ", ": ")
        return f"const {names} = {load(match[2])};"

    exports = ", ".join(name for _, name in _EXPORT.findall(source) if name)
    body = _IMPORT.sub(bind, _EXPORT.sub(r"\1", source))
    body = _LATE_IMPORT.sub(lambda match: f"Promise.resolve().then(() => {load(match[1])})", body)
    if other := _ANY_OTHER.search(body):
        allowed = "import by name, and export a const, a function or a class where it is declared"
        raise ValueError(f"{path} cannot be joined because of `{other[0]}`: {allowed}")
    return f"() => {{\n{body}\nreturn {{ {exports} }};\n}}", imported


def _from_the_root(path: str, sheet: str) -> str:
    return _RELATIVE_URL.sub(lambda match: f'url("{_beside(path, match[1])}")', sheet)


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
