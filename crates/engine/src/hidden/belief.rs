//! Where the enemy men may be: a sample of whole positions that fit what the umpire has said.

use hensoku_core::Random;
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;
use hensoku_core::umpire::{Announcement, Briefing, Capture, News, Sight, resolve};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

/// When fewer than one world in so many fits, others are altered until they do.
const SCARCE: usize = 6;
/// How many alterations are tried for each world that is wanted, and how many in a row on one world.
const REPAIRS: usize = 5;
const REPAIRS_IN_A_ROW: usize = 4;

pub struct Belief<const W: usize> {
    pub worlds: Vec<Position<W>>,
    /// How many worlds to keep.
    pub size: usize,
    seat: Army,
}

impl<const W: usize> Belief<W> {
    /// At the first move the enemy is taken to stand as the game begins. Later, its men may be anywhere.
    pub fn new(rules: &Ruleset<W>, briefing: &Briefing<W>, size: usize, random: &mut Random) -> Self {
        let (seat, own) = (briefing.seat, briefing.news.sight.position());
        let array = rules.foes_of(&rules.start, seat);
        let is_start = own.number == 1
            && own.army(seat) == rules.start.army(seat)
            && array.count() == briefing.enemy_pawns + briefing.enemy_pieces;
        let mut belief = Self { worlds: Vec::new(), size, seat };
        for _ in 0..size {
            let mut world = *own;
            let men = if is_start {
                array.iter().map(|cell| rules.start.at(cell)).collect()
            } else {
                guess_men(rules, briefing, random)
            };
            for (man, home) in men.into_iter().zip(array.iter().map(Some).chain(std::iter::repeat(None))) {
                if let Some(cell) = home.filter(|_| is_start).or_else(|| vacancy(rules, &world, man, random)) {
                    world.put(rules.move_classes(), cell, man);
                }
            }
            belief.worlds.push(world);
        }
        belief.rule_out(rules, briefing.news.announcement, &[], random);
        belief
    }

    /// Moves every world on by a move that would be announced as this one was.
    pub fn hear(&mut self, rules: &Ruleset<W>, news: &News<W>, random: &mut Random) {
        let (seat, own, mut steps) = (self.seat, news.sight.position(), Vec::<Step>::new());
        let after = |world: &Position<W>, step: Step| {
            let after = rules.play(world, step);
            let looks_alike = after.army(seat) == own.army(seat)
                && own.army(seat).iter().all(|cell| after.at(cell).code() == own.at(cell).code());
            (looks_alike && Announcement::after(rules, world, step, &after) == news.announcement).then_some(after)
        };
        let has_moved_on = self.sift(rules, news.attempt.map(Step::to), random, |world, random| match news.attempt {
            Some(attempt) => after(world, resolve(rules, world, attempt)?),
            None => {
                let (scope, has_lost_man) = (rules.scope(world), world.army(seat).count() > own.army(seat).count());
                steps.clear();
                rules.candidates(world, &if has_lost_man { scope.captures() } else { scope }, &mut steps);
                while !steps.is_empty() {
                    let step = steps.swap_remove(random.random_range(..steps.len()));
                    let after = after(world, step).filter(|after| rules.allows(world, &scope, step, after));
                    if after.is_some() {
                        return after;
                    }
                }
                None
            }
        });
        if !has_moved_on {
            self.worlds.iter_mut().for_each(|world| *world = overlay(rules, world, &news.sight, seat, random));
            self.rule_out(rules, news.announcement, &[], random);
        }
    }

    /// Keeps the worlds in which the last announcement holds and these attempts are illegal.
    pub fn rule_out(&mut self, rules: &Ruleset<W>, announcement: Announcement, refused: &[Step], random: &mut Random) {
        let told = Announcement { capture: Capture::Untold, ..announcement };
        self.sift(rules, refused.last().map(|attempt| attempt.to()), random, |world, _| {
            let are_refused = refused.iter().rev().all(|&attempt| resolve(rules, world, attempt).is_none());
            (are_refused
                && !rules.in_check(world, world.turn.seat.opponent())
                && Announcement::of(rules, world) == told)
                .then_some(*world)
        });
    }

