//! A game at which people sit. All that it tells them comes from their own view.

mod arrangement;
mod guess;

pub use arrangement::{Arrangement, DONE};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::{Outcome, Secrets};
use hensoku_engine::search::{Engine, FULL_SKILL, Limits, Report, Signals};

pub struct Sitting {
    game: Game,
    /// The seats that people have.
    persons: Vec<Army>,
    pub engine: Engine,
    pub limits: Limits,
    /// The illegal tries since the last move.
    failed: Vec<Step>,
    arrangement: Option<Arrangement>,
    conclusion: Option<Outcome>,
}

impl Sitting {
    pub fn new(game: Game, persons: Vec<Army>, engine: Engine, limits: Limits) -> Self {
        Self { game, persons, engine, limits, failed: Vec::new(), arrangement: None, conclusion: None }
    }

    /// Goes on with another game, at the same seats.
    pub fn take_up(&mut self, game: Game) {
        (self.game, self.arrangement, self.conclusion) = (game, None, None);
        self.failed.clear();
        self.engine.clear();
    }

    /// The true game. It is not for showing while it has secrets.
    pub fn truth(&self) -> &Game {
        &self.game
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.conclusion.or_else(|| self.game.outcome())
    }

    pub fn has_person_at(&self, seat: Army) -> bool {
        self.persons.contains(&seat)
    }

    /// Refused while something is hidden, since another seat has another view.
    pub fn reseat(&mut self, persons: Vec<Army>) -> Result<(), String> {
        if persons != self.persons && self.game.has_secrets() && self.outcome().is_none() {
            return Err("nobody can change seats while men are hidden".into());
        }
        self.persons = persons;
        Ok(())
    }

    /// The seat whose view is shown, while something is hidden.
    pub fn viewer(&self) -> Option<Army> {
        self.foremost_person().filter(|_| self.game.has_secrets() && self.outcome().is_none())
    }

    fn foremost_person(&self) -> Option<Army> {
        Some(self.game.seat_to_act()).filter(|&seat| self.has_person_at(seat)).or(self.persons.first().copied())
    }

    /// What the people may see.
    pub fn view(&self) -> Result<Game, String> {
        let Some(seat) = self.viewer() else { return Ok(self.game.clone()) };
        let mut view = self.game.view_for(seat, &self.failed).map_err(|cause| cause.to_string())?;
        self.arrangement.iter().for_each(|arrangement| view.play(&arrangement.steps));
        Ok(view)
    }

    /// What they may see of the game when so many steps had been played. A secret set-up has no past to show.
    pub fn view_after(&self, played: usize) -> Result<Game, String> {
        match self.viewer() {
            _ if played >= self.game.played() => self.view(),
            None => Ok(self.game.as_after(played)),
            Some(_) if self.game.turn().is_placing => self.view(),
            Some(seat) => self.game.as_after(played).view_for(seat, &[]).map_err(|cause| cause.to_string()),
        }
    }

    /// The same for a search, which has to start from a choice of the person's own if something is hidden.
    pub fn knowledge_after(&self, played: usize) -> Result<Game, String> {
        let known = match self.is_arranging() {
            true => self.game.view_for(self.game.seat_to_act(), &[]).map_err(|cause| cause.to_string())?,
            false => self.view_after(played)?,
        };
        match self.viewer().is_none_or(|seat| seat == known.seat_to_act()) {
            true => Ok(known),
            false => Err("the other side's choices cannot be analysed while its men are hidden".into()),
        }
    }

    /// The illegal tries since the last move.
    pub fn failed_tries(&self) -> &[Step] {
        &self.failed
    }

    pub fn is_arranging(&self) -> bool {
        self.arrangement.is_some()
    }

    /// Makes the next roll or engine's turn, and tells of it. `None` if a person has to act, or the game is over.
    pub fn advance(&mut self, signals: &Signals) -> Option<String> {
        let (seat, game) = (self.game.seat_to_act(), &mut self.game);
        if self.conclusion.is_some() || game.outcome().is_some() {
            return None;
        } else if let Some(roll) = game.roll(&mut self.engine.random) {
            return Some(format!("{}: {}", game.variant.spec().board.army_name(seat), game.step_text(roll)));
        } else if !self.has_person_at(seat) {
            return Some(self.let_engine_play(signals));
        }
        if self.game.turn().is_placing && self.game.has_secrets() && self.arrangement.is_none() {
            let proposal = self.engine.think(&self.game, &self.limits, signals, &mut |_| {}).lines.swap_remove(0);
            self.arrangement = Some(Arrangement::new(proposal.steps));
        }
        None
    }

    /// The engine plays the turn that is due, whoever's seat it is.
    pub fn let_engine_play(&mut self, signals: &Signals) -> String {
        let report = self.engine.think(&self.game, &self.limits, signals, &mut |_| {});
        self.play_best_turn(&report)
    }

