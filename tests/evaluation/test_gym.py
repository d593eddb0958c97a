import re

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from _livemines_core.coach.strategy import next_reveal
from _livemines_core.levels import LEVELS
from _livemines_core.practice import Practice
from tests.support.programs import ROOT

NAME = "livemines.gym:Minesweeper-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"level": "expert", "first_click": "safe"}])
def test_it_passes_the_librarys_checker(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_the_manuals_example_runs():
    code = re.search(r"```python\n(import gym.*?)```", (ROOT / "docs/bots.md").read_text(), re.S)
    exec(code[1], names := {})
    assert (names["board"] == 0).any()


def test_episodes_are_the_games_of_evaluate_and_the_mask_is_the_covered_cells():
    env, rewards = gymnasium.make(NAME, first_click="safe", render_mode="ansi"), set()
    for number in range(1, 13):
        env.reset(seed=3 if number == 1 else None)
        game = Practice(LEVELS["beginner"], "safe", 3, number)
        while not game.ended:
            x, y = next_reveal(game.rows, 10, None)
            game.reveal(x, y)
            board, reward, ended, truncated, info = env.step(y * 9 + x)
            assert board.tolist() == [[-1 if c == "#" else int(c) for c in r] for r in game.rows]
            assert info["action_mask"].tolist() == [c == "#" for c in "".join(game.rows)]
            assert (reward, ended, truncated) == (game.status == "won", game.ended, False)
        assert env.render().split() == game.rows
        rewards.add(reward)
    assert rewards == {0, 1}


def test_a_learner_that_repeats_itself_is_truncated_and_bad_input_is_refused():
    env = gymnasium.make(NAME)
    env.reset(seed=0)
    assert [env.step(40)[3] for _ in range(81)] == [False] * 80 + [True]
    with pytest.raises(ValueError, match="from 0 to 80"):
        env.step(-1)
    with pytest.raises(ValueError, match="beginner, intermediate, expert"):
        gymnasium.make(NAME, level="easy")
