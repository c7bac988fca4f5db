"""The child process of the debugger, which runs a user's code and records it."""

import _thread
import ast
import atexit
import builtins
import copy
import gc
import io
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

from mazes.debugger.recorder import streams
from mazes.debugger.recorder.calls import CallHooks
from mazes.debugger.recorder.changes import ChangeHooks
from mazes.debugger.recorder.drawing import does_work
from mazes.debugger.recorder.encoding import Encoder
from mazes.debugger.recorder.frames import FrameHooks
from mazes.debugger.recorder.log import EventLog
from mazes.debugger.recorder.rewrite_names import NameRewriter
from mazes.debugger.recorder.rewrite_objects import ObjectRewriter
from mazes.debugger.recorder.skipping import functions_in, skipped_in, skipping
from mazes.debugger.recorder.syntax import add_lines, compile_with
from mazes.debugger.trace.events import Asking, Compiled, FunctionInfo, ScriptEnding, Value
from mazes.debugger.trace.programs import CallProgram, ScriptProgram, Skips
from mazes.system.channel import Channel
from mazes.user_code.bytecode import codes_in

_run: "_Run | None" = None


def compile_file(path: str, tree: ast.Module | None = None) -> CodeType:
    """For the entry of a CallProgram: the code of a file, or of `tree` in it, to be recorded."""
    assert _run, "this process is not recording"
    return _run.compile(path, tree)


def record_imports(files: tuple[str, ...]) -> None:
    """For the entry of a CallProgram: record these files from here on, importing them afresh."""
    assert _run, "this process is not recording"
    for name, module in list(sys.modules.items()):
        if getattr(module, "__file__", None) in files:
            del sys.modules[name]
    _run._record_loaded(files)


def encode(value: Any) -> Value:
    """For the entry of a CallProgram: a value as the trace has it."""
    assert _run, "this process is not recording"
    return _run._encoder.encode(value)


def announce(message: object) -> None:
    """For the entry of a CallProgram: tell the session something."""
    assert _run, "this process is not recording"
    _run._channel.send(message)


def record(channel: Channel, program: ScriptProgram | CallProgram, max_lines: int) -> None:
    """The child's whole life."""
    global _run
    _run = _Run(channel, max_lines)
    _run.run(program)


