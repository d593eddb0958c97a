"""Minesweeper as a Gymnasium environment. It needs the `gym` extra.

Make it with `gymnasium.make("livemines.gym:Minesweeper-v0", level="beginner")`.
"""

from typing import Any, get_args

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    error.add_note("Install livemines with its `gym` extra, or run `pip install gymnasium`.")
    raise

from _livemines_core.practice import FirstClick, Practice, size_named

__all__ = ["MinesweeperEnv"]

_COVERED = -1
_CODES = bytes.maketrans(b"#012345678", bytes([_COVERED % 256, *range(9)]))


class MinesweeperEnv(gymnasium.Env[NDArray[np.int8], np.int64]):
    """Action `y * width + x` reveals a cell. A win's reward is 1, and every other is 0.

    `reset(seed=S)` deals the first board of `livemines evaluate --seed S`, and `reset()` the next.
    Revealing an open cell does nothing, and an episode is truncated at one step for each cell.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (The library's shape.)

    def __init__(
        self,
        level: str = "beginner",
        first_click: FirstClick = "opening",
        render_mode: str | None = None,
    ) -> None:
        if first_click not in get_args(FirstClick):
            raise ValueError(f"first_click is 'opening' or 'safe', not {first_click!r}.")
        self._size = size = size_named(level)
        self._first_click = first_click
        self._game: Practice | None = None
        self._steps = 0
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(size.width * size.height)
        shape = size.height, size.width
        self.observation_space = gymnasium.spaces.Box(_COVERED, 8, shape, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        super().reset(seed=seed)
        if seed is None and self._game:
            seed, number = self._game.seed, self._game.number + 1
        else:
            seed, number = int(self.np_random.integers(2**63)) if seed is None else seed, 1
        self._game, self._steps = Practice(self._size, self._first_click, seed, number), 0
        return self._observation(), self._info()

    def step(
        self, action: np.int64 | int
    ) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        game, (width, height, _) = self._current(), self._size
        if game.ended:
            raise gymnasium.error.ResetNeeded("The game has ended. Call reset().")
        if not self.action_space.contains(action):
            raise ValueError(f"An action is from 0 to {width * height - 1}, not {action!r}.")
        y, x = divmod(int(action), width)
        if game.rows[y][x] == "#":
            game.reveal(x, y)
        self._steps += 1
        ended, won = game.ended, game.status == "won"
        truncated = not ended and self._steps >= width * height
        return self._observation(), float(won), ended, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each covered cell. Maskable learners look for a method of this name."""
        mask: NDArray[np.bool_] = self._observation().ravel() == _COVERED
        return mask

    def render(self) -> Any:
        return "\n".join(self._current().rows) if self.render_mode == "ansi" else None

    def _current(self) -> Practice:
        if self._game is None:
            raise gymnasium.error.ResetNeeded("There is no game yet. Call reset().")
        return self._game

    def _observation(self) -> NDArray[np.int8]:
        codes = bytearray("".join(self._current().rows).encode().translate(_CODES))
        return np.frombuffer(codes, np.int8).reshape(self._size.height, self._size.width)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "mines": self._size.mines}


gymnasium.register("Minesweeper-v0", entry_point=f"{__name__}:MinesweeperEnv")
