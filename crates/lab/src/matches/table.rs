//! A table, at which games are played one after another. Its engines keep running between them.

use super::Match;
use super::engines::{Contestant, Fault, Interrupted, Player, Venue};
use super::journal::{EVENT, MATCH_TAG, SEED_TAG};
use super::referee::{Forfeit, RESIGNATION, Referee};
use super::schedule::Fixture;
use hensoku_core::board::Army;
use hensoku_core::pgn::{Note, Scoresheet, Tags};
use hensoku_core::position::splitmix;
use hensoku_core::ruleset::Outcome;
use hensoku_play::files;

pub struct Table<'a> {
    rules: &'a Match,
    contestants: &'a [Contestant],
    venue: Venue<'a>,
    fingerprint: String,
    /// Each with the number of its contestant.
    idle: Vec<(usize, Box<dyn Player + 'a>)>,
}

impl<'a> Table<'a> {
    pub fn new(rules: &'a Match, contestants: &'a [Contestant], venue: Venue<'a>) -> Self {
        Self { rules, contestants, venue, fingerprint: rules.fingerprint(), idle: Vec::new() }
    }

    pub fn play(&mut self, fixture: &Fixture) -> Result<Scoresheet, Interrupted> {
        let (rules, seating) = (self.rules, fixture.seating.iter().map(|&engine| &self.contestants[engine]).collect());
        let mut referee = Referee::new(rules, rules.openings.deal(&rules.start, rules.seed, fixture.deal), seating);
        let ending = self
            .seat_players(fixture, &mut referee)
            .and_then(|()| referee.play(splitmix(rules.seed ^ splitmix(fixture.deal))));
        let (outcome, termination, words) = match &ending {
            Ok(outcome) if referee.game.outcome().is_some() || outcome.reason == RESIGNATION => {
                (*outcome, "normal", outcome.reason.into())
            }
            Ok(outcome) => (*outcome, "adjudication", outcome.reason.into()),
            Err((_, Fault::Interrupted)) => return Err(Interrupted),
            Err((side, fault)) => {
                let words = format!("{} forfeits: it {fault}", rules.start.variant.spec().board.army_name(*side));
                (referee.game.loss_of(*side, "forfeit"), fault.termination(), words)
            }
        };
        for ((side, &engine), mut player) in (0..).map(Army).zip(&fixture.seating).zip(referee.players) {
            if !matches!(ending, Err((offender, _)) if offender == side) {
                player.end(&outcome);
                self.idle.push((engine, player));
            }
        }
        referee.notes.push((referee.game.played(), Note::Comment(words)));
        Ok(Scoresheet {
            tags: self.tags(fixture, &outcome, termination),
            game: referee.game,
            notes: referee.notes,
            result: outcome.score(),
        })
    }

    fn seat_players(&mut self, fixture: &Fixture, referee: &mut Referee<'a>) -> Result<(), Forfeit> {
        self.idle.retain(|(engine, _)| fixture.seating.contains(engine));
        let start = referee.game.as_after(0);
        for (side, &engine) in (0..).map(Army).zip(&fixture.seating) {
            let ready = |mut player: Box<dyn Player + 'a>| player.begin(&start, side).map(|()| player);
            let used = self.idle.iter().position(|(idle, _)| *idle == engine).map(|place| self.idle.remove(place).1);
            // An engine that has gone away between two games is not to blame for either.
            let fresh = || self.contestants[engine].launch(&self.venue).and_then(ready);
            referee.players.push(
                used.and_then(|player| ready(player).ok()).map_or_else(fresh, Ok).map_err(|fault| (side, fault))?,
            );
        }
        Ok(())
    }

    fn tags(&self, fixture: &Fixture, outcome: &Outcome, termination: &str) -> Tags {
        let mut tags = files::tags_for(EVENT, &self.rules.start);
        tags.set("Round", format!("{}.{}", fixture.round.0, fixture.round.1));
        let seats: Vec<String> = tags.player_tags().into_iter().map(String::from).collect();
        let seated = || seats.iter().zip(fixture.seating.iter().map(|&engine| &self.contestants[engine]));
        seated().for_each(|(seat, contestant)| tags.set(seat, &contestant.name));
        let controls: Vec<String> = seated().map(|(_, contestant)| contestant.entrant.pace.time_control()).collect();
        match controls.iter().all(|control| *control == controls[0]) {
            true => tags.set("TimeControl", &controls[0]),
            false => {
                seats.iter().zip(controls).for_each(|(seat, control)| tags.set(&format!("{seat}TimeControl"), control))
            }
        }
        tags.set("Result", outcome.score());
        tags.set("Termination", termination);
        tags.set(SEED_TAG, self.rules.seed);
        tags.set(MATCH_TAG, &self.fingerprint);
        tags
    }
}
