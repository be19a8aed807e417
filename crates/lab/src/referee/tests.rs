use super::*;
use hensoku_engine::testing::start_of;

/// Plays the first legal step, and reports the scores in turn, for White.
struct Scripted(std::vec::IntoIter<Option<i64>>);

impl Seat for Scripted {
    fn answer(&mut self, request: &Request) -> Result<Answer, SeatError> {
        let game = request.game;
        let sign = if game.side_to_act() == Army::WHITE { 1 } else { -1 };
        let score = self.0.next().ok_or(SeatError::Resigned)?;
        let evaluation = score.map(|score| Evaluation::reported(1, sign * score, false));
        Ok(Answer::Text { text: game.step_text(game.steps()[0]), evaluation })
    }
}

/// The outcome of a game of chess in which these scores are reported, and its length in steps.
fn adjudicate(adjudication: Adjudication, scores: &[Option<i64>]) -> (String, usize) {
    let mut seat = Scripted(Vec::from(scores).into_iter());
    let mut referee = Referee::new(start_of("chess"), adjudication, 1);
    let ending = referee.play(Seating::Alone(&mut seat), &|| false).unwrap();
    (ending.outcome.to_string(), referee.game().played())
}

fn play_at_random(name: &str, seed: u64, random_steps: u32, seat_seed: u64) -> Vec<String> {
    let mut seat = RandomSeat::new(&mut Random::seed_from_u64(seat_seed));
    let mut referee = Referee::new(start_of(name), Adjudication::move_limit(4), seed).with_random_steps(random_steps);
    referee.play(Seating::Alone(&mut seat), &|| false).unwrap();
    let game = referee.game();
    game.steps_in(0..game.played()).into_iter().map(|step| game.step_text(step)).collect()
}

#[test]
fn a_win_needs_an_unbroken_streak_from_every_side() {
    let win = Streak { from_move: 0, turns: 2, centipawns: 500 };
    let adjudication = Adjudication { win: Some(win), ..Adjudication::move_limit(100) };
    assert_eq!(adjudicate(adjudication, &[Some(-500); 8]), ("0-1 {adjudication}".into(), 4));

    for interruption in [None, Some(499)] {
        let mut scores = [Some(500); 8];
        scores[2] = interruption;
        assert_eq!(adjudicate(adjudication, &scores), ("1-0 {adjudication}".into(), 7));
    }
}

#[test]
fn a_draw_waits_for_its_move_number() {
    let draw = Streak { from_move: 3, turns: 1, centipawns: 10 };
    let adjudication = Adjudication { draw: Some(draw), ..Adjudication::move_limit(4) };
    assert_eq!(adjudicate(adjudication, &[Some(10); 8]), ("1/2-1/2 {adjudication}".into(), 4));
    assert_eq!(adjudicate(adjudication, &[Some(11); 8]), ("1/2-1/2 {move limit}".into(), 8));
    assert_eq!(adjudicate(adjudication, &[Some(11); 3]), ("1-0 {resignation}".into(), 3));
}

#[test]
fn the_seed_decides_the_random_opening_and_the_rolls() {
    let game = play_at_random("chess", 1, 4, 1);
    let other_players = play_at_random("chess", 1, 4, 2);
    assert_eq!(game[..4], other_players[..4]);
    assert_ne!(game[4..], other_players[4..]);

    let rolls = |seed, seat_seed| -> Vec<String> {
        let steps = play_at_random("dicecount", seed, 0, seat_seed);
        steps.into_iter().filter(|step| step.starts_with("roll")).take(4).collect()
    };
    assert_eq!(rolls(1, 1), rolls(1, 2));
    assert_ne!(rolls(1, 1), rolls(100, 1));
}

#[test]
fn a_stopped_game_has_no_result() {
    let mut seat = RandomSeat::new(&mut Random::seed_from_u64(1));
    let mut referee = Referee::new(start_of("chess"), Adjudication::move_limit(100), 1);
    assert!(referee.play(Seating::Alone(&mut seat), &|| true).is_err());
}