    /// Plays what a search of the true game has found, and tells of it.
    pub fn play_best_turn(&mut self, report: &Report) -> String {
        let seat = self.game.seat_to_act();
        let steps = self.game.turns(&report.lines[0].steps).first().map_or(Vec::new(), |turn| turn.to_vec());
        let deed = match self.game.variant.spec().secrets {
            _ if self.viewer().is_none() => self.game.san_turns(&steps).concat(),
            // SAN would tell of captures that the umpire keeps quiet about.
            _ if self.viewer() == Some(seat) => self.game.turn_text(&steps),
            Secrets::Men { is_sparse: true } => format!("has moved, after {} illegal tries", report.notes.len()),
            Secrets::Men { .. } => "has moved".into(),
            _ => "has set up its men".into(),
        };
        self.commit(&steps);
        format!("{}: {deed}", self.game.variant.spec().board.army_name(seat))
    }

    /// Takes what a person has typed. After an error the game is as it was.
    pub fn submit(&mut self, text: &str) -> Result<(), String> {
        self.ensure_open()?;
        let view = self.view()?;
        let steps = match &mut self.arrangement {
            Some(arrangement) => arrangement.change(&self.game, text)?,
            None if view.is_blind() => {
                let attempt = guess::attempt(&view, text)?;
                let step = self.game.read_step(&view.step_text(attempt));
                vec![step.map_err(|_| {
                    self.failed.push(attempt);
                    format!("the umpire says that {} is illegal", view.step_text(attempt))
                })?]
            }
            None => self.read_own_steps(text)?,
        };
        if !steps.is_empty() {
            self.commit(&steps);
        }
        Ok(())
    }

    fn read_own_steps(&self, text: &str) -> Result<Vec<Step>, String> {
        let mut after = self.game.clone();
        after.play_text(text).map_err(|error| error.to_string())?;
        let is_persons =
            |played: usize| after.as_after(played).turn().actor.is_some_and(|seat| self.has_person_at(seat));
        match (self.game.played()..after.played()).all(is_persons) {
            true => Ok(after.steps_in(self.game.played()..after.played())),
            false => Err("that is more than your turn".into()),
        }
    }

    fn commit(&mut self, steps: &[Step]) {
        self.game.play(steps);
        self.failed.clear();
        self.arrangement = None;
    }

    fn ensure_open(&self) -> Result<(), String> {
        self.outcome().map_or(Ok(()), |outcome| Err(format!("the game is over, {outcome}")))
    }

    /// What a person can do now, given the present view: the legal steps, or under an umpire the likely tries. In a
    /// secret set-up they are moves, and each exchanges what stands on two cells.
    pub fn offered_steps(&self, view: &Game) -> Vec<Step> {
        match &self.arrangement {
            _ if self.outcome().is_some() || !self.has_person_at(self.game.seat_to_act()) => Vec::new(),
            Some(arrangement) => arrangement.exchanges(&self.game),
            None if view.is_blind() => {
                let [likely, _] = view.tries();
                likely.into_iter().filter(|step| !self.failed.contains(step)).collect()
            }
            None => view.steps(),
        }
    }

    /// The same as a person can type them: in SAN, unless something is hidden.
    pub fn choices(&self) -> Vec<String> {
        let Ok(view) = self.view() else { return Vec::new() };
        let text = |step| if self.viewer().is_some() { view.step_text(step) } else { view.san(step).to_string() };
        self.offered_steps(&view).into_iter().map(text).collect()
    }

    /// A search at full skill, and the position that it is of.
    pub fn hint(&mut self, signals: &Signals) -> Result<(Game, Report), String> {
        self.ensure_open()?;
        let known = self.knowledge_after(self.game.played())?;
        let skill = std::mem::replace(&mut self.engine.skill, FULL_SKILL);
        let report = self.engine.think(&known, &self.limits, signals, &mut |_| {});
        self.engine.skill = skill;
        Ok((known, report))
    }

    /// Goes back to the last choice that began a person's turn. A roll before it stands.
    pub fn take_back(&mut self) -> Result<(), String> {
        let game = &self.game;
        let choices = game.choices();
        let is_persons = |start: &usize| self.has_person_at(game.as_after(*start).seat_to_act());
        let start = choices
            .iter()
            .rev()
            .map(|turn| turn.start)
            .find(is_persons)
            .ok_or("there is no turn of yours to take back")?;
        self.take_up(game.as_after(start));
        Ok(())
    }

    /// The seat to act resigns if a person has it, and otherwise the first that one has.
    pub fn resign(&mut self) -> Result<(), String> {
        let seat = self.foremost_person().ok_or("no person has a seat")?;
        self.conclude(self.game.loss_of(self.game.variant.spec().side_of(seat), "resignation"))
    }

    /// Ends the game for a reason that the board does not show.
    pub fn conclude(&mut self, outcome: Outcome) -> Result<(), String> {
        self.ensure_open()?;
        (self.conclusion, self.arrangement) = (Some(outcome), None);
        Ok(())
    }
}
