"""Rules, records and whole games."""

import copy
import pickle
from xml.etree import ElementTree

import pytest

import hensoku
from hensoku import Game, Variant

OWN_GAME = 'inherits = "chess"\n[pieces]\nN = { name = "<gnu>", moves = "NW" }\n'


@pytest.mark.parametrize("name", ["glinski", "dice", "kriegspiel"])
def test_the_engine_plays_a_whole_game(name):
    game = Game(name, seed=1)
    while game.result() is None:
        game.play(game.best_turn(nodes=100, hash=1))

    assert game.best_turn(nodes=100) is None
    assert sum(game.outcome().shares) == 1
    replayed = Game.from_pgn(game.pgn())
    assert (replayed.history(), replayed.result()) == (game.history(), game.result())


def test_a_game_tells_of_its_men_steps_and_end():
    game = Game("circe+grid", fen=None)
    assert game.man_at("g8") == hensoku.Man("g8", "Black", "N", "knight", "n", 0, 1)
    assert hensoku.Step("g1f3", "Nf3", ["g1", "f3"], None) in game.step_details()
    assert Game("pocketknight").hand("white") == ["N"]
    assert Game("chakra").tokens()[0] == hensoku.Token("a2", "White", False)
    assert Variant("chess").pieces[1] == hensoku.Piece("N", "knight", "N", 1)

    game = Game()
    game.play("f3 e5 g4 Qh4#")
    assert game.outcome() == hensoku.Outcome("0-1", "checkmate", [0, 1], ["Black"])
    assert game.undo() == "d8h4"
    assert (game.turn, game.move_number, game.result()) == ("Black", 2, None)
    assert game.history(san=True) == ["f3", "e5", "g4"]
    assert eval(repr(game)) == game


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda game: Game("glinsky"), "did you mean glinski"),
        (lambda game: Game("chess", "8/8 w"), "rank"),
        (lambda game: game.play("e4 e4"), "e4"),
        (lambda game: game.undo(), "no step"),
        (lambda game: game.roll(), "no roll is due"),
        (lambda game: game.view("Red"), "no seat"),
        (lambda game: game.best_turn(nodes=-1), "nodes cannot be negative"),
        (lambda game: game.best_turn(depth=2**40), "depth cannot be so large"),
        (lambda game: game.best_turn(time=float("nan")), "time must be"),
        (lambda game: game.analyse(lines=0), "lines must be"),
        (lambda game: game.analyse(hash=2**25), "does not fit"),
        (lambda game: game.perft(65), "depth must be"),
        (lambda game: game.solve("x"), "no stipulation"),
        (lambda game: Game.from_pgn("1. e5"), "line 1"),
        (lambda game: Variant.from_text("boards = 1"), "boards"),
    ],
)
def test_bad_input_is_a_value_error_and_changes_nothing(mistake, cause):
    game = Game()
    with pytest.raises(ValueError, match=cause):
        mistake(game)
    assert game == Game()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_a_copy_has_the_history_and_the_users_variant(duplicate, tmp_path):
    path = tmp_path / "gnus.toml"
    path.write_text(OWN_GAME)
    game = Game(Variant.from_file(path))
    path.unlink()
    game.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")

    other = duplicate(game)
    other.play("Ng8")
    assert (other.result(), game.result()) == ("1/2-1/2 {repetition}", None)
    assert other.variant == duplicate(game.variant) != Variant("chess")
    assert other.variant.name == "gnus"


def test_a_view_hides_the_other_side_even_in_its_pickle():
    games = [Game("kriegspiel"), Game("kriegspiel")]
    for game, reply in zip(games, ["e5", "e6"], strict=True):
        game.play(f"d3 {reply}")
        assert not game.try_step("d3c4")
    one, other = (pickle.dumps(game.view("White")) for game in games)
    assert one == other

    view = pickle.loads(one)
    assert {man.seat for man in view.men()} == {"White"}
    assert view.refused() == ["d3c4"]
    assert view.news()[1] == hensoku.News("Black", None, "nothing to tell", None, False, 0)
    assert view.best_turn(nodes=100) in view.steps()


def test_dice_have_chances_and_a_seed():
    assert Game("dicecount").chances() == {"roll1": 1 / 6, "roll2": 1 / 6, "roll3": 1 / 6, "roll4": 1 / 2}
    rolls = [Game("dice", seed=seed).roll() for seed in range(20)]
    assert rolls == [Game("dice", seed=seed).roll() for seed in range(20)]
    assert len(set(rolls)) > 1


def test_a_notebook_gets_a_picture_in_which_names_stay_text():
    picture = ElementTree.fromstring(Game(Variant.from_text(OWN_GAME))._repr_svg_())
    titles = [title.text for title in picture.iter("{http://www.w3.org/2000/svg}title")]
    assert len(titles) == 32
    assert "White <gnu> b1" in titles


def test_many_games_are_read_from_a_pgn():
    games = hensoku.read_pgn('[White "A"]\n\n1. e4 *\n\n[Variant "Glinski"]\n\n1. f6 *\n')
    assert [(game.variant.name, game.history()) for game in games] == [("chess", ["e2e4"]), ("glinski", ["f5f6"])]
    assert games[0].tags()["White"] == "A"
    assert "glinski" in hensoku.variants()
