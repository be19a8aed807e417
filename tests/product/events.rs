//! What a person is told of each step, and of the end.

use hensoku_core::Random;
use hensoku_core::board::{Army, Cell};
use hensoku_core::game::Game;
use hensoku_core::position::{Step, Tag};
use hensoku_core::ruleset::{DieState, Event};
use hensoku_core::testing::names;
use hensoku_core::variant::rule_pairs;
use hensoku_engine::testing::{sample, start_of};
use hensoku_play::gesture::trail;
use hensoku_play::sitting::{Sitting, ToldTurn};
use rand::SeedableRng;
use rayon::prelude::*;

const STEPS_OF_A_GAME: usize = 100;
const COMBINATIONS: usize = 60;

/// A person has the first seat. An empty FEN is the start.
fn sitting(name: &str, fen: &str, steps: &str) -> Sitting {
    let mut game = start_of(name);
    if !fen.is_empty() {
        game.set_fen(fen).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
    game.play_text(steps).unwrap_or_else(|error| panic!("{name}: {error}"));
    Sitting::new(game, vec![Army::WHITE])
}

fn text_of<'a>(events: impl IntoIterator<Item = &'a Event>) -> String {
    events.into_iter().map(|event| event.sentence.as_str()).collect::<Vec<_>>().join(" ")
}

fn story(sitting: &Sitting) -> String {
    text_of(sitting.story(sitting.truth().played()).iter().flat_map(|turn| &turn.events))
}

fn changed_cells(before: &Game, after: &Game) -> Vec<Cell> {
    let looks = |game: &Game| -> Vec<_> { game.men().into_iter().map(|(cell, man)| (cell, man.pose())).collect() };
    let [old, new] = [before, after].map(looks);
    let men = old.iter().chain(&new).filter(|man| old.contains(man) != new.contains(man));
    men.map(|&(cell, _)| cell).chain(after.walls() & !before.walls()).collect()
}

/// The last step has a sentence, and each cell that it has changed is marked.
fn assert_step_is_told(name: &str, before: &Game, game: &Game, step: Step) {
    let events = game.events(game.played(), None);
    let case = format!("{name}: {} in {}: {}", before.step_text(step), before.fen(), text_of(&events));
    if before.turn().is_set_up() {
        return assert_eq!(events.len(), usize::from(before.turn().left() == 1), "{case}");
    }
    assert!(!events.is_empty(), "{case}");

    let trails = events.iter().filter_map(|event| event.step).flat_map(|step| trail(game.variant.spec(), step));
    let marks: Vec<Cell> = events.iter().flat_map(|event| &event.marks).map(|&(cell, _)| cell).collect();
    let shown: Vec<Cell> = trails.chain(marks).collect();
    for cell in changed_cells(before, game) {
        assert!(shown.contains(&cell), "{case}: nothing shows {}", game.variant.spec().board.name(cell));
    }
}

#[test]
fn in_every_game_the_events_account_for_every_cell_that_changes() {
    let games: Vec<String> = names().into_iter().chain(sample(COMBINATIONS, rule_pairs())).collect();
    games.par_iter().for_each(|name| {
        let mut random = Random::seed_from_u64(1);
        let mut game = start_of(name);
        while game.played() < STEPS_OF_A_GAME && game.outcome().is_none() {
            let before = game.clone();
            let step = game.play_at_random(&mut random).unwrap();
            assert_step_is_told(name, &before, &game, step);
            if step.tag() == Tag::Roll {
                assert!(!game.dice_after(game.played()).is_empty(), "{name}");
            }
        }
        if let Some(outcome) = game.outcome() {
            assert_ne!(game.end_in_words().unwrap(), outcome.reason, "{name}");
        }
    });
}

