//! The belief state, as a particle filter. Each particle is a whole position that fits what the umpire has said.

use super::enemy_model::{play_if_consistent, play_likely_step};
use crate::deadline::Meter;
use hensoku_core::Random;
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;
use hensoku_core::umpire::{Announcement, Briefing, Capture, News, Sight, resolve};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

/// So many particles are kept up even when the time is over.
pub const MIN_PARTICLES: usize = 8;
/// When fewer than one particle in so many fits, the filter is depleted, and others are mutated until they do.
const DEPLETION_RATIO: usize = 6;
/// How many mutations are tried for each particle that is wanted.
const MUTATIONS_PER_PARTICLE: usize = 5;
/// How many of them are made in a row on one particle.
const MUTATIONS_IN_A_ROW: usize = 4;
/// One mutation in so many also promotes its man, if the man can promote.
const PROMOTION_ODDS: u32 = 40;

pub struct BeliefState<const W: usize> {
    pub particles: Vec<Position<W>>,
    /// How many particles the next update aims for.
    pub target_size: usize,
    seat: Army,
}

impl<const W: usize> BeliefState<W> {
    /// At the first move the enemy is taken to stand as the game begins. Later, its men may be anywhere.
    pub fn new(
        rules: &Ruleset<W>,
        briefing: &Briefing<W>,
        target_size: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Self {
        let particles = match as_at_start(rules, briefing) {
            Some(start) => vec![start; target_size],
            None => {
                let affordable = (0..target_size).take_while(|&made| can_afford(made, meter));
                affordable.map(|_| random_particle(rules, briefing, random)).collect()
            }
        };
        let mut belief = Self { particles, target_size, seat: briefing.seat };
        belief.rule_out(rules, briefing.news.announcement, &[], random, meter);
        belief
    }

    /// Moves every particle on by a move that would be announced as this one was.
    pub fn advance(&mut self, rules: &Ruleset<W>, news: &News<W>, random: &mut Random, meter: &mut Meter) {
        let seat = self.seat;
        let mut steps = Vec::new();
        let has_survivors = match news.attempt {
            Some(attempt) => self.sift(rules, Some(attempt.to()), random, meter, |particle| {
                play_if_consistent(rules, particle, resolve(rules, particle, attempt)?, seat, news)
            }),
            None => self.resample(rules, self.target_size, None, random, meter, |particle, random| {
                play_likely_step(rules, particle, seat, news, &mut steps, random)
            }),
        };

        if !has_survivors {
            for particle in &mut self.particles {
                *particle = force_to_fit(rules, particle, &news.sight, seat, random);
            }
            self.rule_out(rules, news.announcement, &[], random, meter);
        }
    }

    /// Keeps the particles in which the last announcement holds and these attempts are illegal.
    pub fn rule_out(
        &mut self,
        rules: &Ruleset<W>,
        announcement: Announcement,
        refused: &[Step],
        random: &mut Random,
        meter: &mut Meter,
    ) {
        let expected = Announcement { capture: Capture::Untold, ..announcement };
        let suspect = refused.last().map(|attempt| attempt.to());
        self.sift(rules, suspect, random, meter, |particle| {
            let fits = refused.iter().rev().all(|&attempt| resolve(rules, particle, attempt).is_none())
                && !can_capture_king(rules, particle)
                && Announcement::of(rules, particle) == expected;
            fits.then_some(*particle)
        });
    }

    /// Resamples with an `update` that leaves nothing to chance. Each particle is drawn once, since a copy would add
    /// nothing, and one that is left out is lost for the rest of the game.
    fn sift(
        &mut self,
        rules: &Ruleset<W>,
        suspect: Option<Cell>,
        random: &mut Random,
        meter: &mut Meter,
        update: impl Fn(&Position<W>) -> Option<Position<W>>,
    ) -> bool {
        self.resample(rules, self.particles.len(), suspect, random, meter, |particle, _| update(particle))
    }

    /// Replaces the particles by what `update` makes of so many `draws` of them, and says whether any survived. If none
    /// did, they stay.
    ///
    /// `suspect` is a cell on which an enemy man would explain the news.
    fn resample(
        &mut self,
        rules: &Ruleset<W>,
        draws: usize,
        suspect: Option<Cell>,
        random: &mut Random,
        meter: &mut Meter,
        mut update: impl FnMut(&Position<W>, &mut Random) -> Option<Position<W>>,
    ) -> bool {
        let affordable = (0..draws).take_while(|&made| can_afford(made, meter));
        let drawn = affordable.zip(self.particles.iter().cycle());
        let mut survivors: Vec<Position<W>> = drawn.filter_map(|(_, particle)| update(particle, random)).collect();

        // Reinvigoration.
        for made in 0..self.target_size * MUTATIONS_PER_PARTICLE / MUTATIONS_IN_A_ROW {
            let Some(mut particle) = self.particles.choose(random).copied() else { break };
            if survivors.len() * DEPLETION_RATIO >= self.target_size || !can_afford(made, meter) {
                break;
            }
            for _ in 0..MUTATIONS_IN_A_ROW {
                mutate(rules, &mut particle, self.seat.opponent(), suspect, random);
                if !can_capture_king(rules, &particle)
                    && let Some(survivor) = update(&particle, random)
                {
                    survivors.push(survivor);
                    break;
                }
            }
        }

        if survivors.is_empty() {
            if meter.is_spent() {
                self.particles.truncate(MIN_PARTICLES);
            }
            return false;
        }
        self.particles = survivors;
        true
    }
}

/// Pays for one more particle after so many have been `made`, and says whether there is time for it.
fn can_afford(made: usize, meter: &mut Meter) -> bool {
    meter.pay();
    made < MIN_PARTICLES || !meter.is_spent()
}

/// Whether the seat that is not to move is in check, which no game can lead to.
fn can_capture_king<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    rules.in_check(pos, pos.turn.seat.opponent())
}