class _Run:
    def __init__(self, channel: Channel, max_lines: int) -> None:
        self._channel = channel
        self._log = EventLog(channel.send)
        self._encoder = Encoder(self._log, self._open)
        changes = ChangeHooks(self._encoder, self._log)
        self._frames, self._calls = (
            FrameHooks(changes, max_lines, self._at_limit),
            CallHooks(changes),
        )
        self._hooks: dict[str, object] = {
            "frames": self._frames,
            "changes": changes,
            "calls": self._calls,
        }
        self._hooks |= {"log": self._log, "encoder": self._encoder, "type": type, "int": int}
        self._functions: list[FunctionInfo] = []
        self._folders: list[str] = []  # modules that lie in these are recorded too
        self._wanted: set[str] = set()
        self._files = 0
        self._skips = Skips()
        self._opened: set[type] = set()
        self._spare = bytes(2**25)  # given back when memory runs out, so that we can say so
        self._exit = os._exit

    def run(self, program: ScriptProgram | CallProgram) -> NoReturn:
        self._output = streams.Capture(self._log.print)
        if program.stdin == "ask":
            streams.ask_for_input(self._ask)
        self._take_over()
        pid, main = os.getpid(), ModuleType("__main__")
        try:
            if isinstance(program, ScriptProgram):
                exec(self._prepare(program, main), vars(main))
                ending = ScriptEnding("finished")
            else:
                self._record_loaded(program.files)
                ending = ScriptEnding("finished", result=program.entry(*program.args))
        except BaseException as error:
            self._spare = b""
            ending = self._ending(error)
        if os.getpid() != pid:  # the script forked, and this is the copy
            self._exit(int(ending.status != "finished"))
        if ending.status != "stopped":
            threading._shutdown()  # type: ignore[attr-defined]
            atexit._run_exitfuncs()
            self._log.quietly(self._close_files, main)
        self._end(ending)

    def _close_files(self, main: ModuleType) -> None:
        """Python writes out files that were left open as it exits, and so must we."""
        for obj in gc.get_objects():
            if issubclass(type(obj), io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
                with suppress(Exception):
                    obj.flush()
        for name, value in list(vars(main).items()):
            if hasattr(type(value), "__del__"):
                vars(main)[name] = value = None

    def _end(self, ending: ScriptEnding) -> NoReturn:
        self._output.finish()
        self._log.flush()
        self._channel.send(ending)
        self._exit(0)

    def _at_limit(self) -> NoReturn:
        self._end(ScriptEnding("stopped", f"It ran {self._log.lines:,} lines"))

    def _ending(self, error: BaseException) -> ScriptEnding:
        frames = self._frames
        number = frames.exceptions if frames.has_reported(error) else 0
        kind, _, message = frames.words_for(error).partition(": ")
        if isinstance(error, SystemExit) and error.code in (0, None):
            return ScriptEnding("finished", type=kind)
        if isinstance(error, MemoryError):
            return ScriptEnding("stopped", "It ran out of memory", exception=number)
        if isinstance(error, SyntaxError) and error.filename in self._encoder.files:
            file = self._encoder.files[error.filename]
            return ScriptEnding("error", "", kind, error.msg, file, error.lineno)
        return ScriptEnding("error", "", kind, message, exception=number)

    def _ask(self) -> str | None:
        self._log.flush()
        self._channel.send(Asking())
        answer: str | None = self._channel.receive()[0]
        self._log.print(f"{answer or ''}\n", False)
        return answer

    # Compiling

    def compile(
        self, path: str, part: ast.Module | None = None, text: str | None = None
    ) -> CodeType:
        data = Path(path).read_bytes() if text is None else text.encode(errors="replace")
        skipped: dict[Any, bool] = {}
        file, known = self._files, len(self._functions)
        self._files += 1
        self._encoder.files[path] = file
        try:
            original = compile(part or data, path, "exec", dont_inherit=True)
            with warnings.catch_warnings(action="ignore"):
                tree = copy.deepcopy(part) or ast.parse(data, path)
            skipped = skipped_in(tree, self._skips, is_main=not file)
            working = {it for _, it in functions_in(tree) if it not in skipped and does_work(it)}
            with skipping(skipped, file):
                ObjectRewriter(tree).visit(tree)
                add_lines(tree, file)
                NameRewriter(original, file, self._functions, working).visit(tree)
            return compile_with(self._hooks, tree, path)
        finally:
            try:
                text = decode_source(data)
            except (SyntaxError, ValueError):
                text = data.decode(errors="replace")
            lines = tuple(range(it.lineno + 1, it.end_lineno + 1) for it in skipped)
            self._channel.send(Compiled(path, text, self._functions[known:], lines))

    def _is_wanted(self, path: str) -> bool:
        real = os.path.realpath(path)
        if real in self._wanted:
            return True
        installed = "site-packages" in real or real.startswith(_NOT_THE_USERS)
        return not installed and any(real.startswith(folder + os.sep) for folder in self._folders)

    def _record_loaded(self, files: tuple[str, ...]) -> None:
        self._wanted = set(map(os.path.realpath, files))
        for module in list(sys.modules.values()):
            path = getattr(module, "__file__", None)
            if path and os.path.realpath(path) in self._wanted:
                _swap_code(vars(module).values(), self.compile(path))

    def _open(self, kind: type) -> None:
        """Have a queue's methods report their changes, though not their lines."""
        for base in set(kind.__mro__) - self._opened:
            self._opened.add(base)
            if base.__module__ in ("queue", "mazes.core.frontier"):
                path = str(sys.modules[base.__module__].__file__)
                with open(path, "rb") as source:
                    tree = ast.parse(source.read())
                code = compile_with(self._hooks, ObjectRewriter(tree).visit(tree), path)
                names = "_put", "_get", "push", "pop"
                _swap_code([vars(base).get(name) for name in names], code)
                self._calls.reporting.update(filter(callable, vars(base).values()))

    # Making this process look like plain Python

    def _prepare(self, script: ScriptProgram, main: ModuleType) -> CodeType:
        path = os.path.abspath(script.path)
        folder = os.path.dirname(os.path.realpath(path))
        sys.argv = [script.path, *script.args]
        sys.path.insert(0, folder)
        self._folders.append(folder)
        for name in list(sys.modules):  # our imports must not hide the script's own modules
            beside = os.path.join(folder, name.partition(".")[0] + ".py")
            if name not in _ALWAYS_LOADED and os.path.isfile(beside):
                del sys.modules[name]
        loader = SourceFileLoader("__main__", path)
        vars(main).update(__file__=path, __cached__=None, __loader__=loader, __builtins__=builtins)
        sys.modules["__main__"] = main
        self._skips = script.skips
        return self.compile(path, text=script.text)

    def _take_over(self) -> None:
        frames = self._frames
        get_code, start = SourceFileLoader.get_code, threading.Thread.start
        set_limit = sys.setrecursionlimit

        def get_recorded_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            if self._is_wanted(loader.path):
                return self.compile(loader.path)
            return get_code(loader, name)

        def start_thread(thread: threading.Thread) -> None:
            self._log.expect_threads()
            start(thread)

        def setrecursionlimit(limit: int, /) -> None:
            # A call through a hook takes two frames. Below 1, Python is left to refuse.
            set_limit(min(2 * limit + 100, 2**31 - 1) if 0 < limit < 2**31 else limit)
            frames.max_depth = limit

        def exit_at_once(status: int) -> NoReturn:
            if status:
                self._end(ScriptEnding("error", "", "SystemExit", str(status)))
            self._end(ScriptEnding("finished", type="SystemExit"))

        def keep_sending(sleep: Callable[[float], None] = time.sleep) -> None:
            while True:
                sleep(0.05)
                with suppress(MemoryError):
                    self._log.flush()

        def stop_recording() -> None:
            self._log.stop()
            self._output.forked()
            os._exit = self._exit

        def before_collecting(phase: str, details: dict[str, int]) -> None:
            if phase == "start" and details["generation"] == 2:
                self._encoder.sweep(now=True)

        SourceFileLoader.get_code = get_recorded_code  # type: ignore[method-assign, assignment]
        threading.Thread.start = start_thread  # type: ignore[method-assign, assignment]
        sys.setrecursionlimit, sys.getrecursionlimit = setrecursionlimit, lambda: frames.max_depth
        setrecursionlimit(frames.max_depth)
        sys.breakpointhook = self._calls.pause
        os._exit = exit_at_once
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=stop_recording)
        gc.callbacks.append(before_collecting)
        gc.set_threshold(_GARBAGE)
        _thread.start_new_thread(keep_sending, ())


_GARBAGE = 50_000  # new objects between collections: more than the events of one piece
_ALWAYS_LOADED = {"__main__", "abc", "codecs", "io", "os", "site", "stat", "sys", "time"}
_NOT_THE_USERS = tuple(
    os.path.dirname(os.path.realpath(path)) + os.sep
    for path in (os.__file__, os.path.dirname(os.path.dirname(__file__)))
)


def _swap_code(members: Any, module: CodeType) -> None:
    """Give functions that are already defined the code that they have in `module`."""
    codes = {(code.co_qualname, code.co_firstlineno): code for code in codes_in(module)}
    for member in list(members):
        if isinstance(member, type):
            _swap_code(
                [inner for inner in vars(member).values() if type(inner) is not type], module
            )
        elif type(member) is FunctionType and member.__code__.co_filename == module.co_filename:
            old = member.__code__
            member.__code__ = codes.get((old.co_qualname, old.co_firstlineno), old)