#[test]
fn what_a_rule_adds_to_a_move_is_told() {
    for (name, fen, steps, wanted) in [
        ("chess", "", "e4 e5", "Black moved the pawn from e7 to e5."),
        (
            "chess",
            "",
            "e4 a6 e5 d5 exd6",
            "White moved the pawn from e5 to d6, capturing Black's pawn on d5 en passant.",
        ),
        ("circe", "", "e4 d5 exd5", "capturing Black's pawn. Black's pawn was reborn on d7."),
        ("anticirce", "", "e4 d5 d3 a6 exd5", "White's pawn on d5 was reborn on d2."),
        (
            "atomic",
            "",
            "Nf3 a6 Ne5 a5 Nxf7",
            "White's knight on f7 and Black's king on e8, bishop on f8 and knight on g8 exploded.",
        ),
        ("andernach", "", "e4 d5 exd5", "White's pawn on d5 changed sides."),
        ("frankfurt", "", "e4 Nf6 Nc3 Nxe4", "Black's knight on e4 became a pawn."),
        ("kamikaze", "", "e4 d5 exd5", "White's pawn on d5 left the board."),
        ("crazyhouse", "", "e4 d5 exd5", "White got a pawn in hand."),
        ("crazyhouse+circe", "", "e4 d5 exd5", "capturing Black's pawn. Black's pawn was reborn on d7."),
        ("alice", "", "e4", "White's pawn on e4 passed to the second board."),
        ("revolving", "", "e4", "The centre turned a quarter clockwise."),
        ("replacement", "", "e4 d5 exd5 P@a3", "White placed Black's pawn on a3."),
        ("refusal", "", "e4 refuse", "Black refused to let White move the pawn from e2 to e4."),
        ("refusal", "", "e4 accept", "Black accepted. White moved the pawn from e2 to e4."),
        ("duck", "", "e2e4 e4d5", "White placed the duck on d5."),
        ("progressive", "", "e3 f5 a6 Qh5", "That put Black in check. That ended White's turn 2 moves early."),
        (
            "superchess",
            "4k5/10/10/10/10/10/10/5r4/4n5/3C4K1 w - - 0 1",
            "d1g4",
            "capturing Black's knight on e2 and rook on f3.",
        ),
    ] {
        let told = story(&sitting(name, fen, steps));
        assert!(told.ends_with(wanted), "{name}: {told}");
    }
}

#[test]
fn a_capture_on_the_way_is_one_in_the_notation() {
    let game = sitting("superchess", "4k5/10/10/10/10/10/10/5r4/4n5/3C4K1 w - - 0 1", "").truth().clone();
    assert_eq!(game.san(game.read_step("Cg4").unwrap()).as_str(), "Cxg4");
}

#[test]
fn every_die_is_shown_and_the_count_of_moves_is_steady() {
    use DieState::*;
    let states = |sitting: &Sitting| sitting.truth().dice().iter().map(|die| die.state).collect::<Vec<_>>();

    let skipped = sitting("threedice", "", "roll252 Nc3");
    assert_eq!(states(&skipped), [Played, Unplayable, Open]);
    assert!(skipped.truth().situation().contains("1 of 3 moves left"));
    assert!(story(&skipped).ends_with("White could not play the die for queen."));
    assert_eq!(states(&sitting("threedice", "", "roll562")), [Unplayable, Unplayable, Open]);

    // In any order, the knight lets the rook out, but nothing frees the queen.
    assert_eq!(states(&sitting("dicechess", "", "roll245")), [Open, Open, Unplayable]);

    let told = story(&sitting("threedice", "", "roll555 roll666 roll111"));
    assert!(
        told.contains("so White lost the turn. Black rolled king, king and king. No die could be played"),
        "{told}"
    );
}

#[test]
fn the_story_has_every_seat_since_the_persons_turn_also_in_looking_back() {
    let sitting = sitting("fourhanded", "", "e2e3 b5c5 e13e12 m5l5 f2f3");
    let seats = |played| {
        sitting
            .story(played)
            .into_iter()
            .filter(ToldTurn::is_worth_telling)
            .map(|turn| turn.seat.index())
            .collect::<Vec<_>>()
    };
    assert_eq!([0, 1, 3, 4, 5].map(seats), [vec![], vec![0], vec![1, 2], vec![1, 2, 3], vec![0]]);
}

#[test]
fn under_an_umpire_both_announcements_are_told_and_no_hidden_man() {
    let told = story(&sitting("kriegspiel", "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", "exd5 Kd8"));
    let wanted =
        "White moved the pawn from e4 to d5. The umpire: piece taken on d5. Black moved. The umpire: nothing to tell.";
    assert_eq!(told, wanted);

    for name in ["kriegspiel", "kriegsparse", "kriegspiel+circe", "kriegspiel+atomic", "kriegspiel+crazyhouse"] {
        let events = |steps| sitting(name, "", steps).story(5).into_iter().map(|turn| turn.events).collect::<Vec<_>>();
        assert_eq!(events("Nc3 a6 Nd5 Nf6 Nxf6"), events("Nc3 h6 Nd5 Nf6 Nxf6"), "{name}");
        assert!(!story(&sitting(name, "", "Nc3 e6 Nd5 Qf6 Nxf6")).contains("Black's"), "{name}");
    }
}

