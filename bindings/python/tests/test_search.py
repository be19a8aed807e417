"""Long work: its answers, and how it shares the process."""

import _thread
import threading
from concurrent.futures import ThreadPoolExecutor
from math import inf

import pytest

from hensoku import Game, Proof


def test_an_analysis_has_lines_and_reports_each_depth():
    depths = []
    analysis = Game().analyse(depth=3, lines=2, progress=lambda so_far: depths.append(so_far.depth))
    assert depths == [1, 2, 3]
    assert [line.turns[0] == analysis.turn for line in analysis.lines] == [True, False]
    assert Game("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w").analyse(nodes=1000).score.mate == 1


def test_the_solvers_answer():
    assert Game("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w").solve("#2").answers == ["a1a6"]
    assert Game("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w").prove() == Proof("White", ["a1a8"], True)
    assert Game().perft(3) == 8902


def test_another_thread_runs_during_a_search_and_can_stop_it():
    game = Game()
    started = threading.Event()
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(game.analyse, time=inf, stop=stop, progress=lambda _: started.set())
        started.wait()
        game.play("e4")
        stop.set()
    assert search.result().turn in Game().steps()


def test_an_exception_in_progress_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        Game().analyse(time=inf, progress=lambda _: 1 / 0)


@pytest.mark.parametrize(
    "endless",
    [
        lambda game: game.best_turn(time=inf),
        lambda game: game.solve("h#9", hash=1),
        lambda game: game.prove(),
        lambda game: game.perft(12),
    ],
)
def test_ctrl_c_ends_long_work(endless):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
        endless(Game())


def test_a_search_has_a_stack_of_its_own():
    game = Game("glinski")
    usual_size = threading.stack_size(128 << 10)
    try:
        with ThreadPoolExecutor() as pool:
            assert pool.submit(game.best_turn, nodes=5000).result() in game.steps()
    finally:
        threading.stack_size(usual_size)