/// The position with the enemy's starting array, if the briefing is that of a game's first move.
fn as_at_start<const W: usize>(rules: &Ruleset<W>, briefing: &Briefing<W>) -> Option<Position<W>> {
    let mut pos = *briefing.news.sight.position();
    let enemies = rules.foes_of(&rules.start, briefing.seat);
    let is_start = pos.number == 1
        && pos.army(briefing.seat) == rules.start.army(briefing.seat)
        && enemies.count() == briefing.enemy_pawns + briefing.enemy_pieces;
    if !is_start {
        return None;
    }

    for cell in enemies {
        pos.put(rules.move_classes(), cell, rules.start.at(cell));
    }
    copy_hand(&rules.start, &mut pos, briefing.seat.opponent());
    Some(pos)
}

/// Gives an army, whose hand is empty in `to`, what it holds in `from`.
fn copy_hand<const W: usize>(from: &Position<W>, to: &mut Position<W>, army: Army) {
    for (kind, count) in from.held(army) {
        for _ in 0..count {
            to.add_to_hand(army, kind, 1);
        }
    }
}

fn random_particle<const W: usize>(rules: &Ruleset<W>, briefing: &Briefing<W>, random: &mut Random) -> Position<W> {
    let mut particle = *briefing.news.sight.position();
    for man in guess_enemy_men(rules, briefing, random) {
        if let Some(cell) = random_empty_cell(rules, &particle, man, random) {
            particle.put(rules.move_classes(), cell, man);
        }
    }
    particle
}

/// The king, and as many pawns and pieces of the usual army as the umpire has counted.
fn guess_enemy_men<const W: usize>(rules: &Ruleset<W>, briefing: &Briefing<W>, random: &mut Random) -> Vec<Man> {
    let cells = rules.foes_of(&rules.start, briefing.seat);
    let usual_army = cells.iter().map(|cell| rules.start.at(cell).with(Flag::Unmoved, false));
    let (kings, others): (Vec<Man>, Vec<Man>) = usual_army.partition(|man| man.is(Flag::Royal));
    let (pawns, pieces): (Vec<Man>, Vec<Man>) = others.into_iter().partition(|&man| rules.is_pawn(man));

    // The umpire counts the king among the pieces.
    let piece_count = (briefing.enemy_pieces as usize).saturating_sub(kings.len());
    let mut men = kings;
    men.extend((0..briefing.enemy_pawns).filter_map(|_| pawns.choose(random)));
    men.extend((0..piece_count).filter_map(|_| pieces.choose(random)));
    men
}

/// One of the empty cells on which a man can stand.
fn random_empty_cell<const W: usize>(
    rules: &Ruleset<W>,
    pos: &Position<W>,
    man: Man,
    random: &mut Random,
) -> Option<Cell> {
    let cells = rules.habitat(man) & !pos.occupied();
    cells.iter().nth(random.random_range(..cells.count().max(1)) as usize)
}

/// Puts one enemy man elsewhere, and now and then promotes it.
fn mutate<const W: usize>(
    rules: &Ruleset<W>,
    particle: &mut Position<W>,
    enemy: Army,
    suspect: Option<Cell>,
    random: &mut Random,
) {
    let Some(from) = particle.army(enemy).iter().choose(random) else { return };
    let mut man = particle.remove(rules.move_classes(), from).with(Flag::Unmoved, false);
    if random.random_ratio(1, PROMOTION_ODDS)
        && let Some(kind) = rules.spec.piece(man.kind()).promotion.kinds.choose(random)
    {
        man = man.as_kind(kind);
    }

    // A quarter of the time it goes to the suspect cell, a quarter anywhere, and otherwise a move away.
    let reach = rules.tables.reach(man, from, particle.occupied());
    let preferred = match random.random_range(0..4) {
        0 => suspect.map_or(Cells::NONE, Cells::one),
        1 => Cells::NONE,
        _ => reach.moves | reach.doubles,
    };
    let available = preferred & rules.habitat(man) & !particle.occupied();
    let to = available.iter().choose(random).or_else(|| random_empty_cell(rules, particle, man, random));
    particle.put(rules.move_classes(), to.unwrap_or(from), man);
}

/// A particle that fitted nothing, with the player's men put right. An enemy in their way is taken to be captured,
/// unless it is the king.
fn force_to_fit<const W: usize>(
    rules: &Ruleset<W>,
    particle: &Position<W>,
    sight: &Sight<W>,
    seat: Army,
    random: &mut Random,
) -> Position<W> {
    let mut mended = *sight.position();
    let enemies = rules.foes_of(particle, seat);
    let in_the_way = enemies & mended.occupied();
    for cell in enemies ^ in_the_way {
        mended.put(rules.move_classes(), cell, particle.at(cell));
    }

    copy_hand(particle, &mut mended, seat.opponent());
    if mended.army(seat).count() < particle.army(seat).count() {
        for lost in particle.army(seat) & !mended.army(seat) {
            rules.take_captive(&mut mended, particle.at(lost));
        }
    }

    for displaced in in_the_way & particle.flagged(Flag::Royal) {
        let king = particle.at(displaced);
        if let Some(cell) = random_empty_cell(rules, &mended, king, random) {
            mended.put(rules.move_classes(), cell, king.with(Flag::Unmoved, false));
        }
    }
    mended
}
