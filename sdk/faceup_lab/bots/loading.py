"""From a name on the command line to a bot."""

import inspect
import sys
from functools import reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType

from faceup_client.playing import Bot
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from faceup_lab.bots.simple import GreedyBot, random_bot
from faceup_lab.errors import CannotPlay, described
from faceup_sdk.missing import NotInstalled

BUILT_IN = ("random", "greedy", "solver")
BOT_NAMES = "file.py:function, module:function, random, greedy or solver"


def load_bot(name: str, **for_solver: float) -> Bot:
    try:
        if name == "solver":  # imported only now, as its extra may be missing
            bot: Bot = resolve_name("faceup_lab.bots.solver:SolverBot")(**for_solver)
            return bot
        if name in BUILT_IN:
            return random_bot if name == "random" else GreedyBot()
        return _load_custom(name)
    except (CannotPlay, NotInstalled):
        raise
    except (Exception, SystemExit) as error:
        raise CannotPlay(f"{name} could not be loaded: {described(error)}") from None


def load_no_undo_bot(game: Game) -> Bot:
    """What `solver` means in a hidden game that allows no undo."""
    try:
        bot: Bot = resolve_name("faceup_lab.bots.no_undo:NoUndoBot")(game)
    except RuntimeError as error:
        raise CannotPlay(str(error)) from error
    return bot


def warm_up(name: str, game: str) -> None:
    """Loads the compiled solver for a bot that uses it, which should not happen on the clock."""
    if name == "solver" or "faceup_solver" in sys.modules:
        solve = (
            "faceup_solver.process:solve_in_child" if name == "solver" else "faceup_solver:solve"
        )
        try:
            resolve_name(solve)(GAMES[game], deal(GAMES[game], "1"), positions=0)
        except RuntimeError as error:
            raise CannotPlay(str(error)) from error


def _load_custom(name: str) -> Bot:
    source, _, function = name.rpartition(":")
    if not (source and all(part.isidentifier() for part in function.split("."))):
        hint = f". Name its function too, as in {name}:play" if name.endswith(".py") else ""
        raise CannotPlay(f"a bot is {BOT_NAMES}, not {name!r}{hint}")
    module = _from_file(Path(source).expanduser()) if source.endswith(".py") else _imported(source)
    try:
        bot = reduce(getattr, function.split("."), module)
    except AttributeError:
        own = (key for key, value in vars(module).items() if inspect.getmodule(value) is module)
        offer = f". It has {listed}" if (listed := ", ".join(own)) else ""
        raise CannotPlay(f"{source} has no {function}{offer}") from None
    if inspect.isclass(bot):
        raise CannotPlay(f"{name} is a class. Name an instance of it, or a function")
    if not callable(bot) or inspect.iscoroutinefunction(bot):
        raise CannotPlay(f"{name} is not a plain function, from an attempt to its moves")
    return bot


def _from_file(file: Path) -> ModuleType:
    """As Python would run it, beside its own modules, but not as `__main__`."""
    try:
        source = file.read_bytes()
    except OSError as error:
        raise CannotPlay(f"cannot read {file}: {error.strerror}") from None
    file = file.resolve()
    sys.path.insert(0, str(file.parent))
    stem = file.stem.replace(".", "_")  # pickle would take a dot for a package's
    name = f"_bot_{stem}" if stem in sys.modules else stem
    spec = spec_from_file_location(name, file)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    _alias_as_main(name)
    # Cached bytecode could miss an edit made within the same second.
    exec(compile(source, file, "exec"), vars(module))
    return module


def _imported(module: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    _alias_as_main(module)
    return import_module(module)


def _alias_as_main(module: str) -> None:
    """What the bot's file pickled while it ran as a script names its classes as `__main__`'s."""

    def look_up(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(sys.modules.get(module), name)

    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__getattr__"] = look_up
