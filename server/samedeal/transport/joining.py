"""Joins the client's modules into one script, and its style sheets into one, as the server starts.

Over HTTP/1.1 a browser fetches six files at a time, so a hundred modules cost a phone some sixteen round trips.
"""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";$', re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)(?!\.[A-Z])')  # not a type in a comment
_EXPORT = re.compile(r"^export (?:\{\};|((?:const|class|(?:async )?function\*?) ([\w$]+)))", re.MULTILINE)
_ANY_OTHER = re.compile(r"^(?:import(?!\()|export)\b.*|^.*\bimport\.meta\b.*", re.MULTILINE)
_RELATIVE_URL = re.compile(r'url\("([\w./-]+)"\)')
_LOADER = """const $loaded = {};
export const $load = (path) => ($loaded[path] ??= $modules[path]());
"""


def join_modules(sources: Mapping[str, str], entry: str, apart: Collection[str] = ()) -> dict[str, str]:
    """Each module becomes a function that runs when it is first imported, and returns its exports.

    That is what a browser does too, given that imports make no circle and that no export is assigned again.
    Returns the scripts by path. A module in `apart` gets one of its own, which is fetched only when `import()` asks.
    """
    shared = _functions(sources, entry, apart)
    scripts = {entry: f'export const $modules = {_table(shared)};\n{_LOADER}$load("{entry}");\n'}
    for path in apart:
        own = {name: function for name, function in _functions(sources, path, ()).items() if name not in shared}
        scripts[path] = (
            f'import {{ $modules, $load }} from "./{posixpath.relpath(entry, posixpath.dirname(path) or ".")}";\n'
            f"Object.assign($modules, {_table(own)});\n"
            f'export const {{ {_exports(sources[path])} }} = $load("{path}");\n'
        )
    return scripts


def _functions(sources: Mapping[str, str], entry: str, apart: Collection[str]) -> dict[str, str]:
    functions: dict[str, str] = {}
    waiting = [entry]
    while waiting:
        if (path := waiting.pop()) not in functions:
            functions[path], imported = _as_function(path, sources[path], apart)
            waiting += imported
    return functions


def _table(functions: Mapping[str, str]) -> str:
    return "{\n" + "".join(f'"{path}": {functions[path]},\n' for path in sorted(functions)) + "}"


def _exports(source: str) -> str:
    return ", ".join(name for _, name in _EXPORT.findall(source) if name)


def join_styles(sources: Mapping[str, str], paths: Iterable[str]) -> str:
    return "".join(_from_the_root(path, sources[path]) for path in paths)


def _as_function(path: str, source: str, apart: Collection[str]) -> tuple[str, list[str]]:
    imported: list[str] = []

    def load(relative: str) -> str:
        imported.append(_beside(path, relative))
        return f'$load("{imported[-1]}")'

    def bind(match: re.Match[str]) -> str:
        names = (match[1] or "{}").replace(" as ", ": ")
        return f"const {names} = {load(match[2])};"

    def load_late(match: re.Match[str]) -> str:
        target = _beside(path, match[1])
        return f'import("./{target}")' if target in apart else f"Promise.resolve().then(() => {load(match[1])})"

    body = _IMPORT.sub(bind, _EXPORT.sub(r"\1", source))
    body = _LATE_IMPORT.sub(load_late, body)
    if other := _ANY_OTHER.search(body):
        allowed = "import by name, and export a const, a function or a class where it is declared"
        raise ValueError(f"{path} cannot be joined because of `{other[0]}`: {allowed}")
    return f"() => {{\n{body}\nreturn {{ {_exports(source)} }};\n}}", imported


def _from_the_root(path: str, sheet: str) -> str:
    return _RELATIVE_URL.sub(lambda match: f'url("{_beside(path, match[1])}")', sheet)


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