#[test]
fn an_ending_is_worded_for_the_game_and_the_seat() {
    for (name, fen, steps, wanted) in [
        ("chess", "", "f3 e5 g4 Qh4", "You lost: White was checkmated (0-1)."),
        ("misere", "", "f3 e5 g4 Qh4", "You won: White was checkmated (1-0)."),
        ("chess", "7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", "Drawn: Black was stalemated (1/2-1/2)."),
        ("chess", "7k/8/8/8/8/8/p7/K7 w", "Kxa2", "Drawn: neither side has the men to win"),
        ("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "Drawn: the same position occurred 3 times"),
        ("chess", "7k/8/8/8/8/8/8/KR6 w - - 99 80", "Ka2", "Drawn: each player made 50 moves without progress"),
        ("ploy", "8s/9/9/9/4c4/4S4/9/9/C8 w - - 0 1", "e4e5", "You won: Black's commander was captured"),
        ("ploy", "8c/9/9/9/4s4/4S4/9/9/C8 w - - 0 1", "e4e5", "You won: Black has only the commander left"),
        ("jetan", "9c/10/10/10/10/4q5/4P5/10/10/C8Q w - - 0 1", "e4e5", "You won: Black's princess was captured"),
        (
            "jetan",
            "9q/10/10/10/10/4c5/4P5/10/10/C8Q w - - 0 1",
            "e4e5",
            "Drawn: White captured the chief, but not with",
        ),
        ("atomic", "", "Nf3 a6 Ne5 a5 Nxf7", "You won: Black's king exploded"),
        ("firstcheck", "", "e4 f5 Qh5", "You won: White gave check first"),
        ("kingofthehill", "7k/p7/8/8/8/4K3/8/8 w", "Ke4", "You won: White's king reached the goal"),
        ("antichess", "8/8/8/8/8/8/r7/R7 w", "Rxa2", "You lost: Black has no men left"),
        ("suicide", "8/8/8/8/8/p7/P7/7r b", "Rh2", "You won: White had no legal move, and White has fewer men, 1 to 2"),
        ("extinction", "", "e4 e5 Nc3 Qh4 Nf3 a6 Nxh4", "You won: Black has no queen left"),
        ("threekings", "kkk5/8/8/8/8/8/8/R4KKK w", "Rxa8", "You won: Black lost one king too many"),
        ("armageddon", "7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", "You lost: Black was stalemated, and a tie goes to Black"),
        ("janggi", "", "pass pass", "You lost: both players passed, and Black has more points"),
    ] {
        let verdict = sitting(name, fen, steps).verdict().unwrap_or_else(|| panic!("{name} goes on after {steps}"));
        assert!(verdict.starts_with(wanted), "{name}: {verdict}");
    }
}

#[test]
fn a_flag_against_a_bare_king_draws() {
    let mut sitting = sitting("chess", "7k/8/8/8/8/8/8/KQ6 w", "");
    sitting.conclude(sitting.truth().loss_on_time(Army::WHITE, "time forfeit")).unwrap();
    let wanted = "Drawn: White ran out of time, but the other side lacks the men to win (1/2-1/2).";
    assert_eq!(sitting.verdict().unwrap(), wanted);
}

#[test]
fn one_of_three_who_resigns_loses_and_one_who_is_out_cannot() {
    let mut resigned = sitting("trichess", "", "");
    resigned.resign().unwrap();
    assert_eq!(resigned.verdict().unwrap(), "You lost: White resigned (0-1/2-1/2). Red and Black share the point.");

    let mut random = Random::seed_from_u64(1);
    let mut game = start_of("wellisch");
    let out = loop {
        if let Some(seat) = (0..3).map(Army).find(|&seat| game.is_out(seat)) {
            break seat;
        }
        if game.outcome().is_some() {
            game.restart();
        }
        game.play_at_random(&mut random);
    };
    let mut watching = Sitting::new(game, vec![out]);
    assert!(story(&watching).contains(" is out, and "), "{}", story(&watching));
    assert!(watching.resign().unwrap_err().to_string().contains("you are out already"));
    assert_eq!(watching.outcome(), None);
}