    /// Replaces the worlds by what `fit` makes of them, and says whether any was left. If not, they stay.
    fn sift(
        &mut self,
        rules: &Ruleset<W>,
        suspect: Option<Cell>,
        random: &mut Random,
        mut fit: impl FnMut(&Position<W>, &mut Random) -> Option<Position<W>>,
    ) -> bool {
        let mut kept: Vec<Position<W>> =
            self.worlds.iter().cycle().take(self.size).filter_map(|world| fit(world, random)).collect();
        for _ in 0..self.size * REPAIRS / REPAIRS_IN_A_ROW {
            let Some(mut world) = self.worlds.choose(random).copied().filter(|_| kept.len() * SCARCE < self.size)
            else {
                break;
            };
            kept.extend((0..REPAIRS_IN_A_ROW).find_map(|_| {
                alter(rules, &mut world, self.seat.opponent(), suspect, random);
                if rules.in_check(&world, world.turn.seat.opponent()) { None } else { fit(&world, random) }
            }));
        }
        let has_any = !kept.is_empty();
        if has_any {
            self.worlds = kept;
        }
        has_any
    }
}

/// The king, and as many pawns and pieces of the usual army as the umpire has counted.
fn guess_men<const W: usize>(rules: &Ruleset<W>, briefing: &Briefing<W>, random: &mut Random) -> Vec<Man> {
    let array =
        rules.foes_of(&rules.start, briefing.seat).iter().map(|cell| rules.start.at(cell).with(Flag::Unmoved, false));
    let (mut men, others): (Vec<Man>, Vec<Man>) = array.partition(|man| man.is(Flag::Royal));
    let (pawns, pieces): (Vec<Man>, Vec<Man>) = others.into_iter().partition(|&man| rules.is_pawn(man));
    let counts = [briefing.enemy_pawns as usize, (briefing.enemy_pieces as usize).saturating_sub(men.len())];
    for (pool, count) in [pawns, pieces].into_iter().zip(counts) {
        men.extend((0..count).filter_map(|_| pool.choose(random)));
    }
    men
}

fn vacancy<const W: usize>(rules: &Ruleset<W>, world: &Position<W>, man: Man, random: &mut Random) -> Option<Cell> {
    let cells = rules.habitat(man) & !world.occupied();
    cells.iter().nth(random.random_range(..cells.count().max(1)) as usize)
}

/// Puts one enemy man elsewhere: on the cell under suspicion, a move away, or anywhere. Now and then a pawn has promoted.
fn alter<const W: usize>(
    rules: &Ruleset<W>,
    world: &mut Position<W>,
    enemy: Army,
    suspect: Option<Cell>,
    random: &mut Random,
) {
    let Some(from) = world.army(enemy).iter().choose(random) else { return };
    let mut man = world.remove(rules.move_classes(), from).with(Flag::Unmoved, false);
    if random.random_ratio(1, 40) {
        man = rules.spec.piece(man.kind()).promotion.kinds.choose(random).map_or(man, |kind| man.as_kind(kind));
    }
    let reach = rules.tables.reach(man, from, world.occupied());
    let cells = match random.random_range(0..4) {
        0 => suspect.map_or(Cells::NONE, Cells::one),
        1 => Cells::NONE,
        _ => reach.moves | reach.doubles,
    };
    let to = (cells & rules.habitat(man) & !world.occupied())
        .iter()
        .choose(random)
        .or_else(|| vacancy(rules, world, man, random));
    world.put(rules.move_classes(), to.unwrap_or(from), man);
}

/// A world that fitted nothing, with the player's men put right. A man that stood in their way is taken to be captured.
fn overlay<const W: usize>(
    rules: &Ruleset<W>,
    world: &Position<W>,
    sight: &Sight<W>,
    seat: Army,
    random: &mut Random,
) -> Position<W> {
    let mut mended = *sight.position();
    let (clear, covered): (Vec<Cell>, Vec<Cell>) =
        rules.foes_of(world, seat).iter().partition(|&cell| !mended.occupied().contains(cell));
    clear.into_iter().for_each(|cell| mended.put(rules.move_classes(), cell, world.at(cell)));
    for king in covered.into_iter().map(|cell| world.at(cell)).filter(|man| man.is(Flag::Royal)) {
        if let Some(cell) = vacancy(rules, &mended, king, random) {
            mended.put(rules.move_classes(), cell, king.with(Flag::Unmoved, false));
        }
    }
    mended
}
